"""Signals as JSON, under schemas that Foxglove and Lichtblick can parse.

Their parser knows no `$ref`, no `anyOf` and no null. So each definition is written out where it is used,
and a field that is None is left out of its message. A field that such a schema cannot describe, a list of
lists for one, is in the messages all the same, and only missing from the schema.
"""

import json
from dataclasses import asdict
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from mien.actuators.arm.so101 import SKELETON

Schema = dict[str, Any]

_SCALARS = ("boolean", "integer", "number", "string")


@cache
def schema_of(kind: type) -> Schema:
    full = TypeAdapter(kind).json_schema()
    return _plain(full, full.get("$defs", {})) or {"type": "object", "properties": {}}


def with_joints(schema: Schema) -> Schema:
    """Names the SO-101's joints, since a viewer offers to plot only what a schema names."""
    properties = dict(schema["properties"])
    if joints := properties.get("joints_deg"):
        properties["joints_deg"] = joints | {
            "properties": {name: {"type": "number"} for name in SKELETON.names}
        }
    return schema | {"properties": properties}


def to_message(signal: Any) -> bytes:
    kind: type = type(signal)
    fields = asdict(signal)
    _set_nulls(fields, schema_of(kind), present=False)
    return json.dumps(fields, separators=(",", ":")).encode()


def fields_in(message: bytes, kind: type) -> Any:
    """With the None of each field that was left out."""
    fields = json.loads(message)
    _set_nulls(fields, schema_of(kind), present=True)
    return fields


def _set_nulls(value: Any, schema: Schema, *, present: bool) -> None:
    if isinstance(value, list | tuple) and "items" in schema:
        for item in value:
            _set_nulls(item, schema["items"], present=present)
    elif isinstance(value, dict) and "properties" in schema:
        for name, field in schema["properties"].items():
            if value.get(name) is not None:
                _set_nulls(value[name], field, present=present)
            elif name in schema["required"]:
                continue  # a message from before the field was added
            elif present:
                value[name] = None
            else:
                del value[name]


def _plain(schema: Schema, definitions: dict[str, Schema]) -> Schema | None:
    """None where the viewers have no way to say it."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        others = {other: definition for other, definition in definitions.items() if other != name}
        return _plain(definitions[name], others) if name in definitions else None  # or it holds itself
    kind = schema.get("type")
    if kind in _SCALARS:
        return {key: schema[key] for key in ("type", "enum") if key in schema}
    if kind == "object":
        return _plain_object(schema, definitions)
    if kind == "array":
        first, *rest = schema.get("prefixItems") or [schema.get("items", {})]
        item = _plain(first, definitions) if all(other == first for other in rest) else None
        return {"type": "array", "items": item} if item and item["type"] != "array" else None
    return None


def _plain_object(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    properties, required = {}, []
    for name, field in schema.get("properties", {}).items():
        options = [option for option in field.get("anyOf", [field]) if option.get("type") != "null"]
        may_be_none = len(options) < len(field.get("anyOf", ()))
        # Leaving None out would bring such a field back as its default.
        has_other_default = name not in schema.get("required", ()) and field.get("default", ...) is not None
        if len(options) != 1 or (may_be_none and has_other_default):
            continue
        if plain := _plain(options[0], definitions):
            properties[name] = plain
            required += [] if may_be_none else [name]
    described: Schema = {"type": "object", "properties": properties, "required": required}
    values = schema.get("additionalProperties")
    if isinstance(values, dict) and values.get("type") in _SCALARS:
        described["additionalProperties"] = {"type": values["type"]}
    return described
