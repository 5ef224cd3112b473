"""The default glosser: the text's own order."""

from collections.abc import Iterator

from signloom.text2gloss.job import Glossed, GlossingJob


def gloss(job: GlossingJob) -> Iterator[Glossed]:
    for words in job.sentences:
        sentence = job.analyse(words)
        yield job.glossed(sentence, job.ladder.resolve(sentence), "lemma")
