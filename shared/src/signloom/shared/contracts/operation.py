"""How an operation is declared, and how a service binds a plain function to it."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler, PlainSerializer
from pydantic_core import CoreSchema, PydanticCustomError
from pydantic_core.core_schema import no_info_before_validator_function

from signloom.shared.core.errors import SignloomError, UnavailableError
from signloom.shared.core.settings import Settings

_MOST_FIELDS = 100

# pydantic's own base64 is the URL-safe kind, which `atob` refuses.
Binary: TypeAlias = Annotated[bytes, PlainSerializer(lambda data: b64encode(data).decode(), str, "json")]


def primary_language(code: str) -> str:
    """The language alone: "de" for "de-CH", "de_CH" or "DE"."""
    return code.replace("_", "-").partition("-")[0].lower()


SpokenCode: TypeAlias = Annotated[str, Field(max_length=35), AfterValidator(primary_language)]


def _fail_fast(schema: Any) -> None:
    if schema["type"] in ("list", "dict"):
        schema["fail_fast"] = True
    if schema["type"] == "model" and schema["config"].get("extra_fields_behavior") == "forbid":
        schema["schema"] = no_info_before_validator_function(_refuse_hundreds, schema["schema"])
    for inner in (schema.get("schema"), *schema.get("fields", {}).values(), *schema.get("choices", ())):
        if inner and inner["type"] != "model":  # another message has done this for itself
            _fail_fast(inner)


def _refuse_hundreds(fields: object) -> object:
    if isinstance(fields, dict) and len(fields) > _MOST_FIELDS:
        raise PydanticCustomError("too_many_fields", f"It has over {_MOST_FIELDS} fields")
    return fields


class Message(BaseModel):
    # Any limit on length makes pydantic refuse lone surrogates, which no later step could encode.
    model_config = ConfigDict(str_max_length=2**30, val_json_bytes="base64")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Stop at a collection's first fault. A body may hold 400,000, and listing them takes seconds."""
        schema = handler(source)
        if not cls.__pydantic_complete__:
            _fail_fast(handler.resolve_ref_schema(schema))
        return schema


class Request(Message):
    """Refuses unknown fields, so that a misspelt option is never silently ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


RequestT = TypeVar("RequestT", bound=Message)
ResponseT = TypeVar("ResponseT", bound=Message)


@dataclass(frozen=True, eq=False)
class Operation(Generic[RequestT, ResponseT]):
    """One message in, one out: JSON or MessagePack on the wire."""

    service: str
    path: str
    request: type[RequestT]
    response: type[ResponseT]

    def bind(self, function: Callable[[RequestT], ResponseT]) -> "Binding":
        return self, function


@dataclass(frozen=True, eq=False)
class StreamOperation(Generic[RequestT]):
    """Options in the query and bytes in the body; bytes out as they are made, even while the body arrives.

    Whatever is raised before the first chunk becomes an error answer.
    """

    service: str
    path: str
    request: type[RequestT]
    media_type: Callable[[RequestT], str]
    body_limit: Callable[[], int]  # bytes

    def bind(self, function: Callable[[RequestT, Iterable[bytes]], Iterator[bytes]]) -> "Binding":
        return self, function


AnyOperation = Operation[Any, Any] | StreamOperation[Any]
Binding = tuple[AnyOperation, Callable[..., Any]]


class Service:
    """`data` lists the files and folders that its answers depend on; `check_data` reads those it needs."""

    def __init__(
        self,
        name: str,
        *bindings: Binding,
        data: Callable[[Settings], Iterable[Path | str | None]] = lambda _: (),
        check_data: Callable[[], object] = lambda: None,
    ) -> None:
        self.name, self.data, self._check_data = name, data, check_data
        self.functions: Mapping[AnyOperation, Callable[..., Any]] = dict(bindings)

    def check_ready(self) -> None:
        try:
            self._check_data()
        except (OSError, SignloomError) as error:
            raise UnavailableError("not-ready", f"{self.name} cannot read its data: {error}") from None
