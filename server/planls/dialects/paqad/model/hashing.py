"""A record's `content_hash`, as paqad's JavaScript works it out."""

import json
from hashlib import sha256

from planls.syntax.json.elements import Elements
from planls.syntax.json.parser import JsonDocument
from planls.syntax.json.scalars import REPLACEMENT, number
from planls.syntax.tree import Node, Object, plain

_NOT_HASHED = ("content_hash", "created_at", "updated_at", "recorded_at")

_stringify = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def content_hash(document: JsonDocument) -> str:
    """The hash of a document with no syntax error. Only the root's keys are sorted."""
    entries = document.root.entries if isinstance(document.root, Object) else []
    hashed = sorted((e for e in entries if e.name not in _NOT_HASHED), key=lambda e: e.name)
    text = _compact(Object(document.root.span, hashed))
    if REPLACEMENT in text:  # The tree has lost what may have been half a surrogate pair.
        values = json.loads(document.text, parse_int=number, parse_float=number)
        text = _stringify({key: values[key] for key in sorted(values) if key not in _NOT_HASHED})
    return sha256(text.encode("utf-8", "backslashreplace")).hexdigest()


def _compact(node: Node) -> str:
    if isinstance(node, Elements):
        return f"[{','.join(node.each(_compact_element))}]"
    if isinstance(node, Object):
        values = {entry.name: entry.value for entry in node.entries}
        return f"{{{','.join(f'{_stringify(key)}:{_compact(v)}' for key, v in values.items())}}}"
    return _compact_element(node)


def _compact_element(node: Node) -> str:
    return _stringify(plain(node))
