"""What the classifier knows of a word: the clause so far and the next few words, never its gender."""

from collections.abc import Iterator, Sequence

from signloom.text2text.gender.grammar import TextWord

_TRANSPARENT = {"adverb", "quantifier"}
_MAKES_SPEAKER_SUBJECT = {"i", "am"}
_MAKES_OTHER_SUBJECT = {"other", "is", "name", "other_object"}
_HISTORY = 4
LOOKAHEAD = 4


def inflecting_words(
    words: Sequence[TextWord], complete: bool = True, lookahead: int = LOOKAHEAD
) -> Iterator[tuple[TextWord, list[str]]]:
    """Each word that shows a gender, with its features. `complete` is False for a prefix."""
    subject = "none"
    history = ["start"]
    previous = "start"
    for index, word in enumerate(words):
        if word.gender:
            ahead = words[index + 1 : index + 1 + lookahead]
            yield word, _features(word, subject, history, previous, ahead, complete)
        if word.kind in _MAKES_SPEAKER_SUBJECT or (word.kind == "me" and subject == "none"):
            subject = "speaker"
        elif word.kind == "me" and subject != "speaker":
            subject = "object"
        elif word.kind in _MAKES_OTHER_SUBJECT and not (word.kind == "other_object" and history[-1] == "i"):
            subject = "other"
        elif word.kind == "other_object":
            subject = "shared"  # "je t'ai dit d'être ...": the complement is the listener's
        elif word.kind in ("subordinator", "stop"):
            subject = "none"
        if word.kind == "stop":
            history = ["start"]
        elif word.kind not in _TRANSPARENT and not word.kind == history[-1] == "inflecting":
            history = [*history[1 - _HISTORY :], word.kind]
            if word.kind == "was" and subject == "speaker":
                history[-1] = "am"
            elif word.kind == "neutral_determiner":
                history[-1] = "determiner"
        if word.kind not in _TRANSPARENT:
            previous = word.key


def noun_phrases(words: Sequence[TextWord]) -> Iterator[list[TextWord]]:
    """The words from each determiner on that show one gender."""
    for index, word in enumerate(words):
        if word.kind in ("determiner", "neutral_determiner"):
            phrase = [word] if word.gender else []
            for other in words[index + 1 : index + 1 + LOOKAHEAD]:
                if other.gender and other.kind != "determiner" and other.gender == [*phrase, other][0].gender:
                    phrase.append(other)
                elif other.kind != "adverb":
                    break
            if phrase:
                yield phrase


def _features(
    word: TextWord, subject: str, history: list[str], previous: str, ahead: Sequence[TextWord], complete: bool
) -> list[str]:
    end = "stop" if complete else "?"
    following, following_key = (ahead[0].kind, ahead[0].key) if ahead else (end, end)
    # A determiner or an adjective agrees with the noun that it leads up to.
    head = next((other for other in ahead if other.kind not in ("inflecting", *_TRANSPARENT)), None)
    head_kind = head.kind if head else end
    if head and head.kind == "word":
        head_kind += f"-{head.key[-1]}"
    frames = [" ".join(history[-length:]) for length in range(1, len(history) + 1)]
    last, pair = frames[0], " ".join(history[-2:])
    outside = [kind for kind in history if kind not in ("inflecting", "determiner")]
    return [
        "always",
        f"{subject} in a phrase after {' '.join(outside[-1:])} head {head.kind if head else end}",
        f"subject {subject}",
        f"kind {word.kind}",
        f"word {word.key}",
        f"head {head_kind}",
        f"{word.kind} before {following}",
        f"{word.kind} head {head_kind}",
        *(f"after {frame}" for frame in frames),
        *(f"{subject} after {frame}" for frame in frames),
        f"{subject} {word.kind} after {last}",
        f"{subject} {word.kind} after {pair}",
        f"{subject} after word {previous}",
        f"{word.key} after {last}",
        f"{word.key} after {pair}",
        f"{word.key} before {following}",
        f"{word.key} before word {following_key}",
        f"{word.kind} after {last} before {following}",
        f"{word.kind} after {pair} before {following}",
        f"after {frames[:3][-1]} before {following}",
        f"{subject} {word.key}",
        f"ending {word.key[-2:]} after {last}",
    ]
