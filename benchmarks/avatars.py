"""The bytes of a .vrma as the gateway sends it, against the same .pose: python benchmarks/avatars.py"""

import numpy as np
from fastapi.testclient import TestClient
from measuring import EVAL_DATA

from signloom.gateway.app import app
from signloom.shared.signs.library.installed import library

TRIES = 5


def times_smaller(client, path, request):
    pose, vrma = (
        client.post(path, json=request, headers={"Accept": accept}).raise_for_status()
        for accept in ("application/pose", "model/vrma")
    )
    return len(pose.content) / int(vrma.headers["content-length"])


def main(client):
    random = np.random.default_rng(1)
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    english, french = zip(*(line.split("\t")[:2] for line in lines), strict=True)
    recorded = sorted(
        {sign.entry.gloss for sign in library().lexicon("fsl").signs if sign.entry.via == "recording"}
    )

    def show(name, path, requests):
        low, middle, high = np.percentile(
            [times_smaller(client, path, each) for each in requests], (0, 50, 100)
        )
        print(f"{name:24}{middle:5.1f} times smaller ({low:.1f} to {high:.1f})", flush=True)

    for count in (1, 3, 10):
        for signed, sentences in (("ase", english), ("fsl", french)):
            texts = (
                " ".join(sentences[n] for n in random.integers(len(lines), size=count)) for _ in range(TRIES)
            )
            show(
                f"{signed}, {count} sentences",
                "/v1/text-to-pose",
                ({"text": text, "signed": signed} for text in texts),
            )
    for count in (6, 20, 60):
        lists = (random.choice(recorded, count).tolist() for _ in range(TRIES))
        show(
            f"{count} recordings", "/v1/gloss-to-pose", ({"glosses": each, "signed": "fsl"} for each in lists)
        )


if __name__ == "__main__":
    main(TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1)))
