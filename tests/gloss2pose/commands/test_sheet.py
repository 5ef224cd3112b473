import numpy as np

from signloom.gloss2pose.commands.sheet import contact_sheet
from signloom.shared.signs.motion.signer import resting


def test_a_sheet_has_a_labelled_row_for_each_motion():
    sheet = np.asarray(contact_sheet([("Ωμέγα", resting(1)), ("", resting(9))], columns=3, cell=50))
    assert sheet.shape == (140, 150, 3)
    assert sheet[:20].min() < 60 < 255 == sheet[70:90].min()
