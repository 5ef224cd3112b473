"""Whether grammar reaches the hands, on text that the language data was not written against.

python benchmarks/grammar.py pairs   # sentences that differ only in time, number, mood or who does what
python benchmarks/grammar.py words   # spelled pronouns and small words; needs spaCy's md models
python benchmarks/grammar.py speed
"""

import csv
import random
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from measuring import EVAL_DATA, median_ms

from signloom.gateway import pipelines
from signloom.gateway.messages import TextToPose
from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.signs.motion.layout import HANDS
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.text2gloss.parsing.spacy_parser import installed_spacy_model
from signloom.text2gloss.service import text_to_gloss

SIGNED = {"en": "ase", "fr": "fsl", "de": "sgg"}
PAIRS_OF_A_KIND = 40
# One of these edits makes a real sentence's twin. German has no everyday corpus, so its pairs are in a file.
EDITS = {
    "en": {
        "time": [
            (r"\bis\b", "was"),
            (r"\bdon't\b", "didn't"),
            (r"\bwill\b", "did"),
            (r"\bwants\b", "wanted"),
        ],
        "number": [
            (r"(?<=\w )(the|my|your) (book|car|door|dog|letter|friend|key|window)\b(?=\.)", r"\1 \2s")
        ],
        "mood": [(r"\bwill\b", "would"), (r"\bcan\b(?!')", "could"), (r"\bmust be\b", "would have been")],
        "who": [
            (r"^He (\w+) me\b", r"I \1 him"),
            (r"^She (\w+ed) him\b", r"He \1 her"),
            (r"^I (\w+ed) ", r"I was \1 by "),
        ],
    },
    "fr": {
        "time": [
            (r"(?<=^(?:Il|Le) )est\b(?! \w+[éiu]\b)", "était"),
            (r"\bveux\b", "voulais"),
            (r"^C'est\b", "Ce sera"),
        ],
        "number": [
            (r"(?<=\w )(?:le|la) (livre|voiture|porte|chien|lettre|clé|fenêtre|train)(?=\.)", r"les \1s")
        ],
        "mood": [(r"\b([Jj]e (?:\w+ )?\w+[ei]r)ai\b", r"\1ais"), (r"^J'ai (\w+é)\b", r"J'aurais \1")],
        "who": [
            (r"^Il m'a\b", "Je l'ai"),
            (r"^Je t'ai\b", "Tu m'as"),
            (r"^Elle l'a (\w+é)\.", r"Elle a été \1e par lui."),
        ],
    },
}
SMALL_WORDS = {
    "en": "the a an of to at be do",
    "fr": "le un de du à au en y que être",
    "de": "der ein zu dass werden sein",
}


def held_out(spoken):
    """Tatoeba's second half, or NTREX's, shuffled."""
    name = "ntrex.de.txt" if spoken == "de" else "tatoeba.en-fr.tsv"
    lines = (EVAL_DATA / "text" / name).read_text("utf-8").splitlines()
    lines = [line.split("\t")[spoken == "fr"] for line in lines[len(lines) // 2 :]]
    return random.Random(0).sample(lines, len(lines))


def pairs(spoken):
    if spoken == "de":
        with Path(__file__).with_name("grammar_pairs.de.tsv").open(encoding="utf-8") as file:
            yield from csv.reader(file, delimiter="\t")
        return
    lines = held_out(spoken)
    for kind, edits in EDITS[spoken].items():
        for pattern, replacement in edits:
            fitting = [line for line in lines if re.search(pattern, line)][: PAIRS_OF_A_KIND // len(edits)]
            yield from ((kind, line, re.sub(pattern, replacement, line, count=1)) for line in fitting)


def hands(text, spoken):
    made = pipelines.text_to_pose(TextToPose(text=text, signed=SIGNED[spoken]))
    return read_motion(made.pose)[:, HANDS]


def gloss(text, spoken):
    return text_to_gloss(TextRequest(text=text, spoken=spoken, signed=SIGNED[spoken], allow_empty=True))


def measure_pairs(spoken):
    """By the hands alone, since mouthing would tell any two words apart."""
    total, differ, told = Counter(), Counter(), Counter()
    for kind, *texts in pairs(spoken):
        first, second = (hands(text, spoken) for text in texts)
        distinct = first.shape != second.shape or not np.allclose(first, second, atol=1, equal_nan=True)
        total[kind] += 1
        differ[kind] += distinct
        told[kind] += not distinct and any(
            one.reason == "lost" for text in texts for one in gloss(text, spoken).omitted
        )
    print(f"{spoken}: {differ.total() / total.total():.1%} of {total.total()} pairs differ")
    for kind, count in total.items():
        print(f"  {kind}: {differ[kind]} of {count}; {told[kind]} more are listed as lost")


def measure_words(spoken):
    import spacy

    lines, counts, spelled = held_out(spoken)[:1000], Counter(), Counter()
    for line, doc in zip(
        lines, spacy.load(installed_spacy_model(spoken), exclude=["ner"]).pipe(lines), strict=True
    ):
        tokens = {token.idx: token for token in doc}
        for sign in (sign for sentence in gloss(line, spoken).sentences for sign in sentence.glosses):
            counts["glosses"] += 1
            token = tokens.get(sign.span[0])
            if token is None or sign.shows or sign.pointing or sign.step in ("phrase", "number"):
                continue
            personal = (
                token.morph.get("Person") or token.morph.get("Poss") or "Prs" in token.morph.get("PronType")
            )
            # The parts of "you'd" share a span, so the letters must be the pronoun's own.
            is_spelled = sign.step == "fingerspelling" and sign.gloss.lower() in (token.lower_, token.lemma_)
            if token.pos_ in ("PRON", "DET") and personal and is_spelled:
                spelled[token.lower_] += 1
            counts["small"] += token.lemma_.lower() in SMALL_WORDS[spoken].split() and not sign.name
            counts["function"] += sign.step == "fingerspelling" and token.pos_ in (
                "ADP",
                "AUX",
                "CCONJ",
                "PART",
                "SCONJ",
            )
    small, function = (counts[name] / counts["glosses"] for name in ("small", "function"))
    print(f"{spoken}: {counts['glosses']} glosses, {small:.1%} small words, {function:.1%} function words")
    print(f"  spelled pronouns: {dict(spelled)}")


def measure_speed(spoken):
    lines = held_out(spoken)[:300]
    words = sum(len(line.split()) for line in lines) / len(lines)
    print(f"{spoken}: {median_ms(lambda line: gloss(line, spoken), lines):.2f} ms for {words:.0f} words")


if __name__ == "__main__":
    for code in sys.argv[2:] or SIGNED:
        {"pairs": measure_pairs, "words": measure_words, "speed": measure_speed}[sys.argv[1]](code)
