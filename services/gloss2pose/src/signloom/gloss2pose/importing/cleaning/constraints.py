"""The nearest thing to what a tracker saw that a body can do."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length, unit


def settle(points: Array, links: Array, lengths: Array, give: Array, rounds: int = 24) -> Array:
    """Move `points` (..., n, 3) as little as possible until each pair in `links` is its length apart.

    `give` (n, 3) says how readily each coordinate moves. A camera measures x and y far better than
    depth, so depth should give most.
    """
    incidence = np.zeros((len(links), points.shape[-2]))
    incidence[np.arange(len(links))[:, None], links] = (-1, 1)
    crowding = np.abs(incidence) @ (give * np.abs(incidence).sum(0)[:, None])
    for _ in range(rounds):
        vectors = incidence @ points
        direction = unit(vectors)
        # The floor keeps a link that lies in the picture's plane from being flung out of it.
        stiffness = (direction**2 * crowding).sum(-1) + 0.15 * crowding[:, 2]
        pull = 1.6 * (lengths - length(vectors)) / stiffness
        points = points + give * (incidence.T @ (direction * pull[..., None]))
    return points
