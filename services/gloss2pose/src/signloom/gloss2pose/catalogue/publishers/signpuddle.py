"""SignPuddle: a community dictionary in SignWriting for each sign language, exported as one SPML file."""

from collections.abc import Iterator
from dataclasses import replace

from signloom.gloss2pose.catalogue.fetch_job import FetchJob
from signloom.gloss2pose.importing.index import Defaults
from signloom.gloss2pose.importing.signwriting.dictionary import dictionary_signs
from signloom.gloss2pose.importing.signwriting.puddles import CREDIT, PUDDLES
from signloom.gloss2pose.importing.signwriting.records import MAX_SPML_BYTES, read_spml
from signloom.shared.signs.lexicon.pack import CompiledSign

SITE = "https://www.signbank.org/signpuddle2.0"
LANGUAGES = tuple(PUDDLES)
TERMS = f"""\
SignPuddle's dictionaries are written by its users, at {SITE}/.
signwriting.org offers its content under {CREDIT.licence}, so show the credit that Signloom returns with each
translation, and share what you make under the same licence. SignPuddle's author notes that this licence is
still to be confirmed for contributed entries. Nobody checks the entries, and the signs are synthesised from
their writing: have a signer review what you publish."""


def collect(job: FetchJob) -> Iterator[CompiledSign]:
    records = []
    for signed in job.languages:
        address = f"{SITE}/data/spml/sgn{PUDDLES[signed].number}.spml"
        records += [
            replace(record, signed=signed)
            for record in job.downloads.read(address, read_spml, MAX_SPML_BYTES)
        ]
    return dictionary_signs(records, Defaults(None, None, CREDIT), job.on_skip)
