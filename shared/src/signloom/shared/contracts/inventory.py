"""What an installation can do, and the operations that tell."""

from pydantic import Field

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.operation import Message, Operation, Request
from signloom.shared.contracts.signing import Via


class Nothing(Request):
    pass


class SpokenLanguage(Message):
    code: str
    name: str


class SignLanguage(Message):
    code: str
    name: str
    spoken: list[str] = Field(description="The spoken languages that translate into it; its own first.")
    translated: list[str] = Field([], description="Those that a downloaded model translates for it.")
    signs: int = Field(description="Its own entries: `recorded` plus `notated`.")
    recorded: int
    notated: int
    fallback: str | None = Field(description="The language that it borrows signs and letters from.")
    borrowed_signs: int
    fingerspelling: bool
    numbers: bool = Field(description="Whether it has number signs; without them numbers are spelled.")


class Languages(Message):
    spoken: list[SpokenLanguage]
    signed: list[SignLanguage]


class LexiconSummary(Message):
    name: str
    shipped: bool
    signs: int
    signed: list[str]
    spoken: list[str]
    credits: list[Credit]


class Lexicons(Message):
    lexicons: list[LexiconSummary]


class SignSearch(Request):
    signed: str
    q: str = Field(
        "", max_length=200, description="Part of a gloss or keyword; case and accents are ignored."
    )
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=500)


class FoundSign(Message):
    entry: str
    gloss: str
    language: str
    keywords: dict[str, tuple[str, ...]]
    sense: str | None
    via: Via
    hamnosys: str | None
    quality: float
    credit: Credit


class FoundSigns(Message):
    total: int
    signs: list[FoundSign]


class LanguagePair(Request):
    signed: str
    spoken: str
    use_models: bool = True


class PairSupport(Message):
    direct: bool = Field(description="Otherwise the text must go through the sign language's own.")


CHECK_GLOSSING_PAIR = Operation("text2gloss", "/v1/pair-support", LanguagePair, PairSupport)
CHECK_RECOGNITION_PAIR = Operation("sign2text", "/v1/pair-support", LanguagePair, PairSupport)
LIST_LANGUAGES = Operation("gloss2pose", "/v1/languages", Nothing, Languages)
LIST_LEXICONS = Operation("gloss2pose", "/v1/lexicons", Nothing, Lexicons)
SEARCH_SIGNS = Operation("gloss2pose", "/v1/signs", SignSearch, FoundSigns)
