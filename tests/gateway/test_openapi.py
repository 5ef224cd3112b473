"""The OpenAPI document against the servers: every route by example, then with generated requests."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from signloom.gateway.services import NAMES
from signloom.shared.core.extras import has_modules

SUBTITLES = b"1\n00:00:00,000 --> 00:00:01,000\nMerci.\n"
# Random strings are never a language or a colour, so the requests would all stop at the first check.
REAL_VALUES = {
    "signed": ["fsl", "sgg", "gss"],
    "spoken": ["fr", "de"],
    "source": ["en"],
    "target": ["en", "fr"],
    "glosser": ["lemma"],
    "size": [64, 128],
    **{part: ["teal"] for part in ("skin", "clothing", "hair", "background")},
}


def with_real_values(node):
    if node.get("in") == "query" and node["name"] in REAL_VALUES:
        node["schema"] = {"enum": REAL_VALUES[node["name"]]}
    if node.get("additionalProperties") is False and "properties" in node:  # a request's body
        for name in node["properties"].keys() & REAL_VALUES.keys():
            # A choice stays as it is: answers hold sentences too, with their `source` and `glosser`.
            schema = node["properties"][name]
            if not any("enum" in option for option in schema.get("anyOf", [schema])):
                node["properties"][name] = {"enum": REAL_VALUES[name]}
    return node


def test_every_public_route_answers_as_documented_through_seven_processes(separate_services):
    client = separate_services.client
    assert (
        len({separate_services.process.pid, *(s.process.pid for s in separate_services.services.values())})
        == 7
    )
    pose = client.post("/v1/gloss-to-pose", json={"signed": "fsl", "glosses": ["GARE"]}).content
    uploads = {
        "/v1/pose-to-video": pose,
        "/v1/sign-to-text": pose,
        "/v1/video-to-pose": client.post("/v1/pose-to-video?size=256", content=pose).content,
        "/v1/subtitles-to-pose": SUBTITLES,
        "/v1/subtitles-to-video": SUBTITLES,
    }
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        [(method, operation)] = operations.items()
        query = {one["name"]: one["example"] for one in operation.get("parameters", ()) if "example" in one}
        body = {}
        if path in uploads:
            body = {"content": uploads[path]}
        elif method == "post":
            body = {"json": operation["requestBody"]["content"]["application/json"]["example"]}
        if path == "/v1/text-to-text":  # the one pair that needs no model
            body["json"] |= {"target": "en"}
        documented = operation["responses"]["200"]["content"]
        for media_type in documented:
            if media_type in ("video/webm", "image/gif"):  # these are chosen by `format`
                continue
            if "video/mp4" in documented and media_type == "application/json":
                (query if method == "get" else body["json"])["timeline"] = True
            answer = client.request(method, path, params=query, headers={"Accept": media_type}, **body)
            if answer.status_code == 400 and not has_modules("mediapipe", "ctranslate2"):
                assert answer.json()["code"] == "missing-extra"
                continue
            if path.startswith("/v1/phrasebook/"):  # these servers have no key
                assert answer.status_code == 403
                continue
            assert answer.status_code == 200, (path, answer.text)
            assert answer.headers["content-type"].partition(";")[0] == media_type, path
    for name in NAMES:
        assert 'route="/v1/' in separate_services.services[name].client.get("/metrics").text, name


def test_generated_requests_meet_no_crash_and_no_answer_outside_the_schema(one_process, tmp_path):
    pytest.importorskip("schemathesis")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    document = json.loads(one_process.client.get("/openapi.json").text, object_hook=with_real_values)
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        "openapi.json",
        "--url",
        one_process.url,
    ]
    command += ["--checks", checks, "--phases", os.environ.get("FUZZ_PHASES", "fuzzing"), "--seed", "1"]
    command += ["--max-examples", os.environ.get("FUZZ_EXAMPLES", "5"), "--generation-database", "none"]
    command += ["--request-timeout", "120", "--suppress-health-check", "all", "--no-shrink"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
