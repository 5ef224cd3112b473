import csv
import re
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import av
import pytest
import yaml
from PIL import Image

from signloom.gateway import pipelines
from signloom.gateway.cli import _run
from signloom.gateway.gloss_files import write_gloss_file
from signloom.shared.contracts.signing import TimedSign


@pytest.fixture
def batch(tmp_path):
    """Runs a batch on `table`. Returns the exit status and the manifest by id."""

    def run(table, *options, name="rows.csv", encoding="utf-8", manifest="manifest.csv"):
        (tmp_path / name).write_text(table, encoding)
        fixed = ["-o", tmp_path / "out", "--signed", "fsl", "--jobs", "1", "--format", "pose"]
        status = _run(["batch", *map(str, [tmp_path / name, *fixed, *options])])
        with (tmp_path / "out" / manifest).open(encoding="utf-8-sig") as file:
            return status, {row["id"]: row for row in csv.DictReader(file)}

    return run


def statuses(manifest):
    return [row["status"] for row in manifest.values()]


def test_rows_become_files_with_their_credits_on_two_cores(batch, tmp_path):
    table = "id,text,format,size\nhello,Bonjour.,mp4,64\nw,Merci.,WebM,64\ng,Merci.,gif,64\ns,Merci.,sigml,"
    status, manifest = batch(table, "--jobs", "2", "--gloss-file", "vtt")
    assert (status, statuses(manifest)) == (0, ["written"] * 4)
    row, out = manifest["hello"], tmp_path / "out"
    assert (row["coverage"], row["source"]) == ("signed=1, spelled=0, missing=0", "machine")
    assert "Laura Jauvert (CC BY 3.0" in row["credits"]
    with av.open(out / "hello.mp4") as video:
        assert video.metadata["comment"] == row["credits"]
        assert video.duration // 1000 == int(row["duration_ms"])
    with av.open(out / "w.webm") as video:
        assert video.metadata["COMMENT"] == manifest["w"]["credits"]
    with Image.open(out / "g.gif") as gif:
        assert gif.info["comment"].decode() == manifest["g"]["credits"]
    assert re.fullmatch(
        r"WEBVTT\n\n00:00:0[\d.]+ --> 00:00:0[\d.]+\nBONJOUR\n", (out / "hello.vtt").read_text()
    )


def test_only_what_would_change_is_made_again(batch, tmp_path):
    table = "id,text\na,Bonjour.\nb,Merci.\nc,La villa.\nd,Maman."
    batch(table)
    assert statuses(batch(table)[1]) == ["unchanged"] * 4
    (tmp_path / "terms.csv").write_text("words,glosses\nvilla,MAISON")
    (tmp_path / "out" / "d.pose").write_bytes(b"cut")
    _, manifest = batch(table.replace("Merci", "Papa"), "--glossary", tmp_path / "terms.csv")
    assert statuses(manifest) == ["unchanged", "written", "written", "written"]
    assert statuses(batch(table, "--speed", "2")[1]) == ["written"] * 4


def test_a_bad_row_is_named_and_the_rest_go_on(batch, tmp_path, capsys):
    batch("id,text\nchanged,Merci.")
    ids = ["../escape", "/tmp/escape", "a/b", "a\\b", ".hidden", "NUL", "Twin", "twin", "=1+1"]
    rows = [f"{name},Bonjour.," for name in ids] + ["changed,,", "fast,Bonjour.,9", "good,=Bonjour.,"]
    status, manifest = batch("\n".join(["id,text,speed", *rows]))
    assert (status, statuses(manifest)) == (1, ["failed"] * 11 + ["written"])
    assert "rows.csv line 12, id 'fast': speed" in capsys.readouterr().err
    assert manifest["good"]["text"] == "'=Bonjour."
    assert [path.name for path in tmp_path.rglob("*.pose")] == ["good.pose"]


def test_a_refused_row_leaves_no_earlier_file_to_publish(batch, tmp_path):
    batch("id,text\na,Merci.")
    assert statuses(batch("id,text\na,Merci.", "--approved-only")[1]) == ["failed"]
    assert not (tmp_path / "out" / "a.pose").exists()


def test_a_row_is_glossed_once(batch, monkeypatch):
    monkeypatch.setattr(pipelines, "gloss", gloss := Mock(wraps=pipelines.gloss))
    assert statuses(batch("id,text,format\na,Merci.,pose\nb,Merci.,sigml")[1]) == ["written"] * 2
    assert gloss.call_count == 2


def test_a_spreadsheets_table_and_plain_lines_give_the_same_file(batch, tmp_path):
    batch("\nLe café.\r\n\r\nMerci.\r\n", "--speed", "0.8", name="lines.txt")
    status, _ = batch("Annonces;;\r\n\r\nID;Texte;Speed\r\nx;Le café.;0,8\r\n;;\r\n", encoding="cp1252")
    assert status == 0
    assert (tmp_path / "out" / "x.pose").read_bytes() == (tmp_path / "out" / "1.pose").read_bytes()


def test_shards_share_out_the_rows(batch):
    table = "id,text\n" + "".join(f"{number},Merci.\n" for number in range(9))
    parts = [batch(table, "--shard", f"{n}/3", manifest=f"manifest-{n}-of-3.csv")[1] for n in range(3)]
    assert sorted(name for part in parts for name in part) == list("012345678")
    assert all(parts)


def test_the_indexed_job_has_a_pod_for_each_shard():
    _, job = yaml.safe_load_all((Path(__file__).parents[2] / "k8s/batch/job.yaml").read_text())
    [command] = job["spec"]["template"]["spec"]["containers"][0]["args"]
    assert command.endswith(f' --shard "$JOB_COMPLETION_INDEX/{job["spec"]["completions"]}"')


def test_a_gloss_stays_text_in_webvtt_and_elan(tmp_path):
    sign = TimedSign(
        gloss="<b>&\n\n-->\x01",
        span=None,
        start_ms=3_600_040,
        end_ms=3_661_000,
        language="fsl",
        via="notation",
    )
    for kind in ("vtt", "eaf"):
        write_gloss_file([sign], tmp_path / "a b.mp4", kind)
    assert (tmp_path / "a b.vtt").read_text().splitlines()[2:] == [
        "01:00:00.040 --> 01:01:01.000",
        "&lt;b&gt;&amp;  --&gt; ",
    ]
    elan = ElementTree.parse(tmp_path / "a b.eaf")
    assert elan.findtext(".//ANNOTATION_VALUE") == "<b>&  --> "
    assert [slot.get("TIME_VALUE") for slot in elan.iter("TIME_SLOT")] == ["3600040", "3661000"]
