"""The operation of text2gloss that writes SiGML."""

from pydantic import Field

from signloom.shared.contracts.glosses import Glossing
from signloom.shared.contracts.operation import Operation, Request
from signloom.shared.contracts.signing import GlossRequest


class SigmlRequest(Request):
    request: GlossRequest
    text: str = Field("", description="What the spans refer to.")
    gestural: bool = Field(False, description="Write hamgestural_sign in place of hns_sign.")


class Sigml(Glossing):
    """A SiGML document, and the gloss JSON of what it holds."""

    document: str


GLOSS_TO_SIGML = Operation("text2gloss", "/v1/gloss-to-sigml", SigmlRequest, Sigml)
