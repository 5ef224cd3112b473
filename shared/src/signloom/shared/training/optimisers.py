"""The Muon optimiser, and one step of any."""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5
_ADAM_STEP_SIZE = 0.2  # root mean square of a typical Adam update, so that both share one learning rate


def descend(optimisers: Iterable[torch.optim.Optimizer], learning_rate: float) -> None:
    """Apply the gradients at this rate, and clear them."""
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = learning_rate
        optimiser.step()
        optimiser.zero_grad()


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised (Jordan et al. 2024). It needs far fewer epochs than Adam.

    torch has one, but it computes in bfloat16 even on CPUs that only emulate it, and one matrix at a time.
    """

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float, precision: torch.dtype) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        groups = [{"params": alike} for alike in by_shape.values()]
        super().__init__(groups, {"lr": 0.0, "weight_decay": weight_decay})
        self._precision = precision

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            directions = torch.stack([self._direction(matrix) for matrix in group["params"]])
            rate = group["lr"] * _ADAM_STEP_SIZE * max(directions.shape[1:]) ** 0.5
            for matrix, update in zip(group["params"], _orthogonalise(directions), strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update.float(), alpha=rate)

    def _direction(self, matrix: Tensor) -> Tensor:
        assert matrix.grad is not None
        state = self.state[matrix]
        if not state:
            state["momentum"] = torch.zeros_like(matrix)
        direction = matrix.grad.lerp(state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
        return direction.div_(direction.norm() + 1e-12).to(self._precision)


def _orthogonalise(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalise(matrices.mT.contiguous()).mT
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices
