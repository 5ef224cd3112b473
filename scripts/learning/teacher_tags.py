"""Tags for our scanner's words, by spaCy's models."""

import re
from itertools import repeat

import spacy
from corpora import kept, semcor, tatoeba

from signloom.shared.spoken.analysis.analyser import analyser
from signloom.shared.spoken.scanning.scanner import scanner

_MODELS = {"en": "en_core_web_sm", "fr": "fr_core_news_md"}
_PENN = {
    "NN": "NOUN", "NNS": "NOUN plural", "NNP": "PROPN", "NNPS": "PROPN", "CD": "NUM", "UH": "INTJ",
    "VB": "VERB infinitive", "VBP": "VERB present", "VBZ": "VERB present", "VBD": "VERB past",
    "VBN": "VERB participle", "VBG": "VERB gerund", "MD": "AUX", "TO": "PART", "POS": "PART",
    "JJ": "ADJ", "JJR": "ADJ comparative", "JJS": "ADJ superlative",
    "RB": "ADV", "RBR": "ADV comparative", "RBS": "ADV superlative", "WRB": "ADV",
    "IN": "ADP", "RP": "ADP particle", "CC": "CCONJ", "DT": "DET", "PDT": "DET", "WDT": "DET", "PRP$": "DET",
    "WP$": "DET", "PRP": "PRON", "WP": "PRON", "EX": "PRON",
}  # fmt: skip
# The first that a word has names its form.
_FORMS = {
    "VerbForm=Inf": "infinitive", "Tense=Pres|VerbForm=Part": "gerund", "VerbForm=Part": "participle",
    "Mood=Cnd": "conditional", "Mood=Sub": "subjunctive", "Mood=Imp": "imperative", "Tense=Imp": "imperfect",
    "Tense=Fut": "future", "Tense=Past": "past", "Tense=Pres": "present",
}  # fmt: skip
_SEMCOR_SENTENCES = 8000


def teacher_tags(spoken, part):
    """Sentences as (word, tag) pairs."""
    sentences = spacy_tags(spoken, part)
    return sentences if spoken != "fr" else list(map(_corrected_french, sentences))


def _corrected_french(sentence):
    """spaCy's French model knows news, and misreads the verbs of conversation. Our rules know them."""
    analyser("fr").analyse([word for word, _ in sentence], repeat("X"))
    corrected = []
    for word, tag in sentence:
        pos, _, form = (tag or "").partition(" ")
        if word.reading.pos in ("VERB", "AUX") and not word.reading.names:
            pos, form = (pos, form) if pos in ("VERB", "AUX") else ("VERB", "present")
            tag = f"{pos} {_french_form(word) or form}"
        elif word.reading.pos == "NOUN" and pos == "VERB":
            tag = "NOUN plural" if word.has("plural") else "NOUN"
        corrected.append((word, tag))
    return corrected


def _french_form(verb):
    """Where the ending tells it."""
    if verb.key == verb.lemma_key:
        return "infinitive"
    if verb.has("participle"):
        return "participle"
    found = re.fullmatch("(.+r)(?:(ai|as|a|ons|ez|ont)|ais|ait|ions|iez|aient)", verb.key)
    if (
        found
        and found[1] != verb.lemma_key[:-2]
        and not verb.lemma_key.startswith(found[1] + "aî")
        and not verb.lemma_key.endswith(("rier", "raire"))
    ):
        return "future" if found[2] else "conditional"
    return None


def _tag(token):
    if token.lang_ == "en":
        return _PENN.get(token.tag_)
    features = str(token.morph)
    if token.pos_ in ("VERB", "AUX"):
        return next((f"{token.pos_} {form}" for mark, form in _FORMS.items() if mark in features), None)
    if token.pos_ == "NOUN" and "Number=Plur" in features:
        return "NOUN plural"
    return None if token.pos_ in ("X", "SYM", "SPACE", "PUNCT") else token.pos_


@kept
def spacy_tags(spoken, part):
    """The tag is None where spaCy has none for that word."""
    texts = [pair[spoken] for pair in tatoeba(part)]
    if spoken == "en" and part == "learning":
        texts += [text for text, _ in semcor()[::2][:_SEMCOR_SENTENCES]]
    model = spacy.load(_MODELS[spoken], exclude=["parser", "ner", "lemmatizer", "senter"])
    sentences = []
    for document in model.pipe(text.replace("’", "'") for text in texts):
        for words in scanner(spoken).sentences(document.text):
            sentences.append([(word, _word_tag(word, words, document)) for word in words])
    return sentences


def _word_tag(word, words, document):
    if word.kind != "word":
        return "NUM" if word.kind == "number" else "PUNCT" if word.kind == "punctuation" else "X"
    span = document.char_span(word.start, word.end, alignment_mode="expand")
    tokens = [token for token in span if not token.is_punct]
    sharing = [other for other in words if other.span == word.span]
    if len(tokens) == len(sharing):
        return _tag(tokens[sharing.index(word)])
    is_contraction = len(sharing) == 2 and len(tokens) == 1 and tokens[0].pos_ == "ADP"  # "au" is "à le"
    return ("ADP", "DET")[sharing.index(word)] if is_contraction else None
