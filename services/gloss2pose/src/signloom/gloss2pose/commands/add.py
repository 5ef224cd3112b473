"""`signloom lexicon add`."""

from contextlib import ExitStack
from pathlib import Path

import click

from signloom.gloss2pose.catalogue.names import NAMES
from signloom.gloss2pose.importing.index import Defaults
from signloom.gloss2pose.importing.installing import default_name, guard_replacement, pack_path
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.pack import SUFFIX, write_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.spoken.text_files import printable

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("source")
@click.option("--signed", help="The sign language, such as fsl, unless the table gives it.")
@click.option("--spoken", help="The language of the labels.  [default: the one around the sign language]")
@click.option("--name", help="The lexicon's name.  [default: the folder's or file's]")
@click.option("--labels", type=_EXISTING, help="A CSV of labels for a folder.  [default: its labels.csv]")
@click.option("--source", "credited", help="Whom to credit, unless the table says.")
@click.option("--licence", "--license", help="The licence, unless the table says.")
@click.option("--url", help="Where the signs come from.")
@click.option("--replace", is_flag=True, help="Replace a lexicon of this name even if it holds other signs.")
@click.option(
    "--jobs", type=click.IntRange(1), help="Clips to work on at once.  [default: one for each core]"
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write this file instead."
)
@click.option("--accept-terms", is_flag=True, help="Accept the publisher's terms without being asked.")
@click.option("--videos", is_flag=True, help="Take dicta-sign's videos rather than its HamNoSys.")
@click.option("--keep-downloads", is_flag=True, help="Keep the publisher's files for another run.")
def add(
    source: str,
    signed: str | None,
    spoken: str | None,
    name: str | None,
    labels: Path | None,
    credited: str | None,
    licence: str | None,
    url: str | None,
    replace: bool,
    jobs: int | None,
    output: Path | None,
    accept_terms: bool,
    videos: bool,
    keep_downloads: bool,
) -> None:
    """Compile a lexicon from SOURCE.

    SOURCE is a folder of videos or .pose files, a CSV that lists them (such as index.csv), a CSV of
    glosses and HamNoSys, a folder of SiGML, an SPML file, a CSV of terms and SignWriting, or a dictionary
    to fetch from its publisher: dicta-sign, sign-wordnet, signdict, signpuddle or signsuisse. An
    interrupted run resumes.
    """
    # `lexicon --help` loads this file, also in the gloss2pose image, which has no video libraries.
    from tqdm import tqdm

    from signloom.gloss2pose.catalogue.fetching import chosen_languages, fetching, publisher
    from signloom.gloss2pose.importing.local import local_signs

    skipped = []

    def on_skip(what: str, reason: str) -> None:
        skipped.append(what)
        with tqdm.external_write_mode():
            click.echo(printable(f"Skipped {what}: {reason}"), err=True)

    if output and output.suffix != SUFFIX:
        raise InvalidInputError("invalid-output", f"The output's name must end in {SUFFIX}.")
    with ExitStack() as downloads:
        if source in NAMES:
            if spoken or labels or credited or url or licence:
                message = f"{source} brings its own labels and credits. For a folder, write ./{source}."
                raise InvalidInputError("invalid-option", message)
            chosen = chosen_languages(source, signed)
            name = name or (f"{source}-{chosen[0]}" if signed else source)
            target = output or pack_path(name)
            # A whole dictionary may hide our sample of it.
            replace = replace or (name.startswith(source) and not target.exists())
            _require_acceptance(publisher(source).TERMS, accept_terms)
            signs = downloads.enter_context(
                fetching(source, chosen, on_skip, jobs=jobs, videos=videos, keep=keep_downloads)
            )
        else:
            if not (path := Path(source)).exists():
                message = f"'{source}' is not a file, a folder or one of: {', '.join(NAMES)}."
                raise InvalidInputError("unknown-source", message)
            name = name or default_name(path)
            target = output or pack_path(name)
            credit = Credit(credited or name, licence or "not stated", url)
            signs = local_signs(path, Defaults(signed, spoken, credit), labels, on_skip, jobs)
        count = write_pack(target, signs if replace or output else guard_replacement(name, signs))
    library()  # notes the pack's languages, so that damage to it later stops only those
    click.echo(f"{output or name}: {count} compiled, {len(skipped)} skipped.")


def _require_acceptance(terms: str, accepted: bool) -> None:
    click.echo(f"{terms}\n", err=True)
    try:
        accepted = accepted or click.confirm("Do you accept these terms?", err=True)
    except click.Abort:  # there is nobody to ask
        click.echo(err=True)
    if not accepted:
        message = "The terms were not accepted, so nothing was fetched. In a script, pass --accept-terms."
        raise InvalidInputError("terms-not-accepted", message)
