"""Two simulated raters go through a study in Chromium."""

import pytest
from playwright.sync_api import expect

from signloom.gateway.cli import _run
from signloom.gateway.studies.store import open_study

LEVELS = {"human": 6, "ours": 3, "slow-sticks": 1}


def levels_of(rater):
    with open_study("pilot") as study:
        return [0 if one.task.kind == "damaged" else LEVELS[one.task.system] for one in study.tasks(rater)]


def wait_for(page, position):
    expect(page.locator("#video")).to_have_attribute("src", f"items/{position}/video")


def rate_by_keyboard(page, levels, start, stop):
    for position in range(start, stop):
        wait_for(page, position)
        page.keyboard.press(str(levels[position]))
        page.keyboard.press("Enter")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_two_raters_finish_across_a_restart_and_qe_trains_on_them(
    browser, serve, links, home, study_command, violations, tmp_path
):
    pytest.importorskip("sklearn")
    with serve(home=home) as server, browser.new_context() as desk:
        server.wait()
        page, levels = desk.new_page(), levels_of("rater-1")
        page.goto(server.url + links["rater-1"])
        expect(page.locator("#value")).to_have_text("Pas encore de note")
        page.click("#next")
        expect(page.locator("#problem")).to_contain_text("Déplacez le curseur")
        page.select_option("#speed", "0.5")
        page.wait_for_function("() => video.currentTime > 0 && video.playbackRate === 0.5")
        page.click("#mark")
        page.fill("#comment", "<img src=x> trop vite")
        assert violations(page) == []
        page.focus("#score")
        rate_by_keyboard(page, levels, 0, 8)
        wait_for(page, 8)

        server.kill()
        page.keyboard.press("2")
        page.keyboard.press("Enter")
        expect(page.locator("#problem")).to_contain_text("pas été enregistrée")
        page.close()
        server.start()
        server.wait()

        with browser.new_context(viewport={"width": 360, "height": 700}, has_touch=True) as phone:
            page = phone.new_page()
            page.goto(server.url + links["rater-1"])
            for position in range(8, 0, -1):
                wait_for(page, position)
                page.tap("#back")
            expect(page.locator("#comment")).to_have_value("<img src=x> trop vite")
            expect(page.locator("#marks button")).to_have_count(1)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            page.reload()
            wait_for(page, 8)
            page.tap("#score")
            expect(page.locator("#value")).to_have_text("50 / 100")
            rate_by_keyboard(page, levels, 8, 24)
            expect(page.locator("#finished")).to_be_visible()

        page = desk.new_page()
        page.goto(server.url + links["rater-2"])
        rate_by_keyboard(page, levels_of("rater-2"), 0, 24)
        expect(page.locator("#finished")).to_be_visible()
        assert links["rater-1"].split("/")[-2] not in server.log.read_text()

    lines = study_command("report", "pilot", "-o", tmp_path).splitlines()
    assert [line.split()[:4] for line in lines[1:4]] == [
        ["1", "human", "6", "100.0"],
        ["2", "ours", "6", "50.0"],
        ["3", "slow-sticks", "6", "17.0"],
    ]
    study_command("export", "pilot", "-o", tmp_path)
    options = ["--direction", "spoken-to-signed", "--spoken", "fr", "-o", str(tmp_path / "qe.json")]
    assert not _run(["train", "qe", str(tmp_path / "ratings.jsonl"), *options])
    assert (tmp_path / "qe.json").is_file()
