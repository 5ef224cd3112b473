"""A trained regressor. It is stored as JSON, and runs on NumPy alone."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from signloom.qe.svr.features import FeatureModels
from signloom.shared.contracts.operation import Message, Request
from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.checksums import BLANK, verified, with_checksum
from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.settings import settings

GAMMA = 0.1
# These span orders of magnitude, so the regressor sees their logarithms.
_SKEWED = ("ppl", "frames_per_token")

Matrix = NDArray[np.float64]


class Scaling(Request):
    names: list[str]
    means: list[float]
    spreads: list[float]

    @classmethod
    def of(cls, names: list[str], rows: list[dict[str, float]]) -> Self:
        columns = [column[~np.isnan(column)] for column in _table(names, rows).T]
        means = [column.mean() if len(column) else 0 for column in columns]
        spreads = [column.std() if len(set(column)) > 1 else 1 for column in columns]
        return cls(names=names, means=means, spreads=spreads)

    def apply(self, rows: list[dict[str, float]]) -> Matrix:
        """An absent feature takes its mean."""
        scaled: Matrix = np.nan_to_num((_table(self.names, rows) - self.means) / self.spreads)
        return scaled


class Regressor(Request):
    scaling: Scaling
    support_vectors: list[list[float]]
    coefficients: list[float]
    intercept: float
    models: FeatureModels  # those that its features were computed with

    @model_validator(mode="after")
    def _shapes_agree(self) -> Self:
        scaling = self.scaling
        widths = {len(scaling.names), *map(len, [scaling.means, scaling.spreads, *self.support_vectors])}
        if len(widths) > 1 or len(self.coefficients) != len(self.support_vectors):
            raise ValueError("its lists differ in length")
        return self

    @cached_property
    def _support(self) -> Matrix:
        return np.array(self.support_vectors).reshape(-1, len(self.scaling.names))

    def predict(self, features: dict[str, float]) -> float:
        distances = np.square(self._support - self.scaling.apply([features])).sum(1)
        return float(np.clip(np.exp(-GAMMA * distances) @ self.coefficients + self.intercept, 0, 100))


class Stored(Message):
    format: Literal[1]
    checksum: str = BLANK
    regressors: dict[str, Regressor]  # by direction


def default_path() -> Path:
    return settings().qe_svr_model or settings().models / "qe" / "svr.json"


def read_regressors(path: Path) -> dict[str, Regressor]:
    return _read(path, path.stat().st_mtime_ns) if path.is_file() else {}


def write_regressor(path: Path, direction: str, regressor: Regressor) -> None:
    """Keeps the file's regressor for the other direction."""
    stored = Stored(format=1, regressors=read_regressors(path) | {direction: regressor})
    with replacing(path) as file:
        file.write(with_checksum(stored.model_dump_json().encode()))


@lru_cache(maxsize=1)
def _read(path: Path, _changed: int) -> dict[str, Regressor]:
    try:
        return Stored.model_validate_json(verified(path.read_bytes())).regressors
    except ValueError:
        message = (
            f"{path.name} is damaged, or not a model of this version. Move it away and run: signloom train qe"
        )
        raise UnavailableError("damaged-model", message) from None


def _table(names: list[str], rows: list[dict[str, float]]) -> Matrix:
    table = np.array([[row.get(name, np.nan) for name in names] for row in rows], np.float64)
    skewed = [name in _SKEWED for name in names]
    table[:, skewed] = np.log1p(table[:, skewed])
    return table
