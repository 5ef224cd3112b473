"""A pack as `index.csv` and `.pose` files, which both Signloom and the reference system read."""

import csv
import io
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

from signloom.gloss2pose.importing.index import COMPILED_VERSION, INDEX_NAME, NOTE_SEPARATOR
from signloom.gloss2pose.importing.labels import slug
from signloom.shared.core.atomic_files import temporary_path
from signloom.shared.core.checksums import LIST_NAME, changed_files, list_checksums
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import escape_cell


def export_pack(pack: Pack, folder: Path) -> None:
    """Write a new folder, whole or not at all."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InvalidInputError("folder-in-use", f"{folder} is not an empty folder. Name a new one.")
    parent = folder.absolute().parent
    parent.mkdir(parents=True, exist_ok=True)
    with temporary_path(parent, Path.mkdir) as temporary:
        (temporary / "poses").mkdir()
        rows: list[dict[str, object]] = []
        digits = len(str(len(pack.entries)))
        for position, entry in enumerate(pack.entries):
            # The number keeps names apart on file systems that ignore case and accents.
            path = f"poses/{position + 1:0{digits}}-{slug(entry.id)}.pose"
            motion = pack.motion(position)
            (temporary / path).write_bytes(write_pose(motion))
            rows += _rows(entry, path, len(motion))
        table = io.StringIO()
        writer = csv.DictWriter(table, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        (temporary / INDEX_NAME).write_bytes(table.getvalue().encode())
        list_checksums(temporary, [temporary / INDEX_NAME, *(temporary / "poses").iterdir()])
        folder.mkdir(exist_ok=True)
        for name in ("poses", LIST_NAME, INDEX_NAME):
            shutil.move(temporary / name, folder / name)


def check_export(table: Path) -> None:
    """Refuse an export whose poses have changed. Its table may be edited, so a change there is named."""
    folder = table.parent
    if changed := changed_files(folder, folder.glob("poses/*")):
        message = (
            f"{folder / changed[0]} is damaged: it has changed since it was exported. Copy it again or, "
            f"if the change is your own, delete {LIST_NAME}."
        )
        raise InvalidInputError("damaged-export", message)
    if changed_files(folder, [table]):
        message = "%s has changed since it was exported. If nobody edited it, it is damaged: copy it again."
        logging.getLogger("signloom").warning(message, table)


def _rows(entry: Entry, path: str, frames: int) -> Iterator[dict[str, object]]:
    """One row for each keyword, since the reference system looks up a whole `words` cell."""
    keywords = [(spoken, word) for spoken, words in entry.keywords.items() for word in words]
    for spoken, word in keywords or [("und", "")]:
        row = {
            "path": path,
            "spoken_language": spoken,
            "signed_language": entry.signed,
            "start": 0,
            "end": frames * FRAME_MS,
            "words": word,
            "glosses": entry.gloss,
            "priority": entry.word_priorities.get(lookup_key(word), entry.priority),
            "segment_start": entry.lead_frames * FRAME_MS,
            "segment_end": (frames - entry.tail_frames) * FRAME_MS,
            "id": entry.id,
            "sense": entry.sense,
            "part_of_speech": entry.part_of_speech,
            "variant": entry.variant,
            "source": entry.credit.source,
            "licence": entry.credit.licence,
            "url": entry.credit.url,
            "via": entry.via,
            "hamnosys": entry.hamnosys,
            "signwriting": entry.signwriting,
            "quality": entry.quality,
            "notes": NOTE_SEPARATOR.join(entry.notes),
            "compiled": COMPILED_VERSION,
        }
        yield {name: escape_cell(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
