import numpy as np
import pytest

from signloom.text2gloss.parsing.spacy_parser import installed_spacy_model


@pytest.mark.parametrize("spoken", ["de", "fr"])
def test_fused_layers_give_spacys_own_vectors(spoken):
    if not (name := installed_spacy_model(spoken)):
        pytest.skip("needs a spaCy model")
    import spacy

    from signloom.text2gloss.parsing.fused_layers import speed_up

    pipeline = spacy.load(name, exclude=["tokenizer", "lemmatizer", "ner"], config={"nlp": {"lang": "xx"}})
    model = pipeline.get_pipe("tok2vec").model
    docs = [spacy.tokens.Doc(pipeline.vocab, text.split()) for text in ("Ja", "Der Zug à Lyon hat 3 Wagen .")]
    expected = np.vstack(model.predict(docs))
    speed_up(model)
    assert {"maxout", "layernorm", "hashembed"}.isdisjoint(layer.name for layer in model.walk())
    np.testing.assert_allclose(np.vstack(model.predict(docs)), expected, atol=1e-3)
