import pytest
from click.testing import CliRunner

from signloom.gateway.access.guard import check_before_serving
from signloom.gateway.access.keys import issue_key, revoke_key
from signloom.gateway.commands import keys
from signloom.shared.core.errors import SignloomError

ROUTE = "/v1/signs?signed=fsl&q=gare"
ORIGIN = {"Origin": "https://app.example"}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def test_a_key_works_from_issue_to_revocation_and_is_stored_hashed(ask, home):
    assert ask("GET", ROUTE).status_code == 200
    key = CliRunner().invoke(keys.issue, ["web"]).stdout.strip()
    assert key[4:] not in (home / "keys.json").read_text()
    assert CliRunner().invoke(keys.list_keys).stdout.startswith("web\t")
    offers = [bearer(key), {}, bearer(key[:-1]), {"Authorization": key}, {"Authorization": b"Bearer \xff"}]
    assert [ask("GET", ROUTE, headers=offer).status_code for offer in offers] == [200, 401, 401, 401, 401]
    assert CliRunner().invoke(keys.revoke, ["web"]).exit_code == 0
    assert ask("GET", ROUTE, headers=bearer(key)).status_code == 401


def test_neither_the_last_revocation_nor_a_lost_or_damaged_file_opens_the_gateway(ask, home):
    issue_key("only")
    revoke_key("only")
    assert ask("GET", ROUTE).status_code == 401
    (home / "keys.json").write_text("{")
    assert ask("GET", ROUTE).status_code == ask("GET", "/readyz").status_code == 503
    (home / "keys.json").unlink()
    assert ask("GET", ROUTE).status_code == 401


def test_the_page_the_probes_and_preflights_need_no_key(ask):
    issue_key("web")
    for path in ("/", "/static/page/api.js", "/healthz", "/readyz", "/docs"):
        assert ask("GET", path).status_code == 200
    wishes = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    assert ask("OPTIONS", "/v1/text-to-pose", headers=ORIGIN | wishes).status_code == 200
    refusal = ask("GET", "/metrics", headers=ORIGIN)
    assert (refusal.json()["code"], refusal.headers["www-authenticate"]) == ("unauthorized", "Bearer")
    assert refusal.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1"])
def test_beyond_loopback_it_starts_only_with_a_key_or_as_public(host, configure):
    check_before_serving("127.0.0.1")
    with pytest.raises(SignloomError, match=r"signloom keys issue.*SIGNLOOM_PUBLIC"):
        check_before_serving(host)
    issue_key("web")
    check_before_serving(host)
    revoke_key("web")
    configure(public="true")
    check_before_serving(host)


def test_an_exposed_socket_is_closed_however_the_application_was_started(ask, configure):
    assert ask("GET", ROUTE, server="192.0.2.1").status_code == 401
    configure(public="true")
    assert ask("GET", ROUTE, server="192.0.2.1").status_code == 200


def test_a_name_is_never_reused_or_guessed():
    issue_key("web")
    for action, name, advice in (
        (issue_key, "web", "exists"),
        (issue_key, "a b", "letters"),
        (revoke_key, "other", "No key"),
    ):
        with pytest.raises(SignloomError, match=advice):
            action(name)


def test_a_key_file_of_format_1_still_lets_its_holder_in(ask, home):
    digest = "83f1e669813eadac3a95e71bc80a5eef65ae5cf89eac7775e4620f3588bca1b7"
    stored = f'{{"version": 1, "keys": {{"web": {{"sha256": "{digest}", "issued": "2027-01-02"}}}}}}'
    (home / "keys.json").write_text(stored)
    for secret, status in (("slk_example", 200), ("slk_other", 401)):
        assert ask("GET", "/metrics", headers={"Authorization": f"Bearer {secret}"}).status_code == status
