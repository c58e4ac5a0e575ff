"""The entry through which formc drives the rules in conformance runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _calls

if TYPE_CHECKING:
    from ._rules import Rules

_RESTORE = 2
_HASH = 6
_BAD_INPUT = b"\x02"


def serve(rules: Rules, operation: int, payload: bytes) -> bytes:
    """Answers one request of the harness protocol."""
    if operation == _HASH:
        return b"" if rules.api_faulted() else _calls.digest(rules)
    if operation == _RESTORE:
        length = _calls.load_snapshot(rules, payload)
    elif len(payload) > len(rules.bytes):
        return _BAD_INPUT
    else:
        length = _calls.load(rules, payload)
    return bytes(rules.bytes[: rules.api_serve(operation, length)])
