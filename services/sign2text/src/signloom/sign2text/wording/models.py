"""The translation models installed for a language pair. Each one's sentence is checked before it is used."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np

from signloom.shared.contracts.recognition import Method, SeenSign
from signloom.shared.core.errors import InvalidInputError, NotInstalledError, TooLargeError
from signloom.shared.core.extras import require_extra
from signloom.shared.languages import codes
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.shared.spoken.folding import fold
from signloom.shared.transformer.gloss_model import installed as gloss_models
from signloom.shared.transformer.recipe import MAX_POSITIONS
from signloom.shared.transformer.stored import MODEL_FILE, StoredModel
from signloom.sign2text.observation import Observation
from signloom.sign2text.wording.sentences import Refusal, WrittenSentence, by_sentence
from signloom.sign2text.wording.sources import POSE_FRAMES, Input, gloss_source, model_folder, pose_source
from signloom.sign2text.wording.support import Signed, Support
from signloom.sign2text.wording.words import keywords

if TYPE_CHECKING:
    from signloom.sign2text.wording.trained import TrainedModel

_HEADROOM = 1.3  # times the longest input seen in training
_MOST_GLOSSES = 20  # in one sentence for the gloss model
_APPROACH = 5  # frames with the hands up, before and after a sentence's signs
_HAS_GAPS = "some signs were not recognised, and it would guess at them"


class Models:
    def __init__(self, lexicon: Lexicon, spoken: str | None) -> None:
        """Without `spoken`, there are none."""
        self._lexicon, self._spoken = lexicon, spoken if spoken in codes("spoken") else ""
        folders = {kind: model_folder(kind, lexicon.signed, self._spoken) for kind in get_args(Input)}
        self._folders = {kind: folder for kind, folder in folders.items() if (folder / MODEL_FILE).is_file()}
        self._has_gloss_model = bool(self._spoken) and gloss_models.is_installed(self._spoken, lexicon.signed)
        self.installed = bool(self._folders) or self._has_gloss_model

    def from_signing(
        self, observation: Observation, signs: list[SeenSign]
    ) -> Iterator[WrittenSentence | Refusal]:
        """Each model's outcome in turn, the one that sees most first."""
        if "poses" in self._folders:
            longest_ms = (_longest(self._trained("poses")) * POSE_FRAMES - 2 * _APPROACH) * FRAME_MS
            yield by_sentence(
                "pose-model",
                signs,
                lambda part: part[-1].end_ms - part[0].start_ms <= longest_ms,
                partial(self._by_poses, observation, signs),
            )
        if "glosses" in self._folders:
            most = _longest(self._trained("glosses"))
            yield by_sentence("spotted-gloss-model", signs, lambda part: len(part) <= most, self._by_spotted)
        if self._has_gloss_model:
            yield by_sentence("gloss-model", signs, lambda part: len(part) <= _MOST_GLOSSES, self._by_glosses)

    def from_features(self, features: Array) -> WrittenSentence | Refusal:
        if "features" not in self._folders:
            message = "No model of features is installed for this language pair."
            raise NotInstalledError(
                "missing-model", f"{message} Run: signloom train sign2text --input features"
            )
        model = self._trained("features")
        if features.shape[1] != model.feature_size:
            message = f"The model reads {model.feature_size} numbers a frame, not {features.shape[1]}."
            raise InvalidInputError("invalid-features", message)
        if len(features) > _longest(model):
            message = f"The model reads one sentence of up to {_longest(model)} frames. Split the features."
            raise TooLargeError("too-long", message)
        return _translated("feature-model", model, features)

    def _by_poses(
        self, observation: Observation, every: list[SeenSign], signs: list[SeenSign]
    ) -> WrittenSentence | Refusal:
        # A sentence reaches halfway to its neighbours, so that it holds what the spotter overlooked too.
        first, last = every.index(signs[0]), every.index(signs[-1])
        start = (every[first - 1].end_ms + signs[0].start_ms) // (2 * FRAME_MS) if first else 0
        stop = (signs[-1].end_ms + every[last + 1].start_ms) // (2 * FRAME_MS) if every[last + 1 :] else None
        model, source = self._trained("poses"), pose_source(observation[start:stop])
        if len(source) > _longest(model):
            return Refusal(
                "pose-model", "the signing goes on longer than any sentence that it was trained on"
            )
        # It reads signs that the lexicon lacks, so only a negation that was seen can be held against it.
        support = self._support(signs)
        return _translated("pose-model", model, source, support, support.lost_negation)

    def _by_spotted(self, signs: list[SeenSign]) -> WrittenSentence | Refusal:
        model, source = self._trained("glosses"), gloss_source(signs)
        if not all(sign.gloss for sign in signs):
            return Refusal("spotted-gloss-model", _HAS_GAPS)
        if not set(source.split()) <= set(model.notes.glosses):
            return Refusal("spotted-gloss-model", "it was not trained on every one of these signs")
        support = self._support(signs, model.notes.glosses)
        return _translated("spotted-gloss-model", model, source, support, support.objection)

    def _by_glosses(self, signs: list[SeenSign]) -> WrittenSentence | Refusal:
        model = gloss_models.installed_model(self._spoken, self._lexicon.signed)
        glosses = [sign.gloss for sign in signs if sign.gloss]
        if len(glosses) < len(signs):
            return Refusal("gloss-model", _HAS_GAPS)
        if unknown := next((gloss for gloss in glosses if fold(gloss) not in model.notes.glosses), None):
            return Refusal("gloss-model", f"it was not trained on the sign {unknown}")
        support = self._support(signs, list(model.notes.glosses))
        candidates, ranking = model.candidates([" ".join(glosses)], "text")[0], model.notes.rankings["text"]
        if best := ranking.best([one for one in candidates if not support.objection(one.output)]):
            probability = float(np.exp(best.forward / (len(best.output.split()) + 1)))
            return WrittenSentence("gloss-model", best.output, support.unsupported(best.output), probability)
        best = ranking.best(candidates)
        return Refusal("gloss-model", (best and support.objection(best.output)) or "it wrote no sentence")

    def _support(self, signs: list[SeenSign], signable: Sequence[str] = ()) -> Support:
        signed = [
            Signed(sign.gloss or "", keywords(sign, self._lexicon, self._spoken), sign.headshake)
            for sign in signs
        ]
        return Support(signed, self._spoken, set(signable))

    def _trained(self, kind: Input) -> "TrainedModel":
        return _load(self._folders[kind], (self._folders[kind] / MODEL_FILE).stat().st_mtime_ns)


@lru_cache(maxsize=6)
def _load(folder: Path, _revision: int) -> "TrainedModel":
    require_extra("train", "torch", "safetensors", "sentencepiece", "ctranslate2")
    from signloom.sign2text.wording.trained import TrainedModel

    return TrainedModel(StoredModel.read(folder))


def _longest(model: "TrainedModel") -> int:
    return min(round(model.notes.longest_source * _HEADROOM), MAX_POSITIONS - 1)


def _translated(
    method: Method,
    model: "TrainedModel",
    source: str | Array,
    support: Support | None = None,
    objection: Callable[[str], str | None] = lambda _: None,
) -> WrittenSentence | Refusal:
    if model.notes.lowest_probability is None:
        return Refusal(method, "in validation, its sentences were too often unrelated to the signing")
    ((text, probability),) = model.translate([source])
    if not text or probability < model.notes.lowest_probability:
        return Refusal(method, "it was not sure of its sentence")
    if reason := objection(text):
        return Refusal(method, reason)
    return WrittenSentence(method, text, support.unsupported(text) if support else [], probability)
