"""Gloss JSON, and the operations of text2gloss."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from pydantic import Field

from signloom.shared.contracts.operation import Message, Operation, Request

# [start, end) in code points of the text exactly as sent.
Span: TypeAlias = tuple[int, int]
Glosser: TypeAlias = Literal["lemma", "rules", "nmt"]
PhrasebookUse: TypeAlias = Literal["use", "only", "ignore"]
SentenceType: TypeAlias = Literal["statement", "wh-question", "polar-question", "exclamation"]
NonManual: TypeAlias = Literal["brows-up", "brows-down", "headshake"]
Emotion: TypeAlias = Literal["neutral", "happy", "sad", "angry", "worried", "surprised"]
Step: TypeAlias = Literal[
    "glossary",
    "phrase",
    "form",
    "lemma",
    "pronoun",
    "plural",
    "related",
    "synonym",
    "compound",
    "number",
    "fingerspelling",
    "grammar",
]
# In signing space, as a right-handed signer sees it. "here" is down in front, and "there" ahead and raised.
Place: TypeAlias = Literal["signer", "addressee", "right", "left", "far-right", "far-left", "here", "there"]
Time: TypeAlias = Literal["past", "present", "future"]
# "conditional" is what would happen, "unreal" what would have happened, and "agent" who acts in a passive.
Feature: TypeAlias = Literal[Time, "conditional", "unreal", "plural", "place", "agent"]


class Agreement(Request):
    """Where a verb starts and ends. An end that is null stays as in the dictionary form."""

    start: Place | None = None
    end: Place | None = None
    backward: bool = Field(False, description="The dictionary form moves towards the signer, as INVITE does.")


class Gloss(Request):
    gloss: str = Field(
        min_length=1,
        description="The sign's name; the letters to spell; or a number written as -1250.5, 9:15 or 3/4.",
    )
    span: Span | None = None
    step: Step | None = Field(None, description="How the word found its sign.")
    entry: str | None = Field(None, description="The id of the lexicon entry.")
    hamnosys: str | None = Field(None, description="Performed where it is not the entry's own.")
    signwriting: str | None = Field(None, description="In FSW or SWU; performed like `hamnosys`.")
    non_manual: list[NonManual] = Field(default_factory=list)
    mouthing: str | None = Field(
        None,
        max_length=200,
        description='A word to mouth, IPA between slashes, or "" for none. Null: the usual.',
    )
    plural: bool = False
    negation: bool = Field(False, description="This gloss negates: its sentence is never signed without it.")
    by_digit: bool = Field(False, description="A telephone, train or room number.")
    pointing: Literal["index", "possessive"] | None = Field(
        None, description="With `plural`, it sweeps an arc."
    )
    place: Place | None = Field(None, description="Where it points, or where what it names is placed.")
    agreement: Agreement | None = None
    name: bool = Field(False, description="A proper name, which keeps its full, slow form.")
    speed: float = Field(1.0, ge=0.5, le=2, description="Multiplies that of the request.")
    pause_ms: int = Field(0, ge=0, le=5000, description="How long the sign's end is held.")
    shows: Feature | None = Field(
        None, description="Why a sign was added. Its span is the word that called for it."
    )


class Scope(Request):
    """The glosses under one mark of the face, as `non_manual` has it."""

    kind: Literal["negation", "condition", "question"]
    glosses: tuple[int, int] = Field(description="[first, end) among the sentence's glosses.")


class Sentence(Request):
    span: Span | None = None
    type: SentenceType = "statement"
    glosses: list[Gloss]
    emotion: Emotion | None = Field(None, description="Null takes that of the request.")
    time: Time | None = Field(None, description="That of its first clause with a tense or a time word.")
    starts_paragraph: bool = Field(False, description="A blank line comes before it.")
    scopes: list[Scope] = Field(default_factory=list)
    source: Literal["machine", "phrasebook"] = "machine"
    glosser: Glosser | None = Field(None, description="The glosser that made this sentence.")
    fallback: str | None = Field(None, description="Why it is not the glosser that was asked for.")


class Omission(Request):
    text: str
    span: Span | None = None
    reason: Literal["grammar", "no-sign", "lost", "not-dialogue", "glossary"]
    feature: Feature | None = Field(None, description="What is lost, of a word that may itself be signed.")


class Glossing(Message):
    spoken: str | None = None
    signed: str
    sentences: list[Sentence]
    omitted: list[Omission] = []

    def coverage(self) -> str:
        spelled = [gloss.step == "fingerspelling" for one in self.sentences for gloss in one.glosses]
        return coverage_of(spelled, self.omitted)


def coverage_of(spelled: Sequence[bool], omitted: Sequence[Omission]) -> str:
    """The summary of an answer. `spelled` tells of each sign whether it is a spelled word."""
    missing = sum(omission.reason == "no-sign" for omission in omitted)
    return f"signed={len(spelled) - sum(spelled)}, spelled={sum(spelled)}, missing={missing}"


class TextRequest(Request):
    text: str
    spoken: str
    signed: str
    glosser: Glosser = "lemma"
    glossary: dict[str, str] = Field(
        {}, description="Words or phrases, each with the glosses to sign for it."
    )
    phrasebook: PhrasebookUse = "use"
    allow_empty: bool = Field(False, description="Answer a text that has no word with no sentence.")


TEXT_TO_GLOSS = Operation("text2gloss", "/v1/text-to-gloss", TextRequest, Glossing)
