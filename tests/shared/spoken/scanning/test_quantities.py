import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.spoken.scanning.scanner import scanner


def read(text, locale):
    words = scanner(locale[:2], locale).words(text)
    return " ".join(word.text for word in words if word.kind != "punctuation")


@pytest.mark.parametrize(
    ("locale", "text", "words"),
    [
        ("de_CH", "1'250.50", "1250.50"),
        ("de_CH", "1’250", "1250"),
        ("de_CH", "1200'000", "1200000"),
        ("de_CH", "12.000", "12000"),
        ("de", "3,50", "3.50"),
        ("de", "0.125", "0.125"),
        ("de", "007", "007"),
        ("de", "−4 °C", "-4 Grad"),
        ("de", "Fr. 20.–", "20 Franken"),
        ("de", "2 Mio. Euro", "2 Million Euro"),
        ("de", "um 9.15 Uhr", "um 9:15 Uhr"),
        ("de", "am 3. Mai", "an dem 3 Mai"),
        ("de", "der 2. Zug", "der zweite Zug"),
        ("de", "21.3.2024", "21 März 2024"),
        ("de", "10-12 km", "10 bis 12 Kilometer"),
        ("de", "08.00-12.00 Uhr", "8:00 bis 12:00 Uhr"),
        ("de", "22:00–06:00", "22:00 bis 6:00"),
        ("de", "+41 44 123 45 67", "plus 41 44 123 45 67"),
        ("de", "2-1", "2 1"),
        ("de", "2½ l", "2 1/2 l"),
        ("de", "10²", "10 hoch 2"),
        ("de", "044 123 45 67", "044 123 45 67"),
        ("de", "z. B. Bahnhofstr. 12a", "zum Beispiel Bahnhofstrasse 12 a"),
        ("fr", "1 250,50 €", "1250.50 euro"),
        ("fr", "3€50", "3.50 euro"),
        ("fr", "14h30", "14:30"),
        ("fr", "8 h 05", "8:05"),
        ("fr", "14h", "14 heure"),
        ("fr", "1er 21e", "premier 21 ème"),
        ("fr", "15 %", "15 pourcent"),
        ("en_GB", "3/4/2024", "3 April 2024"),
        ("en_US", "3/4/2024", "4 March 2024"),
        ("en_US", "25/4/2024", "25 April 2024"),
        ("en", "2024-03-04", "4 March 2024"),
        ("en", "3/4", "3/4"),
        ("en", "2:30 pm", "2:30 pm"),
        ("en", "-$5m", "-5 million dollar"),
        ("en", "£1,250.75", "1250.75 pound"),
        ("en", ".5 kg", "0.5 kilogram"),
        ("en", "COVID-19, 5-year", "COVID-19 5 year"),
        ("en", "v 1.2.3 at me@x.org.", "v 1.2.3 at me@x.org"),
        ("en", "9am-5pm, 10-2 pm", "9 am to 5 pm 10 to 2 pm"),
        ("en", "£12.50 - 2 for", "12.50 pound 2 for"),
        ("de", "Gleis 7 - 14:30", "Gleis 7 14:30"),
        ("en", "1-800-555-0199 or (212) 555-1234", "1 800 555 0199 or 212 555 1234"),
        ("fr", "le 02/01, le 24/12, le 15/20, le 3/4", "le 2 janvier le 24 décembre le 15/20 le 3/4"),
        ("en_US", "on 03/04", "on 4 March"),
        ("de", "24.12.-2.1. zu", "24 Dezember bis 2 Januar zu"),
        ("de", "ab 1.1. gilt", "ab 1 Januar gilt"),
        ("de", "3.-5. Mai", "3 bis 5 Mai"),
        ("de", "1. und 2. Klasse", "erste und zweite Klasse"),
        ("de", "Mo.–Fr. 9–17 Uhr", "Montag bis Freitag 9 bis 17 Uhr"),
        ("de", "Fr. 3. Mai, Fr. 12.50, Fr. Meier", "Freitag 3 Mai 12.50 Franken Frau Meier"),
        ("de", "So 5 Leute", "So 5 Leute"),
        ("en", "Sat & Sun! Sun and rain", "Saturday and Sunday Sun and rain"),
        ("de", "um 14.05 fährt, um 1.25 Prozent, um 1.25 m", "um 14:05 fährt um 1.25 Prozent um 1.25 Meter"),
        ("en", "the 10.45 to York, tickets at 12.50", "the 10:45 to York tickets at 12.50"),
        ("de", "1 250,50 €, Gleis 12 500 Meter", "1250.50 Euro Gleis 12 500 Meter"),
        ("fr", "Voie 2\n100 places", "Voie 2 100 places"),
        ("it", "il 3° piano a 20°", "il terzo piano a 20 grado"),
        ("nl", "9u30", "9:30"),
        ("el", "3,50 €", "3.50 ευρώ"),
    ],
)
def test_quantities_are_read_as_their_locale_writes_them(locale, text, words):
    assert read(text, locale) == words


@given(
    st.decimals(-(10**10), 10**10, places=2).filter(bool),
    st.sampled_from(["de", "de_CH", "fr", "fr_CH", "it", "it_CH", "en", "nl", "el"]),
)
def test_any_amount_reads_back_as_cldr_writes_it(amount, locale):
    assert read(format_decimal(amount, "#,##0.00", locale=locale), locale) == f"{amount:.2f}"


@given(st.integers(0, 10**12), st.sampled_from(["de", "de_CH", "fr", "it", "en", "nl", "el"]))
def test_any_whole_number_reads_back_as_cldr_writes_it(number, locale):
    assert read(format_decimal(number, locale=locale), locale) == str(number)
