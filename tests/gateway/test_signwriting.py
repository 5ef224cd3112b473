import re

GERMAN = {"text": "Das Kind kommt.", "signed": "sgg"}


def test_signwriting_is_served_as_fsw_or_svg(client):
    written = client.post("/v1/text-to-signwriting", json=GERMAN).json()
    first = written["sentences"][0]["glosses"][0]["signwriting"]
    assert written["signwriting"].startswith(f"{first} ")
    picture = client.post("/v1/text-to-signwriting", json=GERMAN, headers={"Accept": "image/svg+xml"})
    assert (picture.headers["Content-Type"], picture.text[:4]) == ("image/svg+xml", "<svg")


def test_sign_mt_can_part_the_signs_that_it_is_given(client):
    request = {"texts": ["Das Kind kommt.", ""], "spoken_language": "de", "signed_language": "sgg"}
    output = client.post("/spoken_text_to_signwriting", json=request).json()["output"]
    assert (len(output[0].split()), output[1]) == (3, "")
    assert re.sub(r"(\d)M", r"\1 M", output[0].replace(" ", "")) == output[0]
