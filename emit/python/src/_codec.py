"""Moves typed values in and out of the bytes that the rules share with the host."""

import enum
import math
import numbers
import struct
import sys
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
E = TypeVar("E", bound=enum.IntEnum)

_ONE = 65536


class Vec2(NamedTuple):
    """A vec2 or an fvec2."""

    x: float = 0.0
    y: float = 0.0


class Vec3(NamedTuple):
    """A vec3 or an fvec3."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class IVec2(NamedTuple):
    """An ivec2."""

    x: int = 0
    y: int = 0


class Mismatch(Exception):
    """A value is not of its type. The path to it grows as this passes outward."""

    def __init__(self, wanted: str, value: object) -> None:
        super().__init__(f"must be {wanted}, not {_describe(value)}")
        self.path = ""

    def within(self, step: str) -> "Mismatch":
        self.path = step + self.path
        return self


def _describe(value: object) -> str:
    if isinstance(value, (list, tuple)):
        return f"a {type(value).__name__} of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge int"
    return f"{value!r:.60}"


class Reader:
    """Goes through what the rules have left."""

    __slots__ = ("at", "data")

    def __init__(self, data: bytearray) -> None:
        self.data = data
        self.at = 0

    def run(self) -> bytearray:
        """Takes bytes that stand behind their length."""
        length = INT.read(self)
        self.at += length
        return self.data[self.at - length : self.at]


class Codec(Generic[T]):
    """How the values of one type are encoded."""

    def read(self, reader: Reader) -> T:
        raise NotImplementedError

    def write(self, out: bytearray, value: object) -> None:
        """Appends a value, or raises Mismatch. Some types never come from a host."""
        raise NotImplementedError


class Whole(Codec[int]):
    def __init__(self, code: str, least: int, most: int) -> None:
        self.format = struct.Struct(code)
        self.least = least
        self.most = most

    def read(self, reader: Reader) -> int:
        value: int = self.format.unpack_from(reader.data, reader.at)[0]
        reader.at += self.format.size
        return value

    def write(self, out: bytearray, value: object) -> None:
        # Integral lets NumPy's integers in.
        if type(value) not in (int, bool) and isinstance(value, numbers.Integral):
            value = int(value)
        if type(value) is not int or not self.least <= value <= self.most:
            raise Mismatch(f"an int in {self.least}..={self.most}", value)
        out += self.format.pack(value)


def whole(least: int, most: int) -> Whole:
    return Whole("<i", least, most)


INT = whole(-(2**31), 2**31 - 1)
COLOR = Whole("<I", 0, 2**32 - 1)
SEED = Whole("<Q", 0, 2**64 - 1)


class Bool(Codec[bool]):
    def read(self, reader: Reader) -> bool:
        reader.at += 1
        return reader.data[reader.at - 1] != 0

    def write(self, out: bytearray, value: object) -> None:
        if not isinstance(value, bool):
            raise Mismatch("a bool", value)
        out.append(value)


class Fixed(Codec[float]):
    def __init__(self, least: int, most: int) -> None:
        self.raw = Whole("<q", least, most)

    def read(self, reader: Reader) -> float:
        return self.raw.read(reader) / _ONE

    def write(self, out: bytearray, value: object) -> None:
        raw = _nearest(value)
        if raw is None or not self.raw.least <= raw <= self.raw.most:
            bounds = f"{self.raw.least / _ONE}..={self.raw.most / _ONE}"
            raise Mismatch(f"a number in {bounds}", value)
        out += self.raw.format.pack(raw)


def _nearest(value: object) -> int | None:
    """Rounds halves away from zero. Half steps are exact, where adding 0.5 is not."""
    try:
        halves = math.trunc(_as_float(value) * 2 * _ONE)
    except (OverflowError, ValueError):
        return None
    return (halves + 1) // 2 if halves > 0 else halves // 2


class Float(Codec[float]):
    format = struct.Struct("<d")

    def __init__(self, least: float, most: float) -> None:
        self.least = least
        self.most = most

    def read(self, reader: Reader) -> float:
        value: float = self.format.unpack_from(reader.data, reader.at)[0]
        reader.at += self.format.size
        return value

    def write(self, out: bytearray, value: object) -> None:
        number = _as_float(value)
        if not self.least <= number <= self.most:
            raise Mismatch(f"a number in {self.least}..={self.most}", value)
        out += self.format.pack(number)


def _as_float(value: object) -> float:
    """Gives NaN for what is no number, or too large a one."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return math.nan
    try:
        return float(value)
    except OverflowError:
        return math.nan


class Ref(Codec[int | None]):
    def read(self, reader: Reader) -> int | None:
        return INT.read(reader) or None


class Text(Codec[str]):
    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts

    def read(self, reader: Reader) -> str:
        return self.texts[INT.read(reader)]


class Utf8(Codec[str]):
    """A text within a scene."""

    def read(self, reader: Reader) -> str:
        return reader.run().decode()


BOOL = Bool()
FIXED = Fixed(-(2**47), 2**47 - 1)
FLOAT = Float(-sys.float_info.max, sys.float_info.max)
REF = Ref()
UTF8 = Utf8()


class Member(Codec[E]):
    def __init__(self, cls: type[E]) -> None:
        self.cls = cls
        self.members = tuple(cls)

    def read(self, reader: Reader) -> E:
        return self.members[INT.read(reader)]

    def write(self, out: bytearray, value: object) -> None:
        if not isinstance(value, self.cls):
            raise Mismatch(f"a member of {self.cls.__name__}", value)
        out += INT.format.pack(value)


class Ages(Codec[dict[E, int]]):
    """The active states of a chart, but for its root."""

    def __init__(self, states: type[E]) -> None:
        self.states = tuple(states)

    def read(self, reader: Reader) -> dict[E, int]:
        INT.read(reader)
        return {state: age for state in self.states if (age := INT.read(reader)) >= 0}


class Record(Codec[T]):
    def __init__(self, cls: type[T], *parts: Codec[Any]) -> None:
        self.cls = cls
        self.make: Callable[..., T] = cls
        names: Sequence[str] = vars(cls)["__match_args__"]
        self.fields = tuple(zip(names, parts, strict=True))

    def read(self, reader: Reader) -> T:
        return self.make(*[part.read(reader) for _, part in self.fields])

    def write(self, out: bytearray, value: object) -> None:
        if not isinstance(value, self.cls):
            raise Mismatch(f"of the class {self.cls.__name__}", value)
        for name, part in self.fields:
            try:
                part.write(out, getattr(value, name))
            except Mismatch as mismatch:
                raise mismatch.within(f".{name}") from None


class Array(Codec[tuple[T, ...]]):
    def __init__(self, item: Codec[T], length: int) -> None:
        self.item = item
        self.length = length

    def read(self, reader: Reader) -> tuple[T, ...]:
        return tuple([self.item.read(reader) for _ in range(self.length)])

    def write(self, out: bytearray, value: object) -> None:
        if not isinstance(value, (list, tuple)) or len(value) != self.length:
            raise Mismatch(f"a list or tuple of {self.length}", value)
        _write_items(out, self.item, value)


class List(Codec[tuple[T, ...]]):
    def __init__(self, item: Codec[T], capacity: int) -> None:
        self.item = item
        self.capacity = capacity

    def read(self, reader: Reader) -> tuple[T, ...]:
        return tuple([self.item.read(reader) for _ in range(INT.read(reader))])

    def write(self, out: bytearray, value: object) -> None:
        if not isinstance(value, (list, tuple)) or len(value) > self.capacity:
            raise Mismatch(f"a list or tuple of at most {self.capacity}", value)
        INT.write(out, len(value))
        _write_items(out, self.item, value)


def _write_items(out: bytearray, item: Codec[T], values: Sequence[object]) -> None:
    for index, value in enumerate(values):
        try:
            item.write(out, value)
        except Mismatch as mismatch:
            raise mismatch.within(f"[{index}]") from None
