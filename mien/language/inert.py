"""Makes people's text safe to show in a terminal or to save in a text file."""

import json
import re

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# Control codes, the marks that reorder text, and halves of characters, which no encoding can write.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def inert(text: str) -> str:
    """One line, which can neither command a terminal nor pass for another line."""
    return without_controls(_BREAKS.sub(" ", text))


def inert_message(text: str) -> str:
    """For a message that has lines of its own. They are indented, so that none passes for a new message."""
    first, *later = text.split("\n")
    return "\n".join([inert(first), *(f"  {inert(line)}" for line in later)])


def without_controls(text: str) -> str:
    """Keeps line feeds and tabs."""
    return _CONTROLS.sub("", text)


def inert_json(value: object, indent: int | None = None) -> str:
    """Loses nothing, and leaves other scripts readable."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
