"""Scoring with a trained regressor."""

from signloom.qe.inputs.signing import frames_of, shown_signs, smoothness_of
from signloom.qe.inputs.text import Text
from signloom.qe.svr.features import NAMES, compute
from signloom.qe.svr.model import default_path, read_regressors
from signloom.shared.contracts.quality import Case, Quality, Reason
from signloom.shared.core.errors import InvalidInputError, NotInstalledError


def estimate(case: Case) -> Quality:
    if case.direction not in NAMES:
        raise InvalidInputError("invalid-request", "svr does not score text-to-text. Use evidence.")
    regressor = read_regressors(default_path()).get(case.direction)
    if regressor is None:
        message = f"No svr model is trained. Run: signloom train qe RATINGS --direction {case.direction}"
        raise NotInstalledError("missing-model", message)
    signs, frames = shown_signs(case), frames_of(case, smoothness_of(case))
    wanted, models = regressor.scaling.names, regressor.models
    features = compute(
        wanted,
        Text(case.text or "", case.spoken),
        None if signs is None else [sign.gloss for sign in signs],
        {"frames": frames} if frames else {},
        models,
    )
    used = {"ppl": models.language, "f1_overlap_cosine": models.vector}
    return Quality(
        score=round(regressor.predict(features), 1),
        estimator="svr",
        calibrated=True,
        reasons=[
            Reason(code="feature-absent", message=f"{name} could not be computed, so its mean was used.")
            for name in wanted
            if name not in features
        ],
        features={name: round(value, 3) for name, value in features.items()},
        models=[model for name, model in used.items() if model and name in features],
    )
