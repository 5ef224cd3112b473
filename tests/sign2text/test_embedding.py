from functools import partial

import numpy as np
import pytest

from signloom.shared.signs.library.installed import library
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import take_of


@pytest.mark.parametrize(("fit", "options"), [("fit_embedding", {}), ("fit_whole_sign", {"network": 1})])
def test_a_stopped_run_goes_on_from_its_checkpoint_to_the_same_weights(tmp_path, monkeypatch, fit, options):
    pytest.importorskip("torch")
    from signloom.sign2text.training import embedding, minimising

    takes = [take_of(sign.pack, sign.position) for sign in library().lexicon("fsl").signs[:4]]
    given, descend, rates = SpotterModel.read(SHIPPED).weights, minimising.descend, []
    train = partial(getattr(embedding, fit), embedding.Pairs(takes), 5, start=given, **options)
    whole = train()

    def stopping_once(optimisers, rate):
        rates.append(rate)
        if len(rates) == 4:
            raise KeyboardInterrupt
        descend(optimisers, rate)

    monkeypatch.setattr(minimising, "_CHECKPOINT_STEPS", 2)
    monkeypatch.setattr(minimising, "descend", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        train(checkpoint=tmp_path / "run")
    resumed = train(checkpoint=tmp_path / "run")
    assert len(rates) == 4 + 3
    assert not any(np.allclose(whole[name], given[name]) for name in whole)
    assert all(np.allclose(resumed[name], whole[name], atol=1e-5) for name in whole)
