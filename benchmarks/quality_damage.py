"""Real translations, each beside copies that are damaged in a known way.

Every request holds a source and an output, and nothing of what the pipeline knows.
"""

import re
from collections import defaultdict

import numpy as np

from signloom.gateway import pipelines
from signloom.gateway.messages import TextToPose
from signloom.gateway.quality import score
from signloom.shared.contracts.quality import QualityRequest
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import HANDS
from signloom.shared.signs.motion.pose_file import read_motion, write_pose
from signloom.shared.spoken.wording import is_negative, is_negative_sign

# Written apart from the estimator's own lists.
UNNEGATE = {
    "fr": [(r"\b[Nn](?:e |['’])((?:\w+[ '’-]){1,3})(?:pas|jamais|plus)\b ?", r"\1")],
    "de": [(r"\bnicht (?!nur)", ""), (r"\bk(eine?[nmrs]?)\b", r"\1")],
    "it": [(r"\b[Nn]on (?!solo)", "")],
    "nl": [(r"\bniet (?!alleen)", ""), (r"\bgeen\b", "een")],
    "el": [(r"\b[Δδ]εν ", "")],
}
NUMBER_WORDS = {
    "fr": "deux trois quatre cinq six sept huit dix vingt trente",
    "de": "zwei drei vier fünf sechs sieben neun zehn elf zwölf zwanzig",
}
JITTER_PIXELS = 2  # of 512


class Tally:
    def __init__(self):
        self.pairs, self.misses = defaultdict(list), []

    def add(self, original, damaged, **fixed):
        """`original` and each of `damaged` are the fields that differ."""
        whole = score(QualityRequest(**fixed, **original))
        source = str(fixed.get("text") or fixed["glosses"])
        for kind, fields in damaged.items():
            if fields:
                if kind == "negation lost" and not is_negative(
                    source, fixed.get("source") or fixed["spoken"]
                ):
                    kind = "negation lost, where the source has no negation word"
                broken = score(QualityRequest(**fixed, **fields))
                self.pairs[kind].append((whole.score, broken.score))
                if whole.score <= broken.score:
                    self.misses.append((kind, fixed, original, fields, whole, broken))

    def __str__(self):
        return "\n".join(
            f"  {kind:54}{np.mean(pairs[:, 0] > pairs[:, 1]):7.1%} of {len(pairs):4}; "
            f"median score {np.median(pairs[:, 0]):.0f} to {np.median(pairs[:, 1]):.0f}"
            for kind, pairs in ((kind, np.array(pairs)) for kind, pairs in self.pairs.items())
        )


def own_signing(texts, spoken, signed):
    """Each text with the glosses that Signloom performs for it, and the pose."""
    for text in texts:
        made = pipelines.text_to_pose(TextToPose(text=text, spoken=spoken, signed=signed))
        if glosses := [("fs-" if s.via == "fingerspelling" else "") + s.gloss for s in made.timeline]:
            yield text, glosses, made.pose


def damage_signing(examples, spoken, signed, random):
    tally, signs = Tally(), sorted({sign.entry.gloss for sign in library().lexicon(signed).signs})
    signs = signs or sorted({gloss for _, glosses, *_ in examples for gloss in glosses})
    for index, (text, glosses, *pose) in enumerate(examples):
        place = random.integers(len(glosses))
        stranger = next(sign for sign in random.choice(signs, 20).tolist() if sign not in glosses)
        negation = next((i for i, gloss in enumerate(glosses) if is_negative_sign(gloss, spoken)), None)
        changed = [
            (i, other) for i, gloss in enumerate(glosses) if (other := renumbered(gloss, spoken, random))
        ]
        damaged = {
            "sign dropped": replaced(glosses, place),
            "sign swapped": replaced(glosses, place, stranger),
            "negation lost": negation is not None and replaced(glosses, negation),
            "number changed": changed and replaced(glosses, *changed[0]),
            "unrelated": examples[index - len(examples) // 2][1],
        }
        fixed = {"direction": "spoken-to-signed", "text": text, "spoken": spoken, "signed": signed}
        tally.add({"glosses": glosses}, {k: v and {"glosses": v} for k, v in damaged.items()}, **fixed)
        if pose and index % 4 == 0:
            motion = read_motion(pose[0]).copy()
            motion[:, HANDS] += random.normal(0, JITTER_PIXELS, motion[:, HANDS].shape)
            tally.add({"pose": pose[0]}, {"jitter": {"pose": write_pose(motion)}}, **fixed, glosses=glosses)
    return tally


def damage_recognition(examples, spoken, signed, random):
    tally, texts = Tally(), [example[0] for example in examples]
    for index, (text, glosses, *_) in enumerate(examples):
        damaged = {kind: t and {"text": t} for kind, t in damaged_texts(texts, index, spoken, random).items()}
        tally.add(
            {"text": text},
            damaged,
            direction="signed-to-spoken",
            glosses=glosses,
            spoken=spoken,
            signed=signed,
        )
    return tally


def damage_translations(pairs, source, target, random):
    tally, texts = Tally(), [translation for _, translation in pairs]
    for index, (text, translation) in enumerate(pairs):
        damaged = {
            k: t and {"translation": t} for k, t in damaged_texts(texts, index, target, random).items()
        }
        fixed = {"direction": "text-to-text", "text": text, "source": source, "target": target}
        tally.add({"translation": translation}, damaged, **fixed)
    return tally


def damaged_texts(texts, index, language, random):
    text = texts[index]
    positive = (re.sub(pattern, instead, text, count=1) for pattern, instead in UNNEGATE[language])
    return {
        "negation lost": next((other for other in positive if other != text), None),
        "number changed": renumbered(text, language, random),
        "unrelated": texts[index - len(texts) // 2],
    }


def renumbered(text, language, random):
    words = NUMBER_WORDS.get(language, "").split()
    digits = r"(?<!IX-)(?<!POSS-)\d+"  # the 1 of IX-1 is a person
    if not (found := re.search("|".join([digits, *(rf"\b{word}\b" for word in words)]), text, re.IGNORECASE)):
        return None
    if found[0].isdigit():
        other = str(int(found[0]) + random.integers(1, 10))
    else:
        other = str(random.choice([word for word in words if word != found[0].lower()]))
    return text[: found.start()] + (other.upper() if found[0].isupper() else other) + text[found.end() :]


def replaced(glosses, place, *instead):
    return [*glosses[:place], *instead, *glosses[place + 1 :]]
