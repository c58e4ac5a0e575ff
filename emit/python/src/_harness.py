"""The entry through which formc drives the rules in conformance runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _calls

if TYPE_CHECKING:
    from ._rules import Rules

_RESTORE = 2
_HASH = 6
_SCENE = 8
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
    reply = bytes(rules.bytes[: rules.api_serve(operation, length)])
    return _spelled(rules, reply) if operation >= _SCENE else reply


def _spelled(rules: Rules, reply: bytes) -> bytes:
    """Puts a view's or a watch's fault in the place of its number."""
    verdict = int.from_bytes(reply[:4], "little", signed=True)
    fault = _calls.fault_at(rules, max(verdict, 0))
    if fault is None:
        return reply
    text = f"{fault.kind}\t{fault.line}\t{fault.file}\t{fault.message}"
    return b"\x01\x00\x00\x00" + text.encode()
