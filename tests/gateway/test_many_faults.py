"""A body full of faults is refused at the first few, since listing all would hold up the event loop."""

import pytest
from pydantic import ValidationError

from signloom.gateway.composition import flat_model
from signloom.gateway.messages import GlossToMotion, TextToGloss
from signloom.shared.contracts.quality import QualityRequest

UNKNOWN = {f"field{number}": 1 for number in range(1000)}


@pytest.mark.parametrize(
    ("model", "body"),
    [
        (GlossToMotion, {"glosses": [1] * 1000}),
        (GlossToMotion, {"sentences": [{"glosses": [{"non_manual": [1] * 1000}] * 1000}] * 1000}),
        (GlossToMotion, {"sentences": [{"glosses": [UNKNOWN]}]}),
        (GlossToMotion, UNKNOWN),
        (TextToGloss, {"glossary": UNKNOWN}),
        (QualityRequest, {"timeline": [{"letters": [{}] * 1000}] * 1000}),
    ],
)
def test_only_the_first_faults_are_listed(model, body):
    with pytest.raises(ValidationError) as refusal:
        flat_model(model).model_validate(body)
    assert refusal.value.error_count() < 20


def test_too_many_fields_or_objects_are_named(ask):
    assert ask("POST", "/v1/text-to-pose", json=UNKNOWN).json()["message"] == "body: It has over 100 fields."
    answer = ask("POST", "/v1/gloss-to-pose", json={"sentences": [{"glosses": []}] * 53_000})
    assert (answer.status_code, "52428 objects" in answer.text) == (413, True)
