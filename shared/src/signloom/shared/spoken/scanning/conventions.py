"""How a language writes things: its `formats.toml`, and what CLDR says of its locale."""

import tomllib
from functools import cache, cached_property
from pathlib import Path

from babel import Locale
from babel.numbers import get_decimal_symbol
from babel.units import format_unit

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats

UNITS: dict[str, str] = tomllib.loads(Path(__file__).with_name("units.toml").read_text("utf-8"))


class Conventions(Formats):
    spoken: str
    locale_name: str
    __hash__ = object.__hash__  # there is one for each language and locale

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.locale_name)

    @cached_property
    def decimal_mark(self) -> str:
        return get_decimal_symbol(self.spoken)  # not the region's: the Swiss read 12.000 as thousands too

    @cached_property
    def month_first(self) -> bool:
        return bool(self.locale.date_formats["short"].pattern.startswith("M"))

    @cached_property
    def months(self) -> dict[int, str]:
        return dict(self.locale.months["stand-alone"]["wide"])

    def unit_name(self, symbol: str) -> str:
        return self.units.get(symbol) or _unit_name(UNITS[symbol], self.locale)


@cache
def conventions(spoken: str, locale: str) -> Conventions:
    return Conventions.model_construct(
        **vars(language_data(spoken, Formats)), spoken=spoken, locale_name=locale
    )


@cache
def _unit_name(unit: str, locale: Locale) -> str:
    return format_unit(1, unit, length="long", locale=locale).replace("1", "").strip()
