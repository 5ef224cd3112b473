"""The web page, as a newcomer uses it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
KEEP_CAMERAS = """window.cameras = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wanted) =>
  open(wanted).then((stream) => (cameras.push(stream), stream)); 0"""


@pytest.fixture
def visit(page, one_process):
    def go(address="", before=""):
        page.add_init_script(before or ";")
        page.goto(f"{one_process.url}/#{address}")

    return go


@pytest.fixture(scope="module")
def pose(one_process):
    answer = one_process.client.post(
        "/v1/gloss-to-pose", json={"glosses": ["MAISON", "CHAT"], "signed": "fsl"}
    )
    return {"name": "a.pose", "mimeType": "application/pose", "buffer": answer.content}


def translate(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")


def rewritten(path, change):
    """A script after which the page gets the JSON of `path` as the JavaScript `change` leaves `json`."""
    return f"""network.answers["{path}"] = async (response) => {{
      const json = await response.json(); {change}; return Response.json(json); }}"""


def sent(page, path):
    return page.evaluate("path => network.sent.filter(one => one.path === path).map(one => one.url)", path)


def until(page, condition):
    """Unlike `wait_for_function`, this needs no `eval`, which the page's policy forbids."""
    page.evaluate(f"""() => new Promise((resolve, reject) => {{
      const check = () => ({condition}) ? resolve() : requestAnimationFrame(check);
      check(); setTimeout(reject, 30000, "never true"); }})""")


def expect_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_a_translation_shows_what_was_signed_and_can_be_saved(page, visit, violations, browser):
    visit("translate?signed=fsl")
    translate(page, "Merci <img src=x> Zoé")
    expect(page.locator("#player .text")).to_have_text("Merci <img src=x> Zoé")
    expect(page.locator("#result-title")).to_have_text("French → French Sign Language (LSF)")
    expect(page.locator("#facts")).to_contain_text("ZOÉ")
    expect(page.locator("#embed")).to_contain_text(
        'text="Merci &lt;img src=x&gt; Zoé" spoken="fr" signed="fsl"'
    )
    expect(page.locator("#download-video")).to_be_visible()
    assert page.locator("main img").count() == 0
    assert violations(page) == []
    if browser.browser_type.name == "chromium":
        with page.expect_download() as download:
            page.click("#download-video")
        assert Path(download.value.path()).read_bytes()[4:8] == b"ftyp"


@pytest.mark.parametrize(("signs", "opened"), [(1, "ase"), (0, "fsl")])
def test_the_page_opens_on_asl_where_it_has_signs(page, visit, signs, opened):
    visit(before=rewritten("/v1/languages", f"json.signed.find(one => one.code === 'ase').signs = {signs}"))
    expect(page.locator("#signed")).to_have_value(opened)


def test_a_result_follows_the_controls(page, visit):
    visit("translate?spoken=fr&signed=fsl&text=Merci")
    expect(page.locator("#player .text")).to_have_text("Merci")
    page.click("text=Options")
    page.select_option("#hand", "left")
    expect(page).to_have_url(re.compile("hand=left"))
    until(page, "network.sent.length === 5")

    page.evaluate("network.held['/v1/text-to-video'] = Promise.withResolvers()")
    translate(page, "Maman")
    expect(page.locator("#player video")).to_be_hidden()
    page.select_option("#signed", "sgg")
    page.evaluate("network.held['/v1/text-to-video'].resolve()")
    assert page.evaluate("network.sent.slice(1).every(({ signal }) => signal.aborted)")
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator("#account")).to_be_hidden()

    page.fill("#text", "Haus")
    page.click("#pair-note >> text=Use German")
    expect(page.locator("#result-title")).to_contain_text("DSGS")
    expect(page.locator("#glosses")).to_have_text("HAUS")


def test_a_chosen_language_stays_and_the_other_follows(page, visit):
    visit()
    page.select_option("#spoken", "de")
    expect(page.locator("#signed")).to_have_value("sgg")
    page.select_option("#spoken", "en")
    page.select_option("#signed", "fsl")
    expect(page.locator("#spoken")).to_have_value("en")
    expect(page.locator("#pair-note")).to_contain_text("does not translate between English and French Sign")


def test_reload_and_back_find_the_same_place(page, visit):
    visit("lexicon")
    page.select_option("#lexicon-signed", "sgg")
    page.fill("#search", "haus")
    page.get_by_role("button", name="HAUSFRAU variant 2").click()
    page.select_option("#sign-player select", "0.5")
    page.uncheck("#sign-player [type=checkbox]")

    def expect_the_place():
        expect(page.locator("#lexicon-signed")).to_have_value("sgg")
        expect(page.locator("#search")).to_have_value("haus")
        expect(page.locator("#signs [aria-current]")).to_have_text("HAUSFRAU variant 2")
        expect(page.locator("#sign-player select")).to_have_value("0.5")
        for name, value in {"videoWidth": 512, "playbackRate": 0.5, "loop": False}.items():
            expect(page.locator("#sign-player video")).to_have_js_property(name, value)

    page.reload()
    expect_the_place()
    page.click("text=Text to signs")
    page.select_option("#signed", "fsl")
    page.evaluate("history.back()")
    expect_the_place()


def test_a_translation_waits_for_the_languages(page, visit):
    visit(before="network.held['/v1/languages'] = Promise.withResolvers()")
    translate(page, "5")
    page.evaluate("network.held['/v1/languages'].resolve()")
    expect(page.locator("#player .text")).to_have_text("5")


def test_the_right_key_clears_the_error_and_goes_on(page, visit):
    guarded = """for (const path of ["/v1/languages", "/v1/text-to-video"])
      network.answers[path] = (response, { headers }) => headers.Authorization === "Bearer right"
        ? response : Response.json({ code: "unauthorized" }, { status: 401 });"""
    visit("translate?signed=fsl&text=Merci", guarded)
    page.fill("#key", "wrong")
    page.press("#key", "Enter")
    expect(page.locator("#key-status")).to_contain_text("unknown or revoked")
    page.fill("#key", "right")
    page.press("#key", "Enter")
    expect(page.locator("#player .text")).to_have_text("Merci")
    expect(page.locator(".error")).to_have_count(0)
    assert "right" not in page.url


def test_an_error_replaces_the_old_signing(page, visit):
    visit("translate?signed=fsl&text=Merci")
    expect(page.locator("#account")).to_be_visible()
    translate(page, "oui " * 15_000)
    expect(page.locator("#player [role=status]")).to_contain_text("limit")
    expect(page.locator("#player video")).to_be_hidden()
    expect(page.locator("#account")).to_be_hidden()


def test_a_lost_network_shows_in_view_and_clears_when_it_returns(page, visit):
    page.set_viewport_size(PHONE)
    visit("lexicon?signed=fsl")
    page.click("#more")
    expect(page.locator("#signs li")).to_have_count(120)
    page.evaluate("network.isDown = true")
    page.fill("#search", "grand mere")
    expect(page.locator("#lexicon-status")).to_contain_text("cannot be reached")
    expect_in_view(page, "#lexicon-status")
    expect(page.locator("#signs li")).to_have_count(0)
    expect(page.locator("#more")).to_be_hidden()
    page.evaluate("network.isDown = false; dispatchEvent(new Event('online'))")
    expect(page.locator("#signs")).to_contain_text("GRAND-MÈRE")
    expect(page.locator(".error")).to_have_count(0)


def test_on_a_phone_the_signer_the_word_and_the_answer_are_in_view(page, visit, pose, violations):
    page.set_viewport_size(PHONE)
    visit("translate?signed=fsl")
    translate(page, "Merci maman")
    expect_in_view(page, "#player video", "#player .text")
    page.locator("#download-pose").scroll_into_view_if_needed()
    page.click("#glosses >> text=MAMAN")
    expect_in_view(page, "#player video", "#player .text")

    page.click("text=Dictionary")
    page.locator("#signs button").last.click()
    expect_in_view(page, "#sign-player video", "#sign-gloss")
    assert violations(page) == []

    page.click("text=Signs to text")
    page.set_input_files("#upload", pose)
    expect_in_view(page, "#recognized")
    assert violations(page) == []
    page.click("#record")
    expect_in_view(page, "#footage", "#stop")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_file_is_read_again_in_another_language_or_when_chosen_again(page, visit, pose):
    visit("recognize?signed=fsl")
    page.set_input_files("#upload", pose)
    expect(page.locator("#recognized")).to_have_text("maison chat", ignore_case=True)
    page.select_option("#recognize-signed", "ssr")
    assert "signed=ssr" in sent(page, "/v1/sign-to-text")[1]
    expect(page.locator("#upload")).to_have_value("")  # else a browser reports no change
    page.set_input_files("#upload", pose)
    until(page, "network.sent.filter(({ path }) => path === '/v1/sign-to-text').length === 3")


def test_the_camera_goes_off_and_sends_nothing_unasked(page, visit, pose):
    visit("recognize?signed=fsl")
    page.evaluate(KEEP_CAMERAS)
    for leave in (
        lambda: page.click("#discard"),
        lambda: (page.click("text=Dictionary"), page.click("text=Signs to text")),
        lambda: page.set_input_files("#upload", pose),
    ):
        page.click("#record")
        expect(page.locator("#stop")).to_be_visible()
        assert page.evaluate("cameras.at(-1).active")
        leave()
        until(page, "!cameras.at(-1).active")
        expect(page.locator("#stop")).to_be_hidden()
    expect(page.locator("#recognized")).to_have_text("maison chat", ignore_case=True)

    page.evaluate("window.setTimeout = (end, ms) => { if (ms === 60000) window.endRecording = end }; 0")
    page.click("#record")
    expect(page.locator("#stop")).to_be_visible()
    page.evaluate("endRecording()")
    expect(page.get_by_role("button", name="Translate this recording")).to_be_visible()
    assert page.evaluate("cameras.at(-1).active") is False
    assert len(sent(page, "/v1/sign-to-text")) == 1


def test_a_recording_with_nobody_in_view_gives_the_reason(page, visit):
    pytest.importorskip("mediapipe")
    visit("recognize?signed=fsl")
    page.click("#record")
    expect(page.locator("#recorded-time")).to_contain_text("0:01")
    page.click("#stop")
    expect(page.locator("#recognized")).to_have_text("No sign was made out.")
    expect(page.locator("#recognized-facts")).to_contain_text("Why")


def test_a_single_sign_is_looked_up_and_each_candidate_can_be_watched(page, visit, one_process, pose):
    visit("recognize?signed=fsl")
    house = one_process.client.post("/v1/gloss-to-pose", json={"glosses": ["MAISON"], "signed": "fsl"})
    page.set_input_files("#upload", pose | {"buffer": house.content})
    candidates = page.locator("#candidates button")
    expect(candidates).to_have_count(10)
    expect(candidates.first).to_have_text(re.compile(r"MAISON \d+%"))
    gloss = candidates.nth(3).inner_text().split()[0]
    candidates.nth(3).click()
    until(
        page,
        f"network.sent.some(({{ path, body }}) => path === '/v1/gloss-to-video' && body.includes({gloss!r}))",
    )
    expect(candidates.nth(3)).to_have_attribute("aria-current", "true")
    page.set_input_files("#upload", pose)
    expect(page.locator("#recognized")).to_have_text("maison chat")
    expect(page.locator("#look-up")).to_be_hidden()


def test_a_server_that_reads_no_video_says_so_beforehand(page, visit):
    visit("recognize?signed=fsl", rewritten("/v1/status", "json.video_input = 'Run pip install.'"))
    expect(page.locator("#video-note")).to_contain_text("Run pip install.")
    expect(page.locator("#record")).to_be_disabled()
    expect(page.locator("#upload")).to_have_attribute("accept", ".pose")
