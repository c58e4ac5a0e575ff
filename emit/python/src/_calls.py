"""Calls to the rules that deal in bytes, and what can go wrong in them."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ._rules import Rules

_HEADER_SIZE = 48
_FIRST_REFUSAL = 2
_REFUSALS = (
    ("bad-input", "an input, host event or setup value is outside its range"),
    ("not-snapshot", "not a snapshot"),
    ("other-version", "the snapshot has an unknown format version"),
    ("other-layout", "the snapshot is of a Form with another state layout"),
    ("damaged", "the snapshot is damaged, or holds a state that this Form cannot have"),
)


class Fault(NamedTuple):
    """What ended a run, or failed one scene. It is the same on every target."""

    kind: str
    tick: int
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}"
        return f"{place}: fault[{self.kind}] at tick {self.tick}: {self.message}"


class Refusal(ValueError):
    """A call that was refused, and has changed nothing.

    The reason is "bad-input", "not-snapshot", "other-version", "other-layout",
    "damaged" or "faulted".
    """

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


def fault(rules: Rules) -> Fault | None:
    return fault_at(rules, rules.api_faulted())


def fault_at(rules: Rules, number: int) -> Fault | None:
    """Sites count from 1, and 0 is no fault."""
    if number == 0:
        return None
    site = rules.SITES[number - 1]
    return Fault(site.kind, rules.api_tick(), site.file, site.line, site.message)


def accept(status: int) -> None:
    if status >= _FIRST_REFUSAL:
        raise Refusal(*_REFUSALS[status - _FIRST_REFUSAL])


def unless_faulted(length: int) -> int:
    if length == 0:
        raise Refusal("faulted", "the game has faulted; reset or restore it first")
    return length


def load(rules: Rules, data: bytes | bytearray) -> int:
    """Hands data that fits to the rules, and gives its length."""
    rules.bytes[: len(data)] = data
    return len(data)


def load_snapshot(rules: Rules, data: bytes) -> int:
    """Of a snapshot that is too long, the header is enough to tell why it is refused."""
    return load(rules, data if len(data) <= len(rules.bytes) else data[:_HEADER_SIZE])


def digest(rules: Rules) -> bytes:
    length = unless_faulted(rules.api_canonical())
    return hashlib.sha256(memoryview(rules.bytes)[_HEADER_SIZE:length]).digest()
