"""`signloom train pix2pix`."""

import hashlib
from pathlib import Path
from tempfile import TemporaryFile

import click

from signloom.pose2video.styles.pix2pix.folder import model_folder, require_torch
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.progress import progress
from signloom.shared.signs.video_file import VIDEO_SUFFIXES

_POSITIVE = click.IntRange(min=1)


@click.command()
@click.argument("videos", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--consent", is_flag=True, help="The signer has agreed to a synthetic likeness of themselves.")
@click.option(
    "-o", "--output", type=click.Path(file_okay=False, path_type=Path), help="[default: the served folder]"
)
@click.option(
    "--size", type=click.IntRange(32, 1024), default=256, show_default=True, help="A multiple of 32."
)
@click.option(
    "--width", type=click.IntRange(4, 256), default=64, show_default=True, help="First layer's channels."
)
@click.option("--steps", type=_POSITIVE, default=50_000, show_default=True)
@click.option("--batch", type=click.IntRange(min=2), default=8, show_default=True, help="Frames in a step.")
@click.option(
    "--save-every", type=_POSITIVE, default=500, show_default=True, help="Steps between checkpoints."
)
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto", show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
def train_pix2pix(
    videos: tuple[Path, ...],
    consent: bool,
    output: Path | None,
    size: int,
    width: int,
    steps: int,
    batch: int,
    save_every: int,
    device: str,
    seed: int,
) -> None:
    """Learn the pix2pix style from VIDEOS (files or folders) of one signer.

    Poses come from a .pose file of the same name beside each video, or else from MediaPipe.
    Run the same command again to resume.
    """
    if not consent:
        message = (
            "The model can make this signer appear to say anything, and a licence to a video is not consent "
            "to that. Pass --consent once they have agreed."
        )
        raise InvalidInputError("no-consent", message)
    if size % 32:
        raise InvalidInputError("invalid-option", f"--size must be a multiple of 32, not {size}.")
    files = _video_files(videos)

    require_torch()  # which the modules below import

    from signloom.pose2video.styles.pix2pix.examples import Examples
    from signloom.pose2video.styles.pix2pix.training import Pix2PixRecipe, finished_steps, train
    from signloom.shared.training.devices import choose_device

    folder, processor = output or model_folder(), choose_device(device)
    listing = repr([(file.name, file.stat().st_size) for file in files]).encode()
    recipe = Pix2PixRecipe(hashlib.sha256(listing).hexdigest(), size, width, seed)
    done = finished_steps(folder, recipe)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=folder) as store:
        examples = Examples(size, store)
        for file in progress(files, "Reading videos"):
            try:
                examples.add(file)
            except InvalidInputError as error:
                click.echo(f"Skipped {file}: {error}", err=True)
        if not examples:
            raise InvalidInputError("no-signer", "None of the videos could be used.")
        losses = train(examples, folder, recipe, steps, batch, save_every, processor)
        with progress(losses, f"Training on {processor.type}", total=steps, initial=done) as bar:
            for loss in bar:
                bar.set_postfix_str(f"error {loss:.4f}", refresh=False)
    click.echo(f"Trained for {max(done, steps)} steps, from step {done}. The model is in {folder}.")
    if folder.resolve() != model_folder().resolve():
        click.echo("Set SIGNLOOM_PIX2PIX_MODEL to that folder to serve it.")


def _video_files(paths: tuple[Path, ...]) -> list[Path]:
    files = set()
    for path in paths:
        inside = [file for file in path.rglob("[!.]*") if file.suffix.lower() in VIDEO_SUFFIXES]
        files.update(inside if path.is_dir() else [path])
    if not files:
        raise InvalidInputError("no-videos", f"No video was found in {', '.join(map(str, paths))}.")
    return sorted(files)
