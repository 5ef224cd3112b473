"""The glossers on PHOENIX-2014T: python benchmarks/phoenix.py HOME [--split dev]

HOME is a SIGNLOOM_HOME for the benchmark. A model is trained there with the default options, unless it holds
one. The corpus is read from SIGNLOOM_EVAL_DATA.
"""

import argparse
import os
import subprocess
from collections import Counter

from measuring import EVAL_DATA, SIGNLOOM, median_ms

from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.transformer.gloss_model.installed import is_installed
from signloom.text2gloss.nmt.corpus import read_corpus
from signloom.text2gloss.nmt.proposing import propose
from signloom.text2gloss.service import text_to_gloss


def corpus(split):
    return EVAL_DATA / "gloss" / f"phoenix2014t.{split}.csv"


def signloom(*arguments):
    subprocess.run([SIGNLOOM, *arguments, "--spoken", "de", "--signed", "gsg"], check=True)


def report_fallbacks(name, texts):
    requests = (TextRequest(text=text, spoken="de", signed="gsg", glosser="nmt") for text in texts)
    sentences = [sentence for request in requests for sentence in text_to_gloss(request).sentences]
    # A reason ends with the word that it names, if any.
    reasons = Counter((sentence.fallback or "kept").split(" '")[0] for sentence in sentences)
    print(f"\n{name}, {len(sentences):,} sentences")
    for reason, count in reasons.most_common():
        print(f"{count / len(sentences):7.1%}  {reason}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    os.environ["SIGNLOOM_HOME"] = options.home

    if not is_installed("de", "gsg"):
        signloom("train", "gloss", corpus("train"), "--validation", corpus("dev"))
    for direction in "text-to-gloss", "gloss-to-text":
        signloom("evaluate", corpus(options.split), "--direction", direction)

    texts = [pair.text for pair in read_corpus(corpus(options.split)).pairs]
    report_fallbacks(f"PHOENIX-2014T {options.split}", texts)
    report_fallbacks("NTREX news", (EVAL_DATA / "text" / "ntrex.de.txt").read_text("utf-8").splitlines())
    milliseconds = median_ms(lambda text: propose(text, "de", "gsg"), texts[:100])
    print(f"\nThe model takes {milliseconds:.1f} ms of CPU for the median sentence.")


if __name__ == "__main__":
    main()
