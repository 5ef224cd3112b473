"""A corpus's lines as the Transformer's examples."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from signloom.shared.contracts.recognition import DEFAULT_THRESHOLD
from signloom.shared.core.progress import progress
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.transformer.batches import Example
from signloom.shared.transformer.recipe import MAX_POSITIONS
from signloom.sign2text.inputs.uploads import read_features
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import vocabulary
from signloom.sign2text.training.corpus import Line
from signloom.sign2text.training.footage import invalid_corpus, naming, observe_file
from signloom.sign2text.wording.sources import Input, gloss_source, pose_source
from signloom.sign2text.wording.trained import TAG


@dataclass(frozen=True)
class Preparation:
    kind: Input
    signed: str
    feature_rate: float | None
    say: Callable[[str], None]

    def examples(self, lines: Sequence[Line], padding: float = 0) -> list[Example]:
        """`padding` widens each line by that many seconds on both sides."""
        by_file = defaultdict(list)
        for line in lines:
            by_file[line.path].append(line)
        examples, left_out = [], defaultdict(list)
        for path, own in progress(by_file.items(), "Preparing", leave=False):
            for line, source in zip(own, self._sources(path, own, padding), strict=True):
                if not len(source):
                    left_out["no signing at their time"].append(line.where)
                elif not isinstance(source, str) and len(source) >= MAX_POSITIONS:
                    left_out[f"over {MAX_POSITIONS - 1} frames"].append(line.where)
                else:
                    examples.append(Example(source, line.text, TAG, line.where))
        for reason, places in left_out.items():
            self.say(f"Left out {len(places):,} sentences with {reason}, the first at {places[0]}.")
        return examples

    def _sources(self, path: Path, lines: Sequence[Line], padding: float) -> Iterator[str | Array]:
        if self.kind == "features":
            if not self.feature_rate and any(line.start or line.end is not None for line in lines):
                message = f"{path.name} is cut by times. Give its frames per second with --feature-rate."
                raise invalid_corpus(message)
            with path.open("rb") as file, naming(path.name):
                features = read_features(file)
            yield from (features[_frames(line, self.feature_rate or 1, padding)].copy() for line in lines)
            return
        observation = observe_file(path)
        for line in lines:
            part = observation[_frames(line, FPS, padding)]
            if not part.hands_up.any():
                yield ""
            elif self.kind == "poses":
                yield pose_source(part)
            else:
                known = vocabulary(library().lexicon(self.signed))
                yield gloss_source(read_signs(part, known, DEFAULT_THRESHOLD).signs)


def _frames(line: Line, rate: float, padding: float) -> slice:
    stop = None if line.end is None else max(round((line.end + padding) * rate), 0)
    return slice(max(round((line.start - padding) * rate), 0), stop)
