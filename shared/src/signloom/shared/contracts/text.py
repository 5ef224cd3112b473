"""Translation between spoken languages: the operations of text2text."""

from typing import Literal, TypeAlias

from pydantic import Field

from signloom.shared.contracts.glosses import Span
from signloom.shared.contracts.inventory import Nothing
from signloom.shared.contracts.operation import Message, Operation, Request, SpokenCode

Gender: TypeAlias = Literal["feminine", "masculine"]
GenderOutcome: TypeAlias = Literal["not-asked", "applied", "nothing-to-mark", "incomplete", "unsupported"]
GenderMethod: TypeAlias = Literal["tags", "fudge"]


class TextToTextRequest(Request):
    text: str = Field(min_length=0)  # any bound makes pydantic refuse lone surrogates
    source: SpokenCode
    target: SpokenCode
    speaker_gender: Gender | None = Field(None, description="Never guessed where it is left out.")
    both_forms: bool = Field(False, description="Also answer with the feminine and the masculine text.")


class TranslationStep(Message):
    source: str
    target: str
    model: str
    text: str = Field(description="What this step wrote; the next step reads it.")
    mean_log_probability: float | None


class AlignedSentence(Message):
    source_span: Span = Field(description="In the text as sent.")
    span: Span = Field(description="In the translated `text`.")
    mean_log_probability: float | None


class Untranslated(Message):
    text: str
    reason: Literal["unreadable", "unwritable", "no-translation"] = Field(
        description="`unreadable`: the model lacks these characters, so they were copied. `unwritable`: "
        "it lacks a letter of this word, shown as U+FFFD. `no-translation`: it wrote nothing usable, so "
        "the words were copied."
    )


class Forms(Message):
    feminine: str
    masculine: str


class TranslatedText(Message):
    text: str
    model: str | None = Field(description="The models, joined by ' + '; null if source equals target.")
    gender_applied: bool = Field(description="Whether `gender_outcome` is `applied`.")
    gender_outcome: GenderOutcome = Field(
        "not-asked",
        description="`applied`: words about the speaker were found, and all have the gender asked for. "
        "`incomplete`: some do not. `unsupported`: no classifier and no tagged model for this target.",
    )
    gender_methods: list[GenderMethod] = []
    forms: Forms | None = Field(None, description="With `both_forms`, where gender is supported.")
    steps: list[TranslationStep] = Field([], description="One, or two when the pair goes through English.")
    sentences: list[AlignedSentence] = []
    untranslated: list[Untranslated] = []
    mean_log_probability: float | None = Field(
        None, description="Per token, over all steps; null where no model wrote anything."
    )


class TextPair(Message):
    source: str
    target: str
    models: list[str]
    downloaded: bool = Field(description="Whether it works offline; if not, its first use downloads it.")


class TextPairs(Message):
    pairs: list[TextPair] = Field(description="Empty without the `text2text` extra.")


TEXT_TO_TEXT = Operation("text2text", "/v1/text-to-text", TextToTextRequest, TranslatedText)
LIST_TEXT_PAIRS = Operation("text2text", "/v1/text-pairs", Nothing, TextPairs)
