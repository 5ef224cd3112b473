"""<signloom-player> and sign.mt's viewer, in a page of another origin."""

import html
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

VIEWER = Path(__file__).parent / "node_modules" / "pose-viewer" / "dist" / "pose-viewer"
LOG_EVENTS = """<script>
  window.events = [];
  for (const name of ["ready", "sign", "loaded", "ended", "error", "cancel"])
    addEventListener(name, ({ detail }) => events.push({ name, detail }), true);
  window.seen = (wanted) => events.filter(({ name }) => name === wanted).map(({ detail }) => detail);
  window.signs = () => seen("sign").filter(Boolean);
</script>"""
# Lets all but the end of a video through, until the test calls `network.rest.resolve()` or `.reject()`.
HOLD_THE_END = """network.rest = Promise.withResolvers();
network.answers["/v1/text-to-video"] = async (response) => {
  if (!response.headers.get("content-type").startsWith("video")) return response;
  const bytes = new Uint8Array(await response.arrayBuffer());
  const cut = Math.floor(bytes.length / 2);
  return new Response(new ReadableStream({
    start: (stream) => stream.enqueue(bytes.slice(0, cut)),
    pull: (stream) => network.rest.promise.then(() => { stream.enqueue(bytes.slice(cut)); stream.close(); }),
  }));
}; 0"""
LONG_TEXT = "Bonjour maman. Merci papa. " * 3


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        site.folder = folder
        yield site
        site.shutdown()


@pytest.fixture
def visit(page, site):
    def show(body):
        head = '<!doctype html><html lang="fr"><meta charset="utf-8"><title>Site</title>'
        (site.folder / "index.html").write_text(f"{head}{LOG_EVENTS}<main><h1>Site</h1>{body}</main>")
        page.goto(f"http://127.0.0.1:{site.server_port}")

    return show


@pytest.fixture
def embed(visit, one_process):
    def show(attributes="", script=""):
        visit(
            f'<script {script} src="{one_process.url}/signloom-player.js"></script>'
            f'<signloom-player id="player" spoken="fr" signed="fsl" options=\'{{"size": 128}}\' {attributes}>'
            "</signloom-player>"
        )

    return show


@pytest.mark.parametrize("script", ["", 'type="module"'])
def test_one_tag_plays_a_text_with_its_words_credits_and_notice(page, embed, script):
    embed('text="😀 Merci à la <b>maman</b>." speed="2"', script)
    page.wait_for_function("signs().some(sign => sign.gloss === 'MERCI')")
    expect(page.locator(".text")).to_have_text("😀 Merci à la <b>maman</b>.")
    expect(page.locator("video")).to_have_js_property("videoWidth", 128)
    expect(page.locator("video")).to_have_js_property("playbackRate", 2)
    expect(page.get_by_role("link", name="Laura Jauvert")).to_be_visible()
    expect(page.get_by_text("Machine translation")).to_be_visible()


def test_words_seek_by_pointer_and_by_keyboard(page, embed, violations):
    embed('text="😀 Merci maman et papa." paused')
    page.wait_for_function("seen('loaded').length")
    page.get_by_role("button", name="Merci").click()
    expect(page.locator("[aria-current]")).to_have_text("Merci")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("[aria-current]")).to_have_text("maman")
    start = page.evaluate("signs().at(-1).start_ms") / 1000
    assert page.locator("video").evaluate("video => video.currentTime") == pytest.approx(start, abs=0.01)
    page.get_by_label("Speed").select_option("0.5")
    page.get_by_label("Loop").check()
    assert page.locator("video").evaluate("video => [video.playbackRate, video.loop]") == [0.5, True]
    assert violations(page) == []


def test_it_plays_before_the_video_has_arrived(page, embed):
    embed()
    page.evaluate(HOLD_THE_END)
    page.evaluate("text => { player.text = text }", LONG_TEXT)
    page.wait_for_function("signs().length")
    assert 0 < page.locator("progress").evaluate("bar => bar.value") < 1
    assert page.evaluate("seen('loaded').length") == 0
    page.evaluate("network.rest.resolve()")
    expect(page.locator("progress")).to_be_hidden()
    page.evaluate("player.seek(seen('ready')[0].duration_ms - 100)")
    page.wait_for_function("seen('ended').length")


def test_a_video_that_is_cancelled_or_cut_off_is_not_left_to_play(page, embed):
    embed()
    page.evaluate(HOLD_THE_END)
    page.evaluate("text => { player.text = text }", LONG_TEXT)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Cancelled.")
    assert page.evaluate("network.sent.every(({ signal }) => signal.aborted)")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("video")).to_have_js_property("videoWidth", 128)
    page.evaluate("network.rest.reject(new TypeError())")
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    expect(page.locator("video")).to_be_hidden()


def test_a_browser_without_media_source_plays_the_whole_file(page, embed):
    page.add_init_script("delete window.MediaSource")
    embed('text="Merci" speed="4"')
    page.wait_for_function("seen('ended').length")


def test_it_plays_a_url_that_the_gateway_handed_out(page, embed, one_process):
    url = one_process.client.post(
        "/v1/signed-urls", json={"text": "Papa", "signed": "fsl", "size": 64}
    ).json()
    embed(f'src="{html.escape(url["url"])}"')
    expect(page.locator(".text")).to_have_text("Papa")
    expect(page.locator("video")).to_have_js_property("videoWidth", 64)


def test_captions_are_signed_in_turn_past_one_that_fails(page, embed):
    embed('speed="4" loop')
    page.evaluate("['Merci', { text: 'oui', signed: 'xx' }, 'Maman'].forEach(one => player.enqueue(one))")
    assert page.evaluate("player.pending") == 2
    expect(page.locator(".text")).to_have_text("Maman")
    assert page.evaluate("seen('ready').map(report => report.text)") == ["Merci", "Maman"]
    assert page.evaluate("seen('error').map(error => error.code)") == ["unknown-language"]
    page.evaluate("player.loop = false")
    page.wait_for_function("seen('ended').length === 2")
    page.evaluate("player.enqueue('Papa')")
    page.wait_for_function("signs().at(-1).gloss === 'PAPA'")


@pytest.mark.parametrize(
    ("status", "message", "shown"),
    [
        (
            413,
            "The file is over 134217728 bytes. Split it, or raise SIGNLOOM_MAX_X.",
            "The file is over 128 MB. Split it.",
        ),
        (503, "No answer. Check that it runs at SIGNLOOM_QE_URL.", "The server cannot do this just now."),
    ],
)
def test_a_visitor_sees_no_setting_and_no_byte_count(page, embed, status, message, shown):
    embed()
    page.evaluate(
        """([status, message]) => {
          network.answers['/v1/text-to-video'] = () => Response.json({ message }, { status }) }""",
        [status, message],
    )
    page.evaluate("player.text = 'oui'")
    expect(page.get_by_role("status")).to_have_text(shown)


@pytest.mark.skipif(
    not VIEWER.is_dir(), reason="pose-viewer is not installed: scripts/test does that with npm"
)
@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_pose_viewer_plays_the_sign_mt_route(page, visit, site, one_process):
    query = urlencode({"text": "Bonjour maman", "spoken": "fr", "signed": "fsl"})
    (site.folder / "viewer").symlink_to(VIEWER)
    visit(
        '<script type="module" src="viewer/pose-viewer.esm.js"></script>'
        f'<pose-viewer renderer="svg" width="512px" autoplay loop src="{one_process.url}'
        f'/spoken_text_to_signed_pose?{query}"></pose-viewer>'
    )
    expect(page.locator("pose-viewer line")).to_have_count(8 + 128 + 2 * 21)
    page.wait_for_function("document.querySelector('pose-viewer').currentTime > 0.5")
