"""What a large phrasebook adds to a request: python benchmarks/phrasebook.py [ROWS]"""

import os
import sys
import tempfile
import time
from itertools import islice, product

from measuring import median_ms

from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.contracts.phrasebook import Row
from signloom.text2gloss.phrasebook.book import Phrasebook
from signloom.text2gloss.service import text_to_gloss

# Each form's text, its glosses, and a value for its slot. Many rows share an opening, as announcements do.
FORMS = [
    ("Le train {} pour {} a {} minutes de retard.", "number", "TRAIN RETARD {v} MINUTE", "12"),
    ("Le train {} pour {} part à {}.", "time", "TRAIN PARTIR {v}", "9h15"),
    ("Le train {} pour {} ne part pas le {}.", "date", "{v} TRAIN <headshake: PARTIR>", "3 mai"),
    ("Le train {} pour {} attend {}.", "name", "TRAIN ATTENDRE {v}", "Marie Dupont"),
]
TOWNS = ["Lyon", "Brest", "Lille", "Nice", "Metz"]


def timed(label, work):
    began = time.process_time()
    result = work()
    print(f"{label}: {time.process_time() - began:.2f} s")
    return result


def request_ms(texts):
    return median_ms(text_to_gloss, [TextRequest(text=text, spoken="fr", signed="fsl") for text in texts])


with tempfile.TemporaryDirectory() as home:
    os.environ["SIGNLOOM_HOME"] = home
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    cases = list(islice(product(range(1000, 10**6), TOWNS, FORMS), count))
    rows = {}
    for train, town, (text, kind, glosses, _) in cases:
        row = Row(text=text.format(train, town, f"{{v:{kind}}}"), glosses=glosses)
        rows[row.text] = row
    samples = {
        f"{kind} slot": [text.format(train, town, value) for train, town, _ in cases[:: count // 100]]
        for text, kind, _, value in FORMS
    }
    samples["near match"] = [text.replace(".", " environ.") for text in samples["number slot"]]
    without = {name: request_ms(texts) for name, texts in samples.items()}
    book = Phrasebook("fr", "fsl")
    timed(f"Adding {count} rows", lambda: book.add(rows))
    timed("Opening them after a change", lambda: book.rows)
    timed("Checking them", lambda: [*map(book.problem, book.rows), *book.warnings(book.rows)])
    for name, texts in samples.items():
        print(f"{name}: {without[name]:.2f} ms with no phrasebook, {request_ms(texts):.2f} ms with it")
