"""Correcting a translation on the page."""

import csv
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from signloom.gateway.access.keys import issue_key
from signloom.text2gloss.phrasebook.book import Phrasebook
from signloom.text2gloss.phrasebook.spreadsheet import read_spreadsheet

pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def address(server, panel, text):
    return f"{server.url}/#{panel}?spoken=fr&signed=fsl&text={quote(text)}"


def test_a_correction_with_a_slot_outlasts_a_restart(page, serve, home):
    key = issue_key("editor", ["phrasebook"])
    signs, line = page.locator("#edit-signs button"), page.locator("#edit-line")
    with serve(home=home) as server:
        server.wait()
        page.goto(address(server, "translate", "Le train a 5 minutes de retard."))
        page.fill("#key", key)
        page.press("#key", "Enter")
        expect(page.locator("#facts")).to_contain_text("The machine")
        page.press("#correct", "Enter")
        expect(line).to_have_value("TRAIN AVOIR 5 MINUTE[plural] RETARD")
        for pressed in (
            "ArrowRight",
            "Delete",
            "ArrowRight",
            "ArrowRight",
            "Shift+ArrowLeft",
            "Shift+ArrowLeft",
        ):
            page.keyboard.press(pressed)
        page.select_option("#edit-until", label="Up to 5")
        page.select_option("#edit-brows", "brows-up")
        signs.nth(2).press("Enter")
        page.select_option("#edit-slot", "number")
        expect(line).to_have_value("TRAIN <brows-up: RETARD {number}> MINUTE[plural]")
        expect(page.locator("#edit-player video")).to_have_js_property("readyState", 4)
        page.fill("#edit-approver", "Zoé")
        page.press("#edit-approver", "Enter")
        expect(page.locator("#edit-save-status")).to_contain_text("Saved")

        # A row for 5 minutes alone, and then other signs for it, which must first show the saved ones.
        page.reload()
        signs.nth(0).press("Delete")
        page.press("#edit-approver", "Enter")
        expect(page.locator("#edit-save-status")).to_contain_text("Saved")
        page.reload()
        signs.nth(0).press("Delete")
        page.press("#edit-approver", "Enter")
        expect(page.locator("#edit-save-status")).to_contain_text("already has this sentence")
        page.get_by_role("button", name="Replace it with mine").click()
        expect(page.locator("#edit-save-status")).to_contain_text("Saved")

        server.kill()
        server.start()
        server.wait()
        page.goto(address(server, "translate", "le train a 12 minutes de retard"))
        expect(page.locator("#facts")).to_contain_text("The phrasebook")
        expect(page.locator("#glosses button")).to_contain_text(["TRAIN", "RETARD", "12", "MINUTE"])
        page.click("#correct")
        page.click("#edit-near summary")
        expect(page.locator("#edit-near")).to_contain_text("approved by Zoé")


def test_a_watched_sign_is_added_and_the_row_downloads(page, one_process):
    page.goto(address(one_process, "edit", "😀 Merci. Zoé part à 9h15."))
    page.select_option("#edit-sentence", index=1)
    page.locator("#edit-signs button").first.click()
    page.select_option("#edit-slot", "name")
    page.locator("#edit-signs button").last.click()
    page.select_option("#edit-slot", "time")
    page.fill("#edit-search", "gare")
    page.locator("#edit-found button", has_text="GARE").first.click()
    expect(page.locator("#edit-showing")).to_have_text("One sign: GARE")
    page.click("#edit-add")
    page.click("#edit-remove")
    page.click("#edit-undo")
    page.select_option("#edit-emotion", "happy")
    page.fill("#edit-approver", "=1+1")
    with page.expect_download() as download:
        page.click("#edit-download")
    path = download.value.path()
    assert next(csv.DictReader(path.read_text("utf-8-sig").splitlines()))["approved_by"] == "'=1+1"
    (change,) = (book := Phrasebook("fr", "fsl")).add(read_spreadsheet(path, "fr")[0])
    row = book.listed(change.row)
    assert (row.text, row.glosses) == ("{name:name} part à {time:time}.", "[happy] {name} PARTIR {time} GARE")
    page.press("#edit-approver", "Enter")
    expect(page.locator("#edit-save-status")).to_contain_text("--right phrasebook")


def test_the_editor_is_accessible(page, one_process, violations):
    page.goto(address(one_process, "edit", "Merci maman."))
    page.locator("#edit-found button").first.click()
    assert violations(page) == []
