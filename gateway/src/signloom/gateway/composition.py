"""Messages made of other messages, whose fields users see side by side in one JSON object or query."""

from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import ValidationError, create_model, model_validator
from pydantic.fields import FieldInfo

from signloom.shared.contracts.failure import describe_invalid
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import InvalidInputError

MessageT = TypeVar("MessageT", bound=Message)
Inline: TypeAlias = Annotated[MessageT, "inline"]


class Composed(Message):
    """A message with `Inline` members. It can be made from its members, or from their fields."""

    @model_validator(mode="before")
    @classmethod
    def _gather_members(cls, given: dict[str, Any]) -> dict[str, Any]:
        return unflatten(cls, given)


def parse(model: type[MessageT], **options: Any) -> MessageT:
    """A message from a user's options, of which None means "not given"."""
    try:
        return model(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        raise InvalidInputError("invalid-request", describe_invalid(error.errors())) from None


@cache
def flat_model(model: type[Message]) -> type[Message]:
    """`model` as users see it: with each member's fields in its place."""
    fields: dict[str, Any] = {name: (info.annotation, info) for name, info in _flat_fields(model).items()}
    config = model.model_config
    return create_model(model.__name__, __base__=Message, __config__=config, __doc__=model.__doc__, **fields)


def flatten(message: Message) -> Message:
    """`message` as its `flat_model`. Its own field wins over a member's of the same name."""
    own = dict(message)
    inner = {key: value for name in _members(type(message)) for key, value in flatten(own.pop(name))}
    return flat_model(type(message)).model_construct(**inner | own)


def unflatten(model: type[Message], given: dict[str, Any]) -> dict[str, Any]:
    """The fields of `model`, from fields that stand side by side."""
    fields = dict(given)
    for name, member in _members(model).items():
        if name not in given:
            taken = {key: given[key] for key in _flat_fields(member) if key in given}
            fields[name] = member.model_validate(taken)
            for key in taken.keys() - model.model_fields.keys():
                del fields[key]
    return fields


@cache
def _members(model: type[Message]) -> dict[str, Any]:
    return {name: info.annotation for name, info in model.model_fields.items() if "inline" in info.metadata}


@cache
def _flat_fields(model: type[Message]) -> dict[str, FieldInfo]:
    fields: dict[str, FieldInfo] = {}
    members = _members(model)
    for name, info in model.model_fields.items():
        fields |= _flat_fields(members[name]) if name in members else {name: info}
    return fields
