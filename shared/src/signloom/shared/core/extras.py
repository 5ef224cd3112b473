"""Optional dependencies."""

from importlib.util import find_spec

from signloom.shared.core.errors import NotInstalledError


def has_modules(*modules: str) -> bool:
    return all(find_spec(module) for module in modules)


def require_extra(extra: str, *modules: str) -> None:
    """Name the command that installs `extra` unless its `modules` can be imported."""
    if not has_modules(*modules):
        raise NotInstalledError(
            "missing-extra",
            f"This needs the '{extra}' extra. In a Signloom checkout, run: "
            f'pip install -c constraints.txt ".[{extra}]" (or scripts/setup {extra} if you use scripts/run)',
        )
