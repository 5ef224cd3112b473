"""The default text: each sign's word, in signing order."""

from collections.abc import Sequence

from signloom.shared.contracts.recognition import GAP, SeenSign
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.pointing import pointing_words
from signloom.shared.spoken.wording import headshake_mark, is_negative_sign


def keywords(sign: SeenSign, lexicon: Lexicon, spoken: str | None) -> Sequence[str]:
    if sign.via == "pointing":
        return pointing_words(sign.gloss or "", spoken)
    entry = lexicon.by_id.get(sign.entry or "")
    return entry.entry.keywords.get(spoken or "", ()) if entry else ()


def _word_for(sign: SeenSign, lexicon: Lexicon, spoken: str | None) -> str:
    """Its first keyword, or for a negative gloss the first negative one; else the gloss."""
    if not sign.gloss:
        return GAP
    choices = keywords(sign, lexicon, spoken)
    if is_negative_sign(sign.gloss, spoken):
        choices = [word for word in choices if is_negative_sign(word, spoken)]
    return choices[0] if choices else sign.gloss


def write_words(signs: Sequence[SeenSign], lexicon: Lexicon, spoken: str | None) -> str:
    """Also sets each sign's span. Neighbouring unknown signs share one gap."""
    if not any(sign.gloss for sign in signs):
        return ""
    written = [_word_for(sign, lexicon, spoken) for sign in signs]
    text, shake_began = "", 0
    for number, (sign, word) in enumerate(zip(signs, written, strict=True)):
        if not (word == GAP and text.endswith(GAP)):
            text += f" {word}" if text else word
        sign.span = (len(text) - len(word), len(text))
        if not sign.headshake:
            shake_began = number + 1
        elif not any(following.headshake for following in signs[number + 1 : number + 2]):
            nearby = written[shake_began : number + 2]  # a negation may follow the shake
            if not any(is_negative_sign(other, spoken) for other in nearby):
                text += f" {headshake_mark(spoken)}"
    return text
