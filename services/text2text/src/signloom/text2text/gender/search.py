"""FUDGE: a beam search that adds lambda times the classifier's log-probability to each candidate."""

from dataclasses import dataclass
from heapq import nlargest

from signloom.shared.contracts.text import Gender
from signloom.text2text.gender.classifier import Classifier, log_unrelated
from signloom.text2text.gender.grammar import TextWord, rewrite
from signloom.text2text.models.engine import BEAM, Engine, Output
from signloom.text2text.models.pieces import END, text_of

TOP_CANDIDATES = 20


@dataclass(frozen=True)
class Fudge:
    engine: Engine
    classifier: Classifier
    weight: float  # lambda

    def among_inflections(self, prompt: list[str], text: str, gender: Gender) -> tuple[str, Output]:
        """Follows `text`. A step is a word about the speaker in the other gender, and its candidates are
        that word's forms: the model and the classifier choose among them, and nothing else can change."""
        steps = {
            word: odds for word, odds in self.classifier.about_speaker(text).items() if word.gender != gender
        }
        stops = [*(word.start for word in list(steps)[1:]), len(text)]
        beam: list[tuple[dict[TextWord, str], float]] = [({}, 0.0)]  # the changes so far, and their fit
        for (word, odds), stop in zip(steps.items(), stops, strict=True):
            candidates = [(changes, fit + log_unrelated(odds)) for changes, fit in beam]
            candidates += [
                (changes | {word: form}, fit) for changes, fit in beam for form in word.counterparts
            ]
            targets = [
                self.engine.pieces.of_target(rewrite(text[:stop], changes).rstrip())
                for changes, _ in candidates
            ]
            scores = [
                sum(each if stop == len(text) else each[:-1]) for each in self.engine.score(prompt, targets)
            ]
            values = [score + self.weight * fit for score, (_, fit) in zip(scores, candidates, strict=True)]
            best = nlargest(BEAM, range(len(values)), values.__getitem__)
            beam = [candidates[index] for index in best]
        return rewrite(text, beam[0][0]), Output(targets[best[0]], scores[best[0]])

    def among_any(self, prompt: list[str], gender: Gender) -> Output:
        """As published: a step is a word piece, and its candidates are the model's likeliest."""

        def value(output: Output) -> float:
            fit = self.classifier.log_probability(text_of(output.pieces), gender, complete=output.ended)
            return output.log_probability + self.weight * fit

        beam = [Output([], 0.0, ended=False)]
        finished: list[Output] = []
        for _ in range(self.engine.longest_target(prompt)):
            candidates = [
                Output(output.pieces + [piece] * (piece != END), output.log_probability + score, piece == END)
                for output in beam
                for piece, score in self.engine.next_pieces(prompt, output.pieces, TOP_CANDIDATES)
            ]
            ranked = sorted(candidates, key=value, reverse=True)
            finished += [output for output in ranked[:BEAM] if output.ended]
            beam = [output for output in ranked if not output.ended][:BEAM]
            if len(finished) >= BEAM or ranked[0].ended:
                break
        return max(finished or beam, key=lambda output: value(output) / output.tokens)
