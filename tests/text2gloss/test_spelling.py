from xml.etree import ElementTree

import numpy as np

from signloom.shared.contracts.credit import Credit
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.motion.signer import REST


def lacking(glossing):
    return [omission.text for omission in glossing.omitted if omission.reason == "no-sign"]


def names(glossing):
    return [gloss.gloss for sentence in glossing.sentences for gloss in sentence.glosses]


def test_a_word_beyond_the_alphabet_is_omitted(glossing):
    found = glossing("Le train pour Москва.", "fr")
    assert (names(found), lacking(found)) == (["TRAIN", "POUR"], ["Москва"])


def test_a_negation_beyond_the_alphabet_takes_its_sentence_along(glossing):
    found = glossing("Paul ne fume jamais. Merci.", "fr", glossary={"jamais": "НЕТ"})
    assert (names(found), lacking(found)) == (["MERCI"], ["Paul", "fume", "jamais"])


def test_sigml_spells_a_word_for_each_sign_without_notation(home, sigml_of):
    entries = [
        Entry("1", "NICHT3A^", "gsg", {"de": ("nein", "nicht")}, Credit("tests", "MIT")),
        Entry("2", "ID-0815", "gsg", {"de": ("laufen", "gehen")}, Credit("tests", "MIT")),
    ]
    write_pack(home / "lexicons" / "test.pack", [(entry, np.stack([REST] * 2)) for entry in entries])
    sigml = sigml_of(text="Nicht gehen.", spoken="de", signed="gsg")
    assert (names(sigml), sigml.coverage()) == (["NICHT", "GEHEN"], "signed=0, spelled=2, missing=0")
    signs = ElementTree.fromstring(sigml.document)
    assert "".join(sign.get("gloss") for sign in signs) == "NICHTGEHEN"
    assert all(len(sign.find("hamnosys_manual")) for sign in signs)
    assert all(sign.find("hamnosys_nonmanual/hnm_head") is not None for sign in signs)


def test_sigml_never_leaves_out_only_the_negation(signs_for, sigml_of):
    signed = signs_for("de", "nicht", ("gehen", {"hamnosys": "\ue002\ue020\ue03c\ue052"}))
    sigml = sigml_of(text="Nicht gehen. Gehen.", spoken="de", signed=signed)
    assert (names(sigml), lacking(sigml)) == (["GEHEN"], ["Nicht", "gehen"])
