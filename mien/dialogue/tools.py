"""The built-in skills as tools. A call's arguments are read by the same grammars as a person's words."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from mien.dialogue.reading.alerts import LONGEST_REQUEST, with_times
from mien.dialogue.reading.arguments import arguments_of
from mien.dialogue.reading.lists import MAX_ITEMS
from mien.language.lines import Line, listed
from mien.signals import (
    ALERT_CHANGES,
    AlertWords,
    Arguments,
    ArmOperation,
    Intent,
    Request,
    ToolCall,
    ToolSpec,
    When,
)

MEMORY_SEARCH, FORGET, ARM = "memory_search", "forget", "arm"  # the mind serves these itself
LONGEST_TEXT = 2000  # characters of one argument

_ISO_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:?\d\d)?")
_ISO_LENGTH = re.compile(r"P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?")
_ISO_UNITS = ("weeks", "days", "hours", "minutes", "seconds")


class BadCall(ValueError):
    """Worded for the model, which may try again."""


@dataclass(frozen=True, slots=True)
class BuiltInTool:
    """A parameter is given by its description, or by its choices. One whose name ends in ? is optional."""

    description: str
    parameters: Mapping[str, str | tuple[str, ...]] = field(default_factory=dict)
    deed: Line | None = None  # as Mien would offer it; None where the tool changes nothing

    @property
    def schema(self) -> dict[str, Any]:
        properties = {name.rstrip("?"): _property(name, kind) for name, kind in self.parameters.items()}
        required = [name for name in self.parameters if not name.endswith("?")]
        return {"type": "object", "properties": properties, "required": required}


_KINDS = ("timer", "alarm", "reminder", "stopwatch")
_WHICH = "its label or its time, or all"
TOOLS = {
    "alert_set": BuiltInTool(
        "Set a timer, an alarm or a reminder.",
        {
            "when": "in words (40 minutes, tomorrow at 9 am, every Monday at 8 am) or ISO 8601",
            "label?": "",
            "kind?": _KINDS,
        },
        Line("set a timer or a reminder", "设置计时或提醒"),
    ),
    "alert_query": BuiltInTool("Tell of timers and reminders, and the time left.", {"label?": ""}),
    "alert_cancel": BuiltInTool(
        "Cancel a timer or a reminder.",
        {"label?": _WHICH},
        Line("cancel a timer or a reminder", "取消计时或提醒"),
    ),
    "alert_change": BuiltInTool(
        "Change a timer or a reminder.",
        {"operation": ALERT_CHANGES, "label?": _WHICH, "to?": "the new time or name, or by how long"},
        Line("change a timer or a reminder", "修改计时或提醒"),
    ),
    "list_change": BuiltInTool(
        "Change a named list.",
        {"operation": ("add", "remove", "clear", "create"), "list?": "its name", "items?": ""},
        Line("change a list", "修改清单"),
    ),
    "list_query": BuiltInTool("Read a named list.", {"list?": "its name"}),
    "clock": BuiltInTool("The time or date anywhere, or how long until a day.", {"question?": "in words"}),
    "calculate": BuiltInTool(
        "Arithmetic, dilutions, masses and molar masses.",
        {"problem": "such as 17 * 23, or: how many grams of NaCl for 500 mL of 1 M"},
    ),
    "convert": BuiltInTool("Convert units.", {"problem": "such as: 3 cups in mL"}),
    "note_take": BuiltInTool(
        "Write in the person's notebook.", {"text": ""}, Line("take a note", "记一条笔记")
    ),
    "note_query": BuiltInTool("Read the person's notes.", {"topic?": ""}),
    "note_delete": BuiltInTool(
        "Delete the notes on a topic, or the last one.", {"topic?": ""}, Line("delete notes", "删除笔记")
    ),
    "protocol": BuiltInTool(
        "Read a lab protocol step by step.",
        {"operation": ("open", "next", "back", "again", "goto", "list", "close"), "name?": "", "step?": ""},
        Line("go on with a protocol", "操作实验方案"),
    ),
    "document_search": BuiltInTool("Find the passage of the lab's documents that answers.", {"query": ""}),
    "gesture": BuiltInTool(
        "Make a gesture with the arm.",
        {"operation": ("wave", "nod", "shake", "shrug")},
        Line("gesture", "做个手势"),
    ),
    ARM: BuiltInTool(
        "Use the arm: point at a taught place, perform a taught motion, hold a thing, give it back, park, "
        "wake, let the person teach it by hand, finish that lesson, and list or forget what was taught.",
        {"operation": tuple(one.value for one in ArmOperation), "name?": "of the place or the motion"},
        Line("use the arm", "使用机械臂"),
    ),
    "look": BuiltInTool(
        "Answer from the camera.", {"question": ""}, Line("use the camera", "用摄像头看一下")
    ),
    "undo": BuiltInTool("Undo the last change.", {}, Line("undo the last change", "撤销上一次改动")),
    MEMORY_SEARCH: BuiltInTool(
        "Recall what the person has told you.", {"query": "as they would ask it: where is my key?"}
    ),
    FORGET: BuiltInTool("Offer to forget what you know about a topic.", {"topic": ""}),
}
_INTENTS = {intent.value.replace(".", "_"): intent for intent in Intent}


def specs_of(intents: set[Intent]) -> tuple[ToolSpec, ...]:
    """Those of the skills at hand, and memory's."""
    names = (name for name in TOOLS if name in (MEMORY_SEARCH, FORGET) or _INTENTS[name] in intents)
    return tuple(map(spec_of, names))


def spec_of(name: str) -> ToolSpec:
    return ToolSpec(name, TOOLS[name].description, TOOLS[name].schema)


def intent_of(name: str) -> Intent:
    return _INTENTS.get(name, Intent.SKILL) if name in TOOLS else Intent.SKILL


def given_in(call: ToolCall) -> dict[str, Any]:
    """Its arguments, without those that are null. A built-in tool's are checked, and are then all text."""
    try:
        given = json.loads(call.arguments, parse_constant=_refuse_constant)
        given = json.loads(given) if isinstance(given, str) else given  # some models encode them twice
    except (ValueError, RecursionError):
        raise BadCall("the arguments are not JSON") from None
    if not isinstance(given, dict):
        raise BadCall("the arguments are not a JSON object")
    given = {name: value for name, value in given.items() if value is not None}
    return _checked(given, TOOLS[call.name].schema) if call.name in TOOLS else given


def request_of(name: str, given: Mapping[str, Any]) -> Request:
    intent, operation = intent_of(name), given.get("operation", "")
    words = next((given[key] for key in ("question", "problem", "query", "text") if key in given), "")
    subject = next((given[key] for key in ("list", "topic", "name") if key in given), words)
    arguments = Arguments(subject, given.get("items", ()), explicit=True)
    if name.startswith("alert"):
        arguments = _alert(name.removeprefix("alert_"), given)
    elif intent in (Intent.CLOCK, Intent.CALCULATE, Intent.CONVERT):
        words = words or "the date and time"
        arguments = arguments_of(words, intent, "")
    elif intent is Intent.PROTOCOL:
        arguments = replace(arguments, number=arguments_of(given.get("step", ""), intent, operation).number)
    elif intent in (Intent.NOTE_QUERY, Intent.NOTE_DELETE):
        operation = "all" if intent is Intent.NOTE_QUERY else "about" if subject else "last"
    return Request(intent, operation, 1.0, words, arguments)


def read_back(name: str, given: Mapping[str, Any], chinese: bool) -> str:
    deed = TOOLS[name].deed if name in TOOLS else None
    values = [part for value in given.values() for part in (value if isinstance(value, tuple) else [value])]
    details = ("：" if chinese else ": ") + listed(map(str, values), chinese) if values else ""
    return (deed(chinese) if deed else name.replace("_", " ")) + details


def _property(name: str, kind: str | tuple[str, ...]) -> dict[str, Any]:
    if name == "items?":
        return {"type": "array", "items": {"type": "string"}}
    if isinstance(kind, tuple):
        return {"type": "string", "enum": list(kind)}
    return {"type": "string", "description": kind} if kind else {"type": "string"}


def _refuse_constant(constant: str) -> None:
    raise ValueError(constant)


def _checked(given: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in given.items():
        if (kind := schema["properties"].get(name)) is None:
            raise BadCall(f"it takes only these arguments: {', '.join(schema['properties']) or 'none'}")
        if kind["type"] == "array":
            parts = value if isinstance(value, list) else [value]
            if len(parts) > MAX_ITEMS:
                raise BadCall(f"{name} may hold {MAX_ITEMS} at most")
            checked[name] = tuple(filter(None, (_text(name, part) for part in parts)))
        elif text := _text(name, value):
            if text not in kind.get("enum", [text]):
                raise BadCall(f"{name} must be one of: {', '.join(kind['enum'])}")
            checked[name] = text
    if missing := [
        name for name in schema["required"] if name not in checked and checked.get("kind") != "stopwatch"
    ]:
        raise BadCall(f"it needs {' and '.join(missing)}")
    return checked


def _text(name: str, value: object) -> str:
    longest = LONGEST_TEXT if name == "text" else LONGEST_REQUEST
    if type(value) not in (str, int, float) or len(str(value)) > longest:
        raise BadCall(f"{name} must be text of at most {longest} characters")
    return "".join(filter(str.isprintable, " ".join(str(value).split())))


def _alert(action: str, given: Mapping[str, Any]) -> Arguments:
    label = given.get("label", "")
    if action == "set":
        return replace(
            _timed(given.get("when", "")), subject=label, alert=AlertWords("set", given.get("kind", ""))
        )
    action = given.get("operation", action)
    named = arguments_of(label, Intent.ALERT_QUERY, "")
    named = replace(named, alert=replace(named.alert, action=action))
    if action == "rename":
        return replace(named, items=(given.get("to", ""),))
    new, role = _timed(given.get("to", "")), "by" if action in ("extend", "shorten", "snooze") else "to"
    times = (
        *(replace(when, role="from") for when in named.times),
        *(replace(when, role=role) for when in new.times),
    )
    return replace(named, times=times, unplaced=new.unplaced) if action in ALERT_CHANGES else named


def _timed(when: str) -> Arguments:
    if found := _ISO_MOMENT.fullmatch(when):
        try:
            at = datetime.fromisoformat(found[1])
        except ValueError:
            raise BadCall(f"{when} is not on the calendar") from None
        zone = re.sub(r"(\d\d):?(\d\d)", r"\1:\2", found[2] or "").replace("Z", "+00:00")
        day = When(when, year=at.year, month=at.month, day=at.day, zone=zone)
        return Arguments(
            times=(replace(day, hour=at.hour, minute=at.minute, period="24", shift_s=at.second),)
        )
    if found := _ISO_LENGTH.fullmatch(when):
        when = " ".join(
            f"{count} {unit}" for count, unit in zip(found.groups(), _ISO_UNITS, strict=True) if count
        )
    read = with_times(Arguments(), when)
    if when and not read.times:
        raise BadCall("the time could not be read; give a length, a time of day, or ISO 8601")
    return Arguments(times=read.times, unplaced=read.unplaced)
