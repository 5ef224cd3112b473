"""The operation of qe."""

from signloom.qe.checks import checked
from signloom.qe.evidence import estimator as evidence
from signloom.qe.svr import estimator as svr
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.quality import ESTIMATE_QUALITY, Case, Quality
from signloom.shared.core.memory import reserved

_ESTIMATORS = {"evidence": evidence.estimate, "svr": svr.estimate}
_BYTES_PER_CHARACTER = 2000


def estimate_quality(case: Case) -> Quality:
    case = checked(case)
    with reserved(_BYTES_PER_CHARACTER * len((case.text or "") + (case.translation or ""))):
        return _ESTIMATORS[case.estimator](case)


SERVICE = Service(
    "qe",
    ESTIMATE_QUALITY.bind(estimate_quality),
    data=lambda chosen: [
        chosen.qe_svr_model or chosen.models / "qe",
        chosen.qe_language_model,
        chosen.qe_vector_model,
    ],
)
