"""Setting apart the sentences that a person approved, whose wording is not qe's to judge."""

from bisect import bisect_right

from signloom.qe.inputs.signing import ShownSign
from signloom.shared.contracts.glosses import Glossing, Span
from signloom.shared.contracts.quality import Case


def without_approved(case: Case, signs: list[ShownSign]) -> tuple[Case, list[ShownSign], list[ShownSign]]:
    """The case with their text blanked out, the signs of the rest, and their own signs."""
    approved = [sentence for sentence in case.sentences or () if sentence.source == "phrasebook"]
    if not approved or case.text is None:
        return case, signs, []
    if len(approved) == len(case.sentences or ()) and not any(one.span for one in approved):  # a subtitle
        return case.model_copy(update={"text": "", "sentences": [], "glossing": None}), [], signs
    spans = sorted({sentence.span for sentence in approved if sentence.span})

    def is_approved(span: Span | None) -> bool:
        before = bisect_right(spans, span[0], key=lambda one: one[0]) if span else 0
        return bool(span and before and span[0] < spans[before - 1][1])

    text = "".join(" " if is_approved((at, at)) else letter for at, letter in enumerate(case.text))
    rest: dict[str, object] = {
        "text": text,
        "sentences": [one for one in case.sentences or () if not is_approved(one.span)],
    }
    if glossing := case.glossing:
        rest["glossing"] = Glossing(
            signed=glossing.signed,
            sentences=[one for one in glossing.sentences if not is_approved(one.span)],
            omitted=[one for one in glossing.omitted if not is_approved(one.span)],
        )
    own = [sign for sign in signs if is_approved(sign.span)]
    return case.model_copy(update=rest), [sign for sign in signs if not is_approved(sign.span)], own
