"""The operation of qe."""

from importlib import import_module

from signloom.qe.checks import checked
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.quality import ESTIMATE_QUALITY, Case, Quality


def estimate_quality(case: Case) -> Quality:
    quality: Quality = import_module(f"signloom.qe.{case.estimator}.estimator").estimate(checked(case))
    return quality


SERVICE = Service(
    "qe",
    ESTIMATE_QUALITY.bind(estimate_quality),
    data=lambda chosen: [
        chosen.qe_svr_model or chosen.models / "qe",
        chosen.qe_language_model,
        chosen.qe_vector_model,
    ],
)
