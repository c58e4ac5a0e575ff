"""A running instance of the Form."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from . import _calls, _codec, _types
from ._calls import Fault, Refusal
from ._rules import Rules
from ._types import PLAYERS, Effect, Entity, HostEvent, Input, Setup, State, Vars
from .scene import Patch, Scene, _read_nodes, _read_patch

_T = TypeVar("_T")
_E = TypeVar("_E", bound=Entity)
_Argument = tuple[str, _codec.Codec[Any], object]

_MAX_HOST_EVENTS = 4096
_DEFAULT_SETUP = Setup()
_IDLE = (Input(),) * PLAYERS
_INPUTS = _codec.Array(_types._INPUT, PLAYERS)
_STATES = _codec.Ages(State)
_PLAYER = _codec.whole(0, PLAYERS - 1)


class _Events(_codec.Codec[HostEvent]):
    def write(self, out: bytearray, value: object) -> None:
        if not isinstance(value, (list, tuple)) or len(value) > _MAX_HOST_EVENTS:
            raise _codec.Mismatch(
                f"a list or tuple of at most {_MAX_HOST_EVENTS}", value
            )
        for index, event in enumerate(value):
            try:
                self.write_event(out, event)
            except _codec.Mismatch as mismatch:
                raise mismatch.within(f"[{index}]") from None

    def write_event(self, out: bytearray, event: Any) -> None:
        if type(event) not in _types._EVENTS:
            raise _codec.Mismatch("one of this Form's host events", event)
        number, arguments = _types._EVENTS[type(event)]
        _codec.INT.write(out, number)
        try:
            _PLAYER.write(out, event.sender)
        except _codec.Mismatch as mismatch:
            raise mismatch.within(".sender") from None
        arguments.write(out, event)


_EVENTS = _Events()


class Memento:
    """A copy of a game's state that stays in this process. See Game.remember."""

    __slots__ = ("_state",)

    def __init__(self) -> None:
        self._state = b""


class Game:
    """One run of the Form.

    Games share nothing, and may be pickled or given to copy.deepcopy. A call
    with a wrong value raises Refusal and changes nothing.
    """

    __slots__ = ("_rules",)

    def __init__(self, seed: int = 0, setup: Setup = _DEFAULT_SETUP) -> None:
        """Starts a run. If the Form faults before its first tick, `fault` says so."""
        self._rules = Rules()
        self.reset(seed, setup)

    def reset(self, seed: int = 0, setup: Setup = _DEFAULT_SETUP) -> Fault | None:
        """Starts again as a new Game does, in the same memory."""
        arguments = ("seed", _codec.SEED, seed), ("setup", _types._SETUP, setup)
        return self._call(self._rules.api_reset, *arguments)

    def step(
        self, inputs: Sequence[Input] = (), events: Sequence[HostEvent] = ()
    ) -> Fault | None:
        """Runs one tick with an input for each player, and gives its fault if it has one.

        No inputs at all mean the defaults. A faulted game gives its fault again.
        """
        if isinstance(inputs, (list, tuple)) and not inputs:
            inputs = _IDLE
        arguments = ("inputs", _INPUTS, inputs), ("events", _EVENTS, events)
        return self._call(self._rules.api_step, *arguments)

    @property
    def fault(self) -> Fault | None:
        """The fault that has ended the run. It lasts until a reset or a restore."""
        return _calls.fault(self._rules)

    @property
    def tick(self) -> int:
        """How many ticks have finished."""
        return self._rules.api_tick()

    @property
    def finished(self) -> bool:
        """Whether the Form's chart has reached a final state at its root."""
        return self._rules.api_finished() != 0

    @property
    def effects(self) -> list[Effect]:
        """What the last step or reset emitted, in order."""
        rules = self._rules
        return [
            self._read(_types._EFFECTS[rules.api_effect(i)])
            for i in range(rules.api_effects())
        ]

    @property
    def setup(self) -> Setup:
        """The setup that the run started with."""
        self._rules.api_setup()
        return self._read(_types._SETUP)

    @property
    def inputs(self) -> tuple[Input, ...]:
        """Each player's input in the last tick."""
        self._rules.api_input()
        return self._read(_INPUTS)

    @property
    def vars(self) -> Vars:
        """The Form's vars."""
        return Vars(self._rules)

    @property
    def states(self) -> dict[State, int]:
        """The active states of the Form's chart, in document order, with their ages."""
        self._rules.api_ages()
        return self._read(_STATES)

    def count(self, kind: type[Entity]) -> int:
        """How many entities of a kind there are."""
        return _types._KINDS[kind].count(self._rules)

    def entities(self, kind: type[_E]) -> list[_E]:
        """Copies of a kind's entities, in spawn order."""
        return [self._entity(kind, number) for number in range(self.count(kind))]

    def get(self, kind: type[_E], ref: int | None) -> _E | None:
        """A copy of the entity with an id, if it is alive and of that kind."""
        number = -1 if ref is None else _types._KINDS[kind].find(self._rules, ref)
        return None if number < 0 else self._entity(kind, number)

    def scene(self, viewer: int = 0) -> Scene:
        """Builds what the Form's view shows to a player."""
        fault, reader = self._view(self._rules.api_scene, viewer)
        return Scene(fault=fault) if fault else Scene(_read_nodes(reader))

    def patch(self, viewer: int = 0) -> Patch:
        """Like scene, but gives only what differs from the last scene.

        That is the last that either of them built, for any viewer. The first
        patch adds every node.
        """
        fault, reader = self._view(self._rules.api_patch, viewer)
        return Patch(fault=fault) if fault else _read_patch(reader)

    def save(self) -> bytes:
        """Gives a snapshot, which any target can restore."""
        return bytes(self._snapshot())

    def save_into(self, buffer: bytearray) -> None:
        """Replaces what a buffer holds with a snapshot."""
        buffer[:] = self._snapshot()

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes on from a snapshot, with no effects and no fault."""
        if not isinstance(snapshot, (bytes, bytearray, memoryview)):
            raise Refusal("not-snapshot", "not a snapshot")
        length = _calls.load_snapshot(self._rules, bytes(snapshot))
        _calls.accept(self._rules.api_restore(length))

    def remember(self) -> Memento:
        """Like save, but faster, for the copy has no checksum."""
        length = _calls.unless_faulted(self._rules.api_canonical())
        memento = Memento()
        memento._state = bytes(memoryview(self._rules.bytes)[:length])
        return memento

    def rewind(self, memento: Memento) -> None:
        """Like restore, for what any game's remember gave. The state is not checked."""
        if not isinstance(memento, Memento) or not memento._state:
            raise Refusal("not-snapshot", "not a snapshot")
        self._rules.api_resume(_calls.load(self._rules, memento._state))

    def hash(self) -> bytes:
        """The SHA-256 of the state's canonical bytes."""
        return _calls.digest(self._rules)

    def checksum(self) -> int:
        """A 32-bit digest of the same bytes. In Python, hash is the faster."""
        return self._rules.api_checksum(
            _calls.unless_faulted(self._rules.api_canonical())
        )

    def _snapshot(self) -> memoryview:
        length = _calls.unless_faulted(self._rules.api_save())
        return memoryview(self._rules.bytes)[:length]

    def _entity(self, kind: type[_E], number: int) -> _E:
        readers = _types._KINDS[kind]
        readers.read(self._rules, number)
        entity: _E = self._read(readers.codec)
        return entity

    def _read(self, codec: _codec.Codec[_T]) -> _T:
        return codec.read(_codec.Reader(self._rules.bytes))

    def _view(
        self, entry: Callable[[int], int], viewer: int
    ) -> tuple[Fault | None, _codec.Reader]:
        _encode(("viewer", _PLAYER, viewer))
        entry(int(viewer))
        reader = _codec.Reader(self._rules.bytes)
        return _calls.fault_at(self._rules, _codec.INT.read(reader)), reader

    def _call(self, entry: Callable[[int], int], *arguments: _Argument) -> Fault | None:
        _calls.accept(entry(_calls.load(self._rules, _encode(*arguments))))
        return _calls.fault(self._rules)


def _encode(*arguments: _Argument) -> bytearray:
    """Raises Refusal for a value that is not of its type."""
    out = bytearray()
    for name, codec, value in arguments:
        try:
            codec.write(out, value)
        except _codec.Mismatch as mismatch:
            raise Refusal("bad-input", f"{name}{mismatch.path} {mismatch}") from None
    return out
