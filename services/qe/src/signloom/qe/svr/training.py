"""Fitting the regressor, and measuring it on segments that it has not seen."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import pearsonr, spearmanr
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVR

from signloom.qe.inputs.text import Text
from signloom.qe.svr.features import NAMES, FeatureModels, compute
from signloom.qe.svr.model import GAMMA, Matrix, Regressor, Scaling, read_regressors, write_regressor
from signloom.qe.svr.rated_files import known_features
from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.progress import progress
from signloom.shared.core.settings import settings
from signloom.shared.languages import require_spoken
from signloom.shared.training.ratings import Rating, read_ratings

FOLDS = 5


def train(ratings_file: Path, direction: str, spoken: str, path: Path) -> dict[str, Any]:
    """Writes the model to `path`, with a plot and the report that it returns beside it."""
    require_spoken(spoken)
    ratings = read_ratings(ratings_file, spoken)
    if (segments := len({rating.segment for rating in ratings})) < FOLDS:
        message = f"{ratings_file.name} rates {segments} source segments; training needs {FOLDS}."
        raise InvalidInputError("invalid-ratings", message)
    path.parent.mkdir(parents=True, exist_ok=True)
    read_regressors(path)  # so that another kind of file is refused now, and not overwritten

    wanted, folder = NAMES[direction], ratings_file.parent
    models = FeatureModels(language=settings().qe_language_model, vector=settings().qe_vector_model)
    rows = [
        compute(wanted, Text(one.text, spoken), one.glosses, known_features(one, folder), models)
        for one in progress(ratings, "Features", delay=1, leave=False)
    ]
    present = {name: sum(name in row for row in rows) for name in wanted}
    names = [name for name, count in present.items() if count]
    predicted = held_out_scores(names, rows, ratings)
    report = {"format": 1, "segments": segments, "features": present, **correlations(ratings, predicted)}

    write_regressor(path, direction, fit(names, rows, [one.score for one in ratings], models))
    plot(ratings, predicted, path.with_name(f"{path.stem}.{direction}.png"))
    with replacing(path.with_name(f"{path.stem}.{direction}.report.json")) as file:
        file.write(json.dumps(report, indent=2, ensure_ascii=False).encode())
    return report


def fit(
    names: list[str], rows: list[dict[str, float]], scores: Sequence[float], models: FeatureModels
) -> Regressor:
    scaling = Scaling.of(names, rows)
    svr = SVR(kernel="rbf", C=100, gamma=GAMMA, epsilon=0.1).fit(scaling.apply(rows), scores)
    return Regressor(
        scaling=scaling,
        support_vectors=svr.support_vectors_.tolist(),
        coefficients=svr.dual_coef_[0].tolist(),
        intercept=svr.intercept_[0],
        models=models,
    )


def held_out_scores(names: list[str], rows: list[dict[str, float]], ratings: Sequence[Rating]) -> Matrix:
    """Each rating's prediction by a regressor that saw no translation of its source segment."""
    predicted = np.zeros(len(rows))
    for seen, unseen in GroupKFold(FOLDS).split(rows, groups=[rating.segment for rating in ratings]):
        regressor = fit(names, [rows[i] for i in seen], [ratings[i].score for i in seen], FeatureModels())
        predicted[unseen] = [regressor.predict(rows[i]) for i in unseen]
    return predicted


def correlations(ratings: Sequence[Rating], predicted: Matrix) -> dict[str, Any]:
    human, systems = np.array([r.score for r in ratings]), np.array([r.system for r in ratings])
    members = {str(system): systems == system for system in np.unique(systems)}
    return {
        "pooled": _correlation(human, predicted),
        "within_systems": {name: _correlation(human[own], predicted[own]) for name, own in members.items()},
    }


def plot(ratings: Sequence[Rating], predicted: Matrix, path: Path) -> None:
    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.subplots()
    for system in sorted({rating.system for rating in ratings}):
        own = [index for index, rating in enumerate(ratings) if rating.system == system]
        human = [ratings[index].score for index in own]
        axes.scatter(human, predicted[own], s=12, alpha=0.5, label=system.replace("$", r"\$"))
    axes.plot([0, 100], [0, 100], color="grey", linewidth=0.8)
    axes.set(xlabel="Human score", ylabel="Predicted score, held out")
    figure.legend(loc="outside right upper")
    with replacing(path) as file:
        figure.savefig(file, format="png", dpi=120)


def _correlation(human: Matrix, predicted: Matrix) -> dict[str, float | None]:
    """Undefined, and so null, where either side never varies."""
    defined = np.ptp(human) > 0 and np.ptp(predicted) > 1e-9
    return {
        "ratings": len(human),
        "mean_score": round(float(human.mean()), 1),
        "pearson": round(float(pearsonr(human, predicted)[0]), 3) if defined else None,
        "spearman": round(float(spearmanr(human, predicted)[0]), 3) if defined else None,
    }
