"""The `signloom` command. Components add theirs through entry points, which load only when used."""

import os
import sys
from collections.abc import Mapping
from importlib.metadata import EntryPoint
from typing import Any

import click

from signloom.gateway.components import entry_points
from signloom.shared.core.errors import SignloomError

_GROUPS = {
    "keys": "Issue and revoke API keys.",
    "lexicon": "Import, inspect and export lexicons.",
    "models": "Manage translation models.",
    "phrasebook": "Keep sentences that a signer has approved.",
    "study": "Let signers rate translations.",
    "train": "Train models on your own data.",
}


class _LazyGroup(click.Group):
    def __init__(self, entries: Mapping[str, EntryPoint], **options: Any) -> None:
        super().__init__(**options)
        self._entries = entries

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({name.partition(".")[0] for name in self._entries})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._entries:
            command: click.Command = self._entries[cmd_name].load()
            command.name = cmd_name
            return command
        prefix = f"{cmd_name}."
        nested = {
            name.removeprefix(prefix): entry
            for name, entry in self._entries.items()
            if name.startswith(prefix)
        }
        return _LazyGroup(nested, name=cmd_name, help=_GROUPS.get(cmd_name)) if nested else None


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are tiny: BLAS threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A plugin would see users' text, and looking for one reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    sys.exit(_run(arguments))


def _run(arguments: list[str] | None) -> int:
    purpose = "Sign language translation: text to glosses, poses and video."
    group = _LazyGroup(entry_points("commands"), help=purpose)
    click.version_option(package_name="signloom")(group)
    try:
        return group.main(arguments, "signloom", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return _failed(error.format_message(), error.exit_code)
    except click.Abort:
        return _failed("Interrupted.", 130)
    except SignloomError as error:
        return _failed(error.message, 1)
    except OSError as error:
        return _failed(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)


def _failed(message: str, status: int) -> int:
    click.echo(f"signloom: {' '.join(message.split())}", err=True)
    return status
