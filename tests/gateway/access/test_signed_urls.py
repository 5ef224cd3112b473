from types import SimpleNamespace

import pytest

from signloom.gateway.access import signed_urls
from signloom.gateway.access.keys import issue_key, revoke_key

WANTED = {"text": "Merci & bonjour ?", "signed": "fsl", "size": 64, "style": "skeleton", "captions": True}


@pytest.fixture
def sign(ask):
    key = {"Authorization": f"Bearer {issue_key('site')}"}
    return lambda **more: ask("POST", "/v1/signed-urls", json=WANTED | more, headers=key).json()


def test_a_signed_url_gives_its_video_timeline_or_pose_with_no_key(ask, sign):
    url = sign()["url"]
    assert ask("GET", url).headers["content-type"] == "video/mp4"
    assert ask("GET", url, headers={"Range": "bytes=0-1"}).status_code == 206
    assert ask("GET", f"{url}&timeline=true").json()["text"] == WANTED["text"]
    assert ask("GET", sign(output="pose")["url"]).headers["content-type"] == "application/pose"
    path, _, query = url.partition("?")
    assert ask("GET", f"{path}?{'&'.join(sorted(query.split('&')))}").status_code == 200
    assert ask("POST", "/v1/signed-urls", json=WANTED).status_code == 401


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Merci", "Non"),
        ("&key", "&text=Non&key"),
        ("&key", "&speed=2&key"),
        ("expires=", "expires=9"),
        ("expires=", "expires=x"),
        ("signature=", "signature=%C3%A9"),
        ("signed_video", "signed_pose"),
        ("/spoken_text_to_signed_video", "/v1/languages"),
    ],
)
def test_a_changed_url_is_refused(ask, sign, old, new):
    assert ask("GET", sign()["url"].replace(old, new)).json()["code"] == "unauthorized"


def test_a_url_ends_with_its_time_its_key_or_its_secret(ask, sign, configure, monkeypatch):
    signed = sign(seconds=600)
    assert ask("GET", signed["url"]).status_code == 200
    with monkeypatch.context() as patch:
        patch.setattr(signed_urls, "time", SimpleNamespace(time=lambda: signed["expires"]))
        assert ask("GET", signed["url"]).json()["code"] == "url-expired"
    configure(url_secret="s" * 32)
    url = sign()["url"]
    assert (ask("GET", signed["url"]).status_code, ask("GET", url).status_code) == (401, 200)
    revoke_key("site")
    assert ask("GET", url).status_code == 401
    issue_key("site")
    assert ask("GET", url).status_code == 401


def test_a_cdn_may_keep_only_what_needs_no_key(ask, sign, configure, monkeypatch):
    plain, private = "/spoken_text_to_signed_pose?text=merci&signed=fsl", "private, no-cache"
    configure(public=True)
    assert ask("GET", plain).headers["cache-control"] == private
    configure(cdn_seconds=3600)
    first = ask("GET", plain)
    again = ask("GET", plain, headers={"If-None-Match": first.headers["etag"]})
    assert first.headers["cache-control"] == again.headers["cache-control"] == "public, max-age=3600"
    keyed = ask("GET", plain, headers={"Authorization": f"Bearer {issue_key('other')}"})
    posted = ask("POST", "/v1/text-to-gloss", json={"text": "Merci", "signed": "fsl"})
    assert keyed.headers["cache-control"] == posted.headers["cache-control"] == private
    assert "cache-control" not in ask("GET", plain.replace("fsl", "xx")).headers

    signed = sign(output="pose")
    for left in (100, 7):  # the second comes from the response cache
        monkeypatch.setattr(signed_urls, "time", SimpleNamespace(time=(signed["expires"] - left).__int__))
        assert ask("GET", signed["url"]).headers["cache-control"] == f"public, max-age={left}"
