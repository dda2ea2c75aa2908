"""The OpenAPI description of an endpoint, drawn from its options and from the result's own fields."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from datetime import date
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from nutgraf.result import written_fields
from nutgraf.web.api import Endpoint, Input

Schema = dict[str, Any]

_ERRORS = {
    400: "An option or the JSON is wrong.",
    401: "The server needs its token.",
    403: "The Host or Origin header names another site.",
    413: "The input is past a limit on size or time.",
    422: "The file cannot be read or used.",
    500: "The work on this input failed. Other requests are not affected.",
}
_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null", date: "string"}
_FILE = {"type": "string", "format": "binary"}


def operation(endpoint: Endpoint) -> Schema:
    options = endpoint.takes.model_json_schema()
    form = _object({"file": {"type": "array", "items": _FILE}})
    error = {"application/json": {"schema": _object({"detail": {"type": "string"}})}}
    return {
        "parameters": [
            {"name": name, "in": "query", "description": schema["description"], "schema": schema}
            for name, schema in sorted(options["properties"].items(), key=lambda item: item[0] in Input.model_fields)
            if name != "text"
        ],
        "requestBody": {
            "required": True,
            "content": {
                "application/json": {"schema": options | {"required": ["text"]}},
                "application/octet-stream": {"schema": _FILE},
                "multipart/form-data": {"schema": form},
            },
        },
        "responses": {
            "200": {"content": {"application/json": {"schema": _schema(endpoint.gives)}}},
            **{str(status): {"description": about, "content": error} for status, about in _ERRORS.items()},
        },
    }


def _schema(kind: Any) -> Schema:
    """As `to_dict` writes it. Pydantic would make named tuples arrays, and list view-only fields."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(each) for each in arguments]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (list, tuple, Sequence):
        return {"type": "array", "items": _schema(arguments[0])}
    if origin in (dict, Mapping):
        return {"type": "object", "additionalProperties": _schema(arguments[1])}
    if issubclass(kind, Enum):
        return {"enum": [each.value for each in kind]}
    names = written_fields(kind) if is_dataclass(kind) else kind._fields
    lazy = {name: get_type_hints(getattr(kind, name).func)["return"] for name in getattr(kind, "LAZY", ())}
    hints = get_type_hints(kind) | lazy
    return _object({name: _schema(hints[name]) for name in names})


def _object(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}
