"""What each file of a language's folder may hold. docs/languages.md describes the keys."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from signloom.shared.contracts.credit import Credit

# Written as one string, with spaces between the words.
Words: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(str.split)]
Folded: TypeAlias = Annotated[str, AfterValidator(str.casefold)]
PartOfSpeech: TypeAlias = Literal[
    "ADJ",
    "ADP",
    "ADV",
    "AUX",
    "CCONJ",
    "DET",
    "INTJ",
    "NOUN",
    "NUM",
    "PART",
    "PRON",
    "PROPN",
    "SCONJ",
    "VERB",
]
Role: TypeAlias = Literal[
    "time", "place", "adverb", "subject", "object", "other", "verb", "negation", "question", "rest"
]
GrammarTag: TypeAlias = Literal[
    "first", "second", "third", "someone", "here", "there", "possessive", "reflexive", "polite",
    "masculine", "feminine", "neuter", "person", "thing", "date", "plural", "counted",
    "subject", "object", "recipient", "agent", "case", "passive", "modal",
    "past", "present", "future", "conditional", "unreal", "imperative",
    "says-past", "says-present", "says-future", "says-conditional", "omit", "optional",
]  # fmt: skip


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    file: ClassVar[str]


class Language(Schema):
    file = "language.toml"
    name: str
    kind: Literal["spoken", "signed"]
    code_page: str = "cp1252"  # what Windows saves a spoken language in, when not in Unicode
    spoken: str | None = None  # of a sign language: the spoken language around it
    fallback: str | None = None  # of a sign language: the one whose signs it may borrow


class Formats(Schema):
    file = "formats.toml"
    question_marks: str = "?"
    capitalises_nouns: bool = False
    groups_with_spaces: bool = False
    hour_marks: list[str] = []
    clock_words: list[str] = []
    ordinal_suffixes: list[str] = []
    ordinals: Words = ()
    ordinal_ending: str = ""
    ordinal_dot_after: Words = ()
    ordinal_dot_before: Words = ()
    ordinal_degree_after: Words = ()
    date_after: Words = ()
    time_after: list[str] = []
    time_before: Words = ()
    or_words: Words
    digits_after: Words = ()
    digits_between: Words = ()
    weekdays: dict[str, str] = {}
    range_word: str
    symbols: dict[str, str]
    currencies: dict[str, str]
    magnitudes: dict[str, str] = {}
    units: dict[str, str] = {}
    titles: dict[str, str] = {}
    abbreviations: dict[str, str] = {}
    before_numbers: dict[str, str] = {}
    closing_abbreviations: list[str] = []
    abbreviated_endings: dict[str, str] = {}
    contractions: dict[Folded, Words] = {}
    elisions: dict[Folded, Words] = {}
    endings: dict[str, Words] = {}
    hyphen_clitics: Words = ()
    hyphenated_words: Words = ()
    enclitics: Words = ()


class Compounds(Schema):
    hyphenated: bool = False
    links: list[str] = []
    opaque: Words = ()
    heads: Words = ()
    participle_ending: str = ""
    false_parts: Words = ()


class WordForms(Schema):
    file = "words.toml"
    spacy_model: str | None = None
    spacy_model_non_commercial: bool = False
    infinitive_endings: Words = ()
    verb_probes: Words = ()
    plural: str
    agreement: Words = ()
    reflexive: dict[Literal["before_consonant", "before_vowel"], str] = {}
    spellings: dict[str, str] = {}
    related: Words = ()
    derivations: Words = ()
    degrees: dict[str, str] = {}  # the word for a tagged form: "taller" is "more" and "tall"
    compounds: Compounds = Compounds()
    lemmas: dict[str, Words] = {}
    verbs: dict[str, Words] = {}


class Readings(Schema):
    file = "readings.toml"
    classes: dict[str, Words]
    readings: dict[str, tuple[str, str]]  # by pattern: the reading, and an example


class SpokenGrammar(Schema):
    file = "grammar.toml"
    objects_before_verb: bool = False
    # The keywords of the signs for these, best first.
    past: Words
    present: Words
    future: Words
    conditional: Words = ()
    someone: Words
    near: dict[str, Words] = {}
    forms: dict[str, Words] = {}
    classes: dict[str, Words]
    # By table and pattern: the tags, and an example.
    rules: dict[str, dict[str, tuple[Annotated[tuple[GrammarTag, ...], BeforeValidator(str.split)], str]]]


class Wording(Schema):
    file = "wording.toml"
    headshake: str
    negating_prefixes: Words = ()
    negating_suffixes: Words = ()
    grammar: Words
    pointing: dict[str, list[str]] = {}


class Paraphrases(Schema):
    file = "quality.toml"
    hollow_negations: str = ""
    continuing_negations: str = ""
    implied_negations: str = ""
    numbers: dict[str, str] = {}
    number_endings: Words = ()


class SymbolNames(Schema):
    file = "symbols.toml"
    homonyms: list[str] = []
    numbers: dict[str, str] = {}
    symbols: dict[str, str] = {}
    to_latin: dict[str, str] = {}
    from_latin: dict[str, str] = {}


class Pronunciation(Schema):
    file = "pronunciation.toml"
    vowels: str
    rules: str


class RatingPage(Schema):
    file = "study.toml"
    iso_639_3: str
    # The levels 0, 2, 4 and 6.
    signing_levels: tuple[str, str, str, str]
    text_levels: tuple[str, str, str, str]
    labels: dict[str, str]


class GenderForms(Schema):
    file = "gender.toml"
    first_person: str = ""
    capitalises_nouns: bool = False
    regular_endings: str = ""
    endings: str = ""
    irregular: str = ""
    uninflected: str = ""
    same_before_vowel: str = ""
    adverb_endings: str = ""
    classes: dict[str, str] = {}


class SignOrder(Schema):
    file = "rules.toml"
    locale: str = ""
    condition_first: bool = False
    order: list[Role] = ["rest"]


class SigningSpace(Schema):
    file = "space.toml"
    possessive_hand: str | None = None  # in HamNoSys
    time_line: bool = False  # the past lies behind the shoulder and the future ahead
    agreeing_verbs: Words = ()
    backward_verbs: Words = ()


class MouthingHabits(Schema):
    file = "mouthing.toml"
    over_signs: bool = True  # if not, only over names, numbers and spelled words
    strength: float = 1


class NotatedSigns(Schema):
    credit: Credit = Credit("", "")


class ManualAlphabet(NotatedSigns):
    file = "alphabet.toml"
    letters: dict[str, str] = {}
    also_read: dict[str, str] = {}  # another form of a letter, which is recognised but never signed
    symbols: dict[str, str] = {}
    repeats_in_place: bool = False


class NumberSigns(NotatedSigns):
    file = "numbers.toml"
    signs: dict[str, str] = {}
    units_before_tens: bool = False
    by_digit: list[str] = []
