"""Coverage and speed of the choice of senses, and a sample of signed words for someone to label.

python benchmarks/senses.py en ase test 300 [SEED]
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts/learning"))
from corpora import tatoeba

from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.signs.library.installed import library
from signloom.text2gloss.service import text_to_gloss

SENTENCES = 1000
NOT_WORDS = {"pronoun", "number", "grammar", "PRON", "DET"}  # steps and parts of speech that have no senses


def main(spoken, signed, part, size, seed="0"):
    """`part` is a set-aside part of Tatoeba, "tuning" or "test", or a file of sentences."""
    texts = (
        Path(part).read_text().splitlines() if Path(part).is_file() else [p[spoken] for p in tatoeba(part)]
    )
    entries = library().lexicon(signed).by_id
    steps, spelled, seconds, signed_words = Counter(), Counter(), [], []
    chance = random.Random(int(seed))
    for text in chance.sample(texts, min(SENTENCES, len(texts))):
        start = time.process_time()
        glossing = text_to_gloss(TextRequest(text=text, spoken=spoken, signed=signed))
        seconds.append(time.process_time() - start)
        for gloss in (gloss for sentence in glossing.sentences for gloss in sentence.glosses):
            steps[gloss.step] += 1
            if gloss.step == "fingerspelling":
                spelled[gloss.gloss] += 1
            elif (
                gloss.entry
                and gloss.span
                and NOT_WORDS.isdisjoint([gloss.step, entries[gloss.entry].entry.part_of_speech])
            ):
                signed_words.append((text, gloss))
    for text, gloss in chance.sample(signed_words, min(int(size), len(signed_words))):
        start, end = gloss.span
        entry = entries[gloss.entry].entry
        terms = [
            word
            for word in (*entry.keywords[spoken][:4], entry.sense)
            if word and word.upper() != gloss.gloss
        ]
        print(f"{text[:start]}[{text[start:end]}]{text[end:]} {gloss.gloss} {','.join(terms)}")
    print(f"signed: {1 - steps['fingerspelling'] / steps.total():.1%} of {steps.total():,}, {dict(steps)}")
    print("spelled most:", *(f"{word} {count}" for word, count in spelled.most_common(150)))
    print(f"first request {seconds[0] * 1e3:.0f} ms, then a median of {median(seconds) * 1e3:.2f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
