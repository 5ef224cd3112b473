"""How a language writes things: its `formats.toml`, and what CLDR says of its locale."""

from functools import cache, cached_property
from typing import TYPE_CHECKING

from signloom.shared.languages import language_data
from signloom.shared.spoken.folding import lookup_key

if TYPE_CHECKING:
    from babel import Locale

# Symbols that every language shares, with the CLDR unit that names each.
UNITS = {
    "km/h": "speed-kilometer-per-hour",
    "m/s": "speed-meter-per-second",
    "mph": "speed-mile-per-hour",
    "km²": "area-square-kilometer",
    "km2": "area-square-kilometer",
    "m²": "area-square-meter",
    "m2": "area-square-meter",
    "m³": "volume-cubic-meter",
    "m3": "volume-cubic-meter",
    "ha": "area-hectare",
    "km": "length-kilometer",
    "cm": "length-centimeter",
    "mm": "length-millimeter",
    "m": "length-meter",
    "ft": "length-foot",
    "kg": "mass-kilogram",
    "mg": "mass-milligram",
    "µg": "mass-microgram",
    "μg": "mass-microgram",
    "g": "mass-gram",
    "lb": "mass-pound",
    "lbs": "mass-pound",
    "oz": "mass-ounce",
    "ml": "volume-milliliter",
    "cl": "volume-centiliter",
    "dl": "volume-deciliter",
    "l": "volume-liter",
    "L": "volume-liter",
    "h": "duration-hour",
    "min": "duration-minute",
    "sec": "duration-second",
    "kWh": "energy-kilowatt-hour",
    "kW": "power-kilowatt",
    "kcal": "energy-kilocalorie",
}


class Conventions:
    def __init__(self, spoken: str, locale: str) -> None:
        data = language_data(spoken, "formats")
        self.spoken = spoken
        self._locale_name = locale
        self.question_marks: str = "?" + data.get("question_marks", "")
        self.capitalises_nouns: bool = data.get("capitalises_nouns", False)
        self.groups_with_spaces: bool = data.get("groups_with_spaces", False)
        self.hour_marks: list[str] = data.get("hour_marks", [])
        self.clock_words: list[str] = data.get("clock_words", [])
        self.ordinal_suffixes: list[str] = data.get("ordinal_suffixes", [])
        self.ordinals: list[str] = data.get("ordinals", "").split()
        self.ordinal_ending: str = data.get("ordinal_ending", "")
        self.ordinal_dot_after = frozenset(data.get("ordinal_dot_after", "").split())
        self.ordinal_dot_before: list[str] = data.get("ordinal_dot_before", "").split()
        self.ordinal_degree_after: list[str] = data.get("ordinal_degree_after", "").split()
        self.date_after: list[str] = data.get("date_after", "").split()
        self.time_after: list[str] = data.get("time_after", [])
        self.time_before: list[str] = data.get("time_before", "").split()
        self.weekdays: dict[str, str] = data.get("weekdays", {})
        self.range_word: str = data.get("range_word", "")
        self.symbols: dict[str, str] = data.get("symbols", {})
        self.currencies: dict[str, str] = data.get("currencies", {})
        self.magnitudes: dict[str, str] = data.get("magnitudes", {})
        self.units: dict[str, str] = data.get("units", {})
        self.titles: dict[str, str] = data.get("titles", {})
        self.abbreviations: dict[str, str] = data.get("abbreviations", {})
        self.before_numbers: dict[str, str] = data.get("before_numbers", {})
        self.closing_abbreviations: list[str] = data.get("closing_abbreviations", [])
        self.abbreviated_endings: dict[str, str] = data.get("abbreviated_endings", {})
        self.contractions = _keyed(data.get("contractions", {}))
        self.elisions = _keyed(data.get("elisions", {}))
        self.endings = _keyed(data.get("endings", {}))
        self.hyphen_clitics = frozenset(data.get("hyphen_clitics", "").split())
        self.hyphenated_words = frozenset(data.get("hyphenated_words", "").split())
        self.enclitics: list[str] = data.get("enclitics", "").split()

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self._locale_name)

    @cached_property
    def decimal_mark(self) -> str:
        from babel.numbers import get_decimal_symbol

        return get_decimal_symbol(self.spoken)  # not the region's: the Swiss read 12.000 as thousands too

    @cached_property
    def month_first(self) -> bool:
        return bool(self._locale.date_formats["short"].pattern.startswith("M"))

    @cached_property
    def months(self) -> dict[int, str]:
        return dict(self._locale.months["stand-alone"]["wide"])

    def unit_name(self, symbol: str) -> str:
        return self.units.get(symbol) or _unit_name(UNITS[symbol], self._locale)


@cache
def conventions(spoken: str, locale: str) -> Conventions:
    return Conventions(spoken, locale)


@cache
def _unit_name(unit: str, locale: "Locale") -> str:
    from babel.units import format_unit

    return format_unit(1, unit, length="long", locale=locale).replace("1", "").strip()


def _keyed(table: dict[str, str]) -> dict[str, list[str]]:
    return {lookup_key(written): meant.split() for written, meant in table.items()}
