"""The Form's own types."""

# An enum may have a member called I or O.
# ruff: noqa: E741, RUF100

import dataclasses
import enum
from collections.abc import Callable
from typing import Any

from . import _codec, _rules


class _Enum(enum.IntEnum):
    """Prints as a name in every version of Python."""

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@dataclasses.dataclass(frozen=True, slots=True)
class Entity:
    """A copy of an entity. Ids count up from 1 across all kinds, and are never used again."""

    id: int


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class HostEvent:
    """What a host can send with a step, from one of the players."""

    sender: int = 0


@dataclasses.dataclass(frozen=True, slots=True)
class Effect:
    """What the rules can tell the host."""


@dataclasses.dataclass(frozen=True, slots=True)
class _Kind:
    count: Callable[[_rules.Rules], int]
    find: Callable[[_rules.Rules, int], int]
    read: Callable[[_rules.Rules, int], None]
    codec: _codec.Codec[Any]
