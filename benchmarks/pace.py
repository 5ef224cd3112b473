"""How long signing lasts beside speech, and how late subtitles run.

python benchmarks/pace.py [SENTENCES [SEED]]
"""

import random
import sys
from collections import Counter
from statistics import median

from measuring import EVAL_DATA

from signloom.gateway.messages import SubtitlesToPose, TextToPose
from signloom.gateway.pipelines import text_to_pose
from signloom.gateway.subtitles.track import SubtitleTrack

PAIRS = {"en": "ase", "fr": "fsl"}
MS_PER_WORD = 60_000 / 150


def everyday(count, seed):
    """Tatoeba's sentences, by spoken language."""
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    pairs = [line.split("\t")[:2] for line in random.Random(seed).sample(lines, count)]
    return dict(zip(PAIRS, zip(*pairs, strict=True), strict=True))


def spoken_words(text):
    """What stands between spaces, but for a lone mark."""
    return sum(any(map(str.isalnum, word)) for word in text.split())


def beside_speech(spoken, sentences):
    def sign(text):
        return text_to_pose(TextToPose(text=text, spoken=spoken, signed=PAIRS[spoken]))

    speech = sum(map(spoken_words, sentences)) * MS_PER_WORD
    alone = [sign(sentence) for sentence in sentences]
    running = [sign(" ".join(sentences[start : start + 10])) for start in range(0, len(sentences), 10)]
    spelling = Counter()
    for timed in (timed for signing in running for timed in signing.timeline):
        spelling[timed.via == "fingerspelling"] += timed.end_ms - timed.start_ms
    alone_ms, running_ms = (sum(signing.duration_ms for signing in signings) for signings in (alone, running))
    share = spelling[True] / running_ms
    print(f"| {spoken} | {running_ms / speech:.2f} | {alone_ms / speech:.2f} | {share:.0%} |")


def lateness(path):
    spoken = path.name[:2]
    track = SubtitleTrack(path.read_text("utf-8-sig"), SubtitlesToPose(spoken=spoken, signed=PAIRS[spoken]))
    sentences = track.plan().sentences
    late = [sentence.late_ms / 1000 for sentence in sentences]
    print(f"| {path.name} | {sentences[-1].due_end_ms / 1000:.0f} | {median(late):.0f} | {max(late):.0f} |")


def main(count=500, seed=1):
    print("| Times speech | Ten sentences at a time | Each alone | Spent spelling |\n|---|--:|--:|--:|")
    for spoken, sentences in everyday(count, seed).items():
        beside_speech(spoken, sentences)
    print("\n| Subtitles | Length, s | Median late, s | Latest, s |\n|---|--:|--:|--:|")
    for path in sorted((EVAL_DATA / "subtitles").glob("*.srt")):
        lateness(path)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
