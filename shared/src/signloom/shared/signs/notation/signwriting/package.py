"""The data of the `signwriting` package, which the container images lack."""

from importlib.util import find_spec
from pathlib import Path


def package_file(name: str) -> Path | None:
    """None where it is absent. The package is not imported, which is slow."""
    package = find_spec("signwriting")
    path = Path(package.origin).parent / name if package and package.origin else None
    return path if path and path.is_file() else None
