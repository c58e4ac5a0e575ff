"""The operations of the rules that Python has no operator for."""

import math
import struct
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

_Peek = Callable[[bytearray, int], tuple[int, ...]]
_PeekFloat = Callable[[bytearray, int], tuple[float, ...]]

isqrt = math.isqrt
sqrt = math.sqrt

peek_i32: _Peek = struct.Struct("<i").unpack_from
peek_i64: _Peek = struct.Struct("<q").unpack_from
peek_u32: _Peek = struct.Struct("<I").unpack_from
peek_f64: _PeekFloat = struct.Struct("<d").unpack_from
poke_i32 = struct.Struct("<i").pack_into
poke_i64 = struct.Struct("<q").pack_into
poke_u32 = struct.Struct("<I").pack_into
poke_f64 = struct.Struct("<d").pack_into


def pack(code: str, data: bytearray, at: int, values: Sequence[float]) -> None:
    struct.pack_into(f"<{len(values)}{code}", data, at, *values)


def unpack(code: str, data: bytearray, at: int, count: int) -> tuple[Any, ...]:
    return struct.unpack_from(f"<{count}{code}", data, at)


def allow_calls(depth: int) -> None:
    """Makes room for the rules' calls on top of the usual room for the host's."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + depth))


class Site(NamedTuple):
    """A place that can fault."""

    kind: str
    file: str
    line: int
    message: str
