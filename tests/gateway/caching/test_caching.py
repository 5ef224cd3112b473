import re
from dataclasses import replace

import pytest

from signloom.gateway.services import transport
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library.installed import library

POSE = "/spoken_text_to_signed_pose?text=gare&signed=fsl"
VIDEO = "/spoken_text_to_signed_video?text=merci&signed=fsl&size=64&style=skeleton"


def hits(client):
    return float(re.search(r"^signloom_cache_hits_total (.*)", client.get("/metrics").text, re.M)[1])


def test_a_repeat_is_served_from_the_cache_or_not_sent_at_all(client):
    first, before = client.get(POSE), hits(client)
    second = client.get(POSE)
    assert (second.content, hits(client)) == (first.content, before + 1)
    assert second.headers["signloom-coverage"] == first.headers["signloom-coverage"]
    assert second.headers["x-request-id"] != first.headers["x-request-id"]
    unchanged = client.get(POSE, headers={"If-None-Match": f'"other", {first.headers["etag"]}'})
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert client.get(POSE + "&speed=2").headers["etag"] != first.headers["etag"]


def test_a_new_lexicon_shows_in_the_very_next_answer(gateway):
    old = gateway.client.get(POSE)
    other = library().lexicon("fsl").by_gloss["chat"][0]
    entry = replace(other.entry, gloss="GARE", keywords={"fr": ("gare",)})
    write_pack(pack := gateway.home / "lexicons" / "ours.pack", [(entry, other.motion())])
    try:
        new = gateway.client.get(POSE, headers={"If-None-Match": old.headers["etag"]})
    finally:
        pack.unlink()
    assert new.status_code == 200
    assert (new.content != old.content, new.headers["etag"] != old.headers["etag"]) == (True, True)
    assert gateway.client.get(POSE).content == old.content


@pytest.mark.parametrize(
    ("service", "file"),
    [
        ("text2gloss", "glossary.csv"),
        ("text2gloss", "models/gloss/fr-fsl/model.safetensors"),
        ("text2text", "models/fudge/fr.json"),
        ("pose2video", "models/pix2pix/model"),
        ("qe", "models/qe/svr.json"),
    ],
)
def test_a_revision_follows_what_the_service_reads(home, configure, service, file):
    configure(glossary=home / "glossary.csv")
    (home / file).parent.mkdir(parents=True, exist_ok=True)
    seen, unrelated = {transport(service).revision()}, transport("gloss2pose").revision()
    for content in ("old", "newer"):
        (home / file).write_text(content)
        seen.add(transport(service).revision())
    assert (len(seen), transport("gloss2pose").revision()) == (3, unrelated)


def test_a_video_has_a_length_and_ranges_as_safari_needs(client):
    opening = client.get(VIDEO + "&ask=first", headers={"Range": "bytes=0-1"})
    client.get(VIDEO)  # the first time, it streams
    whole = client.get(VIDEO)
    video, size = whole.content, len(whole.content)
    assert (whole.headers["content-length"], whole.headers["accept-ranges"]) == (str(size), "bytes")
    assert (opening.status_code, opening.headers["content-range"]) == (206, f"bytes 0-1/{size}")
    for asked, part in {"5-9": video[5:10], "5-": video[5:], "-4": video[-4:], "9-999999": video[9:]}.items():
        assert client.get(VIDEO, headers={"Range": f"bytes={asked}"}).content == part
    for url in (VIDEO, VIDEO + "&uncached"):
        assert client.get(url, headers={"Range": f"bytes={size}-"}).status_code == 416
    assert client.get(VIDEO, headers={"Range": "bytes=0-1", "If-Range": '"old"'}).content == video


def test_a_long_video_streams_unless_a_range_is_asked_for(ask):
    long = VIDEO.replace("merci", "merci+maman+" * 10)
    streamed = ask("GET", long)
    part = ask("GET", long + "&again", headers={"Range": "bytes=0-1"})
    assert "content-length" not in streamed.headers
    assert part.headers["content-range"] == f"bytes 0-1/{len(streamed.content)}"
    assert ask("GET", long).content == streamed.content


def test_json_is_gzipped_and_poses_and_video_are_not(one_process):
    paths = ("/v1/languages", POSE, VIDEO)
    assert [one_process.client.get(path).headers.get("content-encoding") for path in paths] == [
        "gzip",
        None,
        None,
    ]
