"""What the console and /input may send, checked and turned into signals."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError

from mien.signals import (
    MAX_LINE_CHARACTERS,
    Event,
    EventKind,
    MienError,
    PushToTalk,
    Reset,
    SenseSwitch,
    Trip,
    TripCause,
    Typed,
)

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LINE_CHARACTERS)]
Parsed = TypeVar("Parsed")


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Bare(_Strict):
    type: Literal["stop", "reset", "ping"]


class TypedLine(_Strict):
    type: Literal["say"]
    text: Line


class TaskEvent(_Strict):
    type: Literal["event"]
    event: EventKind


class Switch(_Strict):
    type: Literal["sense"]
    sense: Literal["mic", "camera", "ecg"]
    on: bool


class TalkButton(_Strict):
    type: Literal["talk"]
    pressed: bool


class NamedRequest(_Strict):
    type: Literal["request"]
    id: int
    name: str
    body: dict[str, Any]


class InputLine(_Strict):
    """Spelt like a line of a `mien simulate` script."""

    say: Line | None = None
    event: EventKind | None = None


Command = Bare | TypedLine | TaskEvent | Switch | TalkButton | NamedRequest
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
INPUT_LINE = TypeAdapter(InputLine)


def parse(shape: TypeAdapter[Parsed], message: str | bytes) -> Parsed:
    try:
        return shape.validate_json(message)
    except ValidationError as errors:
        error = errors.errors()[0]
        place = f"{error['loc'][-1]}: " if error["loc"] else ""
        raise MienError(place + error["msg"][:300]) from None


def signal_of(command: Command, now_s: float) -> object | None:
    match command:
        case Bare(type="stop"):
            return Trip(now_s, TripCause.STOP, "the console's Stop button")
        case Bare(type="reset"):
            return Reset(now_s)
        case TypedLine():
            return Typed(command.text)
        case TaskEvent():
            return Event(now_s, command.event)
        case Switch():
            return SenseSwitch(command.sense, command.on)
        case TalkButton():
            return PushToTalk(command.pressed)
    return None
