"""One request, from landmarks or features to its answer."""

from signloom.shared.contracts.recognition import Evidence, Recognition, RecognitionOptions, SeenSign
from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.languages import require_spoken, spoken_around
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.shared.signs.motion.recording import Recording
from signloom.sign2text.observation import observe, shows_signer
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import vocabulary
from signloom.sign2text.wording.models import Models
from signloom.sign2text.wording.sentences import Refusal, WrittenSentence
from signloom.sign2text.wording.words import write_words

_OFTEN_LOST = 0.4  # share of the signing


class Recognizer:
    def __init__(self, options: RecognitionOptions) -> None:
        self._options = options
        self._lexicon = library().lexicon(options.signed)
        own = spoken_around(options.signed)
        offered = self._lexicon.spoken_languages
        self._spoken = options.spoken or (offered[0] if offered and own not in offered else own)
        if options.spoken:
            require_spoken(options.spoken)
        self._models = Models(self._lexicon, self._spoken if options.use_models else None)
        if self._spoken not in (*offered, own) and not self._models.installed:
            choices = ", ".join(filter(None, dict.fromkeys([own, *offered])))
            message = f"The {options.signed} lexicon has no words in {self._spoken}."
            raise InvalidInputError("unsupported-pair", f"{message} Use: {choices}." if choices else message)

    def require_signs(self) -> None:
        """Refuse a language with nothing to recognise, before any video is tracked."""
        known = vocabulary(self._lexicon)
        if not (self._lexicon.signs or known.model.labels or known.alphabet or self._models.installed):
            message = f"No {self._options.signed} signs are installed. Import some with: signloom lexicon add"
            raise NotInstalledError("missing-lexicon", message)

    def from_recording(self, recording: Recording) -> Recognition:
        observation = observe(recording)
        transcript = read_signs(observation, vocabulary(self._lexicon), self._options.threshold)
        answer = self._answer(transcript.signs, transcript.evidence, len(observation) * FRAME_MS)
        answer.candidates = transcript.candidates
        if transcript.starts_mid_sign:
            answer.notes.append("The recording starts in the middle of another sign, which was left out.")
        if not shows_signer(recording):
            answer.reason = "Nobody was found. Show the signer from the waist up, facing the camera."
        elif not transcript.signs:
            answer.reason = "Nobody was signing. Keep both hands in the picture."
        else:
            for outcome in self._models.from_signing(observation, transcript.signs):
                if self._take(answer, outcome):
                    return answer
            answer.text = write_words(transcript.signs, self._lexicon, self._spoken)
            if not answer.text:
                answer.reason = "Signing was seen, but no sign was recognised."
                if transcript.evidence.hands_lost > _OFTEN_LOST:
                    answer.reason += " The hands were often lost: try more light, or a steadier camera."
        return answer

    def from_features(self, features: Array) -> Recognition:
        answer = self._answer([], Evidence(), None)
        answer.method = "feature-model"
        if not self._take(answer, self._models.from_features(features)):
            answer.reason = answer.notes.pop()
        return answer

    def _answer(self, signs: list[SeenSign], evidence: Evidence, duration_ms: int | None) -> Recognition:
        return Recognition(
            text="",
            method="words",
            signed=self._options.signed,
            spoken=self._spoken,
            signs=signs,
            duration_ms=duration_ms,
            evidence=evidence,
        )

    @staticmethod
    def _take(answer: Recognition, outcome: WrittenSentence | Refusal) -> bool:
        if isinstance(outcome, Refusal):
            answer.notes.append(f"The {outcome.method.replace('-', ' ')} was not used: {outcome.reason}.")
            return False
        answer.text, answer.method = outcome.text, outcome.method
        answer.evidence.unsupported = outcome.unsupported
        answer.evidence.model_probability = round(outcome.probability, 3)
        return True
