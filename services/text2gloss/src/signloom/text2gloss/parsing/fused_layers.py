"""The layers in which a spaCy model spends most, rewritten for prediction alone.

On a matrix as small as a sentence's, thinc's preparations for training cost as much as the arithmetic.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model, NumpyOps

_Matrix = NDArray[np.float32]
_Layer = Model[Any, Any]
_VARIANCE_FLOOR = 1e-8  # thinc's
_OPERATIONS = NumpyOps(use_blis=False)  # NumPy's product is quicker here than thinc's own


def speed_up(model: _Layer) -> None:
    """Its results stay the same but for rounding, and it can no longer be trained."""
    for layer in list(model.walk()):
        if layer.name == "maxout>>layernorm>>dropout":
            model.replace_node(layer, _normalised_maxout(*layer.layers[0].layers))
        elif {column.name for column in layer.layers} == {"ints-getitem>>hashembed"}:
            model.replace_node(layer, _embeddings([column.layers[1] for column in layer.layers]))
    for layer in model.walk():
        layer.ops = _OPERATIONS


def _normalised_maxout(maxout: _Layer, norm: _Layer) -> _Layer:
    width, pieces, inputs = (maxout.get_dim(name) for name in ("nO", "nP", "nI"))
    # By piece, and with a column for each word, so that every step runs over whole rows.
    weights = np.asarray(maxout.get_param("W")).transpose(1, 0, 2).reshape(-1, inputs)
    bias = np.asarray(maxout.get_param("b")).T.reshape(-1, 1)
    gain, shift = (np.asarray(norm.get_param(name)) for name in ("G", "b"))
    average = np.full(width, 1 / width, np.float32)

    def forward(_: _Layer, words: _Matrix, is_train: bool) -> tuple[_Matrix, None]:
        best = (weights @ words.T + bias).reshape(pieces, width, -1).max(0)
        best -= average @ best
        best /= np.sqrt(average @ (best * best) + _VARIANCE_FLOOR)
        return np.multiply(best.T, gain, order="C") + shift, None

    return Model("normalised-maxout", forward, dims={"nO": width, "nI": inputs})


def _embeddings(layers: list[_Layer]) -> _Layer:
    """Side by side, those of a word's form, prefix, suffix and so on."""
    tables = [
        (layer.attrs["column"], layer.attrs["seed"], np.asarray(layer.get_param("E"))) for layer in layers
    ]

    def forward(_: _Layer, words: NDArray[np.uint64], is_train: bool) -> tuple[_Matrix, None]:
        features = np.ascontiguousarray(words.T, np.uint64)
        vectors = [
            _OPERATIONS.gather_add(table, _OPERATIONS.hash(features[column], seed) % len(table))
            for column, seed, table in tables
        ]
        return np.concatenate(vectors, axis=1), None

    return Model("embeddings", forward)
