"""The operation of qe."""

from signloom.qe.checks import checked
from signloom.qe.evidence import estimator as evidence
from signloom.qe.svr import estimator as svr
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.quality import ESTIMATE_QUALITY, Case, Quality

_ESTIMATORS = {"evidence": evidence.estimate, "svr": svr.estimate}


def estimate_quality(case: Case) -> Quality:
    return _ESTIMATORS[case.estimator](checked(case))


SERVICE = Service(
    "qe",
    ESTIMATE_QUALITY.bind(estimate_quality),
    data=lambda chosen: [
        chosen.qe_svr_model or chosen.models / "qe",
        chosen.qe_language_model,
        chosen.qe_vector_model,
    ],
)
