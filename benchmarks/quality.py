"""Quality estimation: damaged translations, real recognition, human ratings and speed.

    python benchmarks/quality.py [damage] [recognition] [mlqe] [svr] [speed]

`--part dev` measures damage and recognition on the data that settings were chosen on.
"""

import argparse
import json
import re

import numpy as np
from measuring import EVAL_DATA, median_ms
from quality_damage import damage_recognition, damage_signing, damage_translations, own_signing
from quality_data import (
    LANGUAGE_MODEL,
    TATOEBA_HELD_OUT,
    TATOEBA_LEARNED,
    VECTOR_MODEL,
    mlqe,
    ntrex,
    phoenix,
    similarities,
    tatoeba,
)
from recognition_data import lsf_clips, lsf_lexicon, sentence, sentences, without
from reference import WORK

from signloom.gateway import pipelines, quality
from signloom.gateway.messages import TextToPose
from signloom.qe.commands import train_qe
from signloom.qe.evidence import text_to_text
from signloom.qe.inputs.models import perplexity
from signloom.qe.inputs.text import Text, lemma
from signloom.shared.contracts.quality import Case
from signloom.shared.contracts.recognition import Recognition
from signloom.shared.core.settings import settings

SVR_SEGMENTS = 100  # of 496, for perplexity, which is slow


def damage_tallies(part):
    random, dev = np.random.default_rng(8), part == "dev"
    everyday = tatoeba()[TATOEBA_LEARNED if dev else TATOEBA_HELD_OUT]
    # Numbers are rare, so more sentences that have one are added.
    everyday = everyday[:500] + [pair for pair in everyday[500:6000] if re.search(r"\d", pair[1])]
    lines = slice(0, 250) if dev else slice(500, 1000)
    french = list(own_signing([pair[1] for pair in everyday], "fr", "fsl"))
    german = list(own_signing(ntrex("de")[lines][:250], "de", "sgg"))
    yield "French (Tatoeba) to LSF", damage_signing(french, "fr", "fsl", random)
    yield "German (NTREX) to DSGS", damage_signing(german, "de", "sgg", random)
    yield "German to DGS, people's glosses (PHOENIX)", damage_signing(phoenix(part), "de", "gsg", random)
    yield "LSF to French", damage_recognition(french, "fr", "fsl", random)
    yield "DSGS to German", damage_recognition(german, "de", "sgg", random)
    yield "DGS to German, people's glosses (PHOENIX)", damage_recognition(phoenix(part), "de", "gsg", random)
    yield "English to French (Tatoeba)", damage_translations(everyday, "en", "fr", random)
    for target in ("de", "it", "nl", "el"):
        pairs = list(zip(ntrex("en")[lines], ntrex(target)[lines], strict=True))
        yield f"English to {target} (NTREX)", damage_translations(pairs, "en", target, random)


def measure_damage(part):
    print("How often the original scores strictly higher:")
    for name, tally in damage_tallies(part):
        print(f"{name}\n{tally}")


def recognitions(part):
    """Sentences of real clips with their true glosses. Half have one sign that the lexicon lacks."""
    stored = WORK / f"recognitions-{part}.json"
    if not stored.exists():
        from signloom.sign2text.observation import observe
        from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
        from signloom.sign2text.spotting.transcript import read_signs
        from signloom.sign2text.spotting.vocabulary import SignVocabulary
        from signloom.sign2text.wording.words import write_words

        clips = [clip for clip in lsf_clips() if clip.part == ("calibration" if part == "dev" else "test")]
        whole, random, rows = (
            SignVocabulary(lsf_lexicon(), SpotterModel.read(SHIPPED)),
            np.random.default_rng(8),
            [],
        )
        for fluent in (False, True, False, True):
            for group in sentences(clips, random):
                frames = observe(sentence(group, random, fluent=fluent)[0])
                for known in (whole, without([random.choice(group)], whole.model)):
                    for threshold in (0.5, 0):
                        read = read_signs(frames, known, threshold)
                        text = write_words(read.signs, lsf_lexicon(), "fr")
                        answer = Recognition(
                            text=text, method="words", signed="fsl", spoken="fr", duration_ms=None,
                            signs=read.signs, evidence=read.evidence,
                        )  # fmt: skip
                        rows.append([threshold, [clip.gloss for clip in group], answer.model_dump()])
        stored.write_text(json.dumps(rows))
    return [
        (threshold, truth, Recognition(**answer))
        for threshold, truth, answer in json.loads(stored.read_text())
    ]


def measure_recognition(part):
    from sklearn.metrics import roc_auc_score

    rows = []
    for threshold, truth, answer in recognitions(part):
        fields = {name: getattr(answer, name) for name in ("text", "spoken", "signs", "evidence")}
        right = [sign.gloss for sign in answer.signs if sign.gloss] == truth
        gap = not all(sign.gloss for sign in answer.signs)
        rows.append((threshold, gap, right, quality.estimate("signed-to-spoken", 0, **fields).score))
    threshold, gap, right, scores = np.array(rows).T
    for name, chosen in (
        ("default threshold", threshold > 0),
        ("default threshold, results that show no gap", (threshold > 0) & (gap == 0)),
        ("threshold 0, which guesses every sign", threshold == 0),
    ):
        good, bad = scores[chosen & (right == 1)], scores[chosen & (right == 0)]
        print(
            f"{name}: AUC {roc_auc_score(right[chosen], scores[chosen]):.3f}; {len(good)} right, median "
            f"{np.median(good):.0f}; {len(bad)} wrong, median {np.median(bad):.0f}"
        )


def measure_mlqe(part):
    from unittest.mock import patch

    from scipy.stats import pearsonr, spearmanr

    rated, similar = (
        (mlqe("train")[:1500], similarities("train", 1500))
        if part == "dev"
        else (mlqe("dev"), similarities("dev", 1000))
    )

    def scores(with_probability):
        pair = {"direction": "text-to-text", "source": "en", "target": "de"}
        return [
            text_to_text.judge(
                Case(
                    **pair,
                    text=row.text,
                    translation=row.translation,
                    mean_log_probability=row.log_probability if with_probability else None,
                )
            ).score
            for row in rated
        ]

    predictions = {
        "the model's log probability alone": [row.log_probability for row in rated],
        "evidence": scores(True),
        "evidence, without the log probability": scores(False),
    }
    # The vector model's stored answers stand in for running it again.
    stored = [np.array([[1, 0], [value, 0]]) for value in similar]
    with (
        patch.object(text_to_text, "vectors", side_effect=stored),
        patch.object(
            text_to_text, "settings", lambda: settings().model_copy(update={"qe_vector_model": VECTOR_MODEL})
        ),
    ):
        predictions["evidence, with the vector model"] = scores(True)
    human, standard = [row.score for row in rated], [row.z_score for row in rated]
    for name, values in predictions.items():
        print(
            f"{name}: Pearson {pearsonr(values, standard)[0]:.3f} with z-scores, "
            f"{pearsonr(values, human)[0]:.3f} with raw scores; Spearman {spearmanr(values, standard)[0]:.3f}"
        )


def measure_svr():
    ratings = EVAL_DATA / "quality" / "wmt-slt23.jsonl"
    rows = [json.loads(line) for line in ratings.read_text("utf-8").splitlines()]
    sample = WORK / f"wmt-slt23-{SVR_SEGMENTS}.jsonl"
    if not sample.exists():
        segments = sorted({str(row["id"]) for row in rows})
        chosen = set(np.random.default_rng(8).choice(segments, SVR_SEGMENTS, replace=False))
        lines = [
            json.dumps(row | {"features": {"ppl": perplexity(LANGUAGE_MODEL, row["text"])}})
            for row in rows
            if str(row["id"]) in chosen
        ]
        sample.write_text("\n".join(lines))
    # The data has no glosses. The reference's lemmas stand in for those of a perfect recogniser.
    oracle = WORK / "wmt-slt23-oracle.jsonl"
    for row in rows:
        row["emsl"] = [lemma(token.text, "de").upper() for token in Text(row["reference"], "de").content]
    oracle.write_text("\n".join(map(json.dumps, rows)))
    for name, path in (("all", ratings), ("sample", sample), ("oracle", oracle)):
        (model := WORK / f"svr-{name}.json").unlink(missing_ok=True)
        train_qe.main([str(path), "-o", str(model)], standalone_mode=False)


def measure_speed():
    everyday, news = [pair[1] for pair in tatoeba()[-300:]], ntrex("fr")[-100:]
    for name, texts in (
        ("everyday", everyday),
        ("news", news),
        ("ten news lines", [" ".join(news[i : i + 10]) for i in range(0, 100, 10)]),
    ):
        requests = [TextToPose(text=text, signed="fsl") for text in texts]
        whole = median_ms(pipelines.text_to_pose, requests)
        made = [pipelines.plan_text(request, settings().max_pose_seconds) for request in requests]
        scoring = median_ms(lambda one: quality.signing_quality(one.report.glossed, one.plan, None), made)
        words = np.median([len(text.split()) for text in texts])
        print(f"{name}, {words:.0f} words: scoring takes {scoring:.2f} ms of text-to-pose's {whole:.2f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--part", choices=["test", "dev"], default="test")
    arguments = parser.parse_args()
    measures = {
        "damage": lambda: measure_damage(arguments.part),
        "recognition": lambda: measure_recognition(arguments.part),
        "mlqe": lambda: measure_mlqe(arguments.part),
        "svr": measure_svr,
        "speed": measure_speed,
    }
    for name in arguments.names or measures:
        measures[name]()


if __name__ == "__main__":
    main()
