"""The default glosser: the text's own order."""

from collections.abc import Iterator

from signloom.text2gloss.job import Glossed, GlossingJob


def gloss(job: GlossingJob) -> Iterator[Glossed]:
    drafts = [job.grammar.draft(job.analyse(words)) for words in job.sentences]
    return (job.finished(draft, "lemma") for draft in drafts)
