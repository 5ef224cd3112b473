import numpy as np
import pytest

from signloom.shared.signs.library.installed import library
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import take_of


def test_a_stopped_run_goes_on_from_its_checkpoint_to_the_same_weights(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from signloom.sign2text.training import embedding

    takes = [take_of(sign.pack, sign.position) for sign in library().lexicon("fsl").signs[:4]]
    given, descend, rates = SpotterModel.read(SHIPPED).weights, embedding.descend, []
    whole = embedding.fit_embedding(takes, 5, start=given)

    def stopping_once(optimisers, rate):
        rates.append(rate)
        if len(rates) == 4:
            raise KeyboardInterrupt
        descend(optimisers, rate)

    monkeypatch.setattr(embedding, "_CHECKPOINT_STEPS", 2)
    monkeypatch.setattr(embedding, "descend", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        embedding.fit_embedding(takes, 5, start=given, checkpoint=tmp_path / "run")
    resumed = embedding.fit_embedding(takes, 5, start=given, checkpoint=tmp_path / "run")
    assert len(rates) == 4 + 3
    assert not np.allclose(whole["output"], given["output"])
    assert all(np.allclose(resumed[name], whole[name], atol=1e-5) for name in whole)
