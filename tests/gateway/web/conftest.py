"""One browser of each kind, on the one gateway. Firefox is driven through WebDriver BiDi."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr",)}
LAUNCH_OPTIONS = {
    "chromium": {
        "args": ["--disable-quic", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    },
    "firefox": {
        "channel": "moz-firefox",
        "firefox_user_prefs": {
            "media.navigator.streams.fake": True,
            "media.navigator.permission.disabled": True,
        },
    },
}
# Wraps the page's `fetch`, so that a test can cut, hold or rewrite answers alike in every browser.
NETWORK = """
window.network = { sent: [], isDown: false, held: {}, answers: {} };
const realFetch = fetch;
window.fetch = async (url, options) => {
  const path = new URL(url, location).pathname;
  network.sent.push({ path, url: String(url), body: options?.body, signal: options?.signal });
  await network.held[path]?.promise;
  if (network.isDown) throw new TypeError("Failed to fetch");
  const response = await realFetch(url, options);
  return network.answers[path]?.(response, options) ?? response;
};
"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package", params=PROGRAMS)
def browser(request, playwright):
    name = request.param
    path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if not path:
        pytest.skip(f"{name} is not on PATH")
    browser = getattr(playwright, name).launch(executable_path=path, **LAUNCH_OPTIONS[name])
    yield browser
    browser.close()


@pytest.fixture
def page(browser):
    """A blank tab. The test fails on an uncaught error, or on a request to another machine."""
    page = browser.new_page()
    page.set_default_timeout(30_000)
    page.add_init_script(NETWORK)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
    yield page
    page.close()
    assert [fault for fault in faults if not str(fault).startswith("data:")] == []


@pytest.fixture
def violations():
    """`violations(page)`: what axe finds, of any gravity."""
    if not AXE.is_file():
        pytest.skip("axe-core is not installed: scripts/test does that with npm")

    def find(page):
        page.evaluate(f"() => {{ {AXE.read_text()} }}")
        found = page.evaluate("axe.run().then(result => JSON.stringify(result.violations))")
        return [(one["id"], [node["target"] for node in one["nodes"]]) for one in json.loads(found)]

    return find
