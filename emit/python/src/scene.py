"""What a view shows: a tree of nodes, each a set of components."""

import dataclasses
from collections.abc import Iterator
from typing import TypeVar

from . import _codec
from ._calls import Fault
from .components import _COMPONENTS, Component

__all__ = ["Node", "Patch", "Scene"]

_C = TypeVar("_C", bound=Component)


@dataclasses.dataclass(frozen=True, slots=True)
class Node:
    """A node of a Scene or a Patch."""

    index: int  # its place in the scene, from 0
    parent: int | None  # that node's index
    path: str  # the keys from the root down, joined by "/"
    key: str
    components: tuple[Component, ...]

    @property
    def parent_path(self) -> str | None:
        """The path of its parent, unless it is a root."""
        return None if self.parent is None else self.path[: -len(self.key) - 1]

    def get(self, kind: type[_C]) -> _C | None:
        """One of its components, if it has that."""
        return next((c for c in self.components if isinstance(c, kind)), None)


class Scene:
    """A tree of nodes. It iterates in the view's order, each node before its children.

    If the view or the game has faulted, `fault` says so and there are no nodes.
    """

    __slots__ = ("_families", "_nodes", "fault")

    def __init__(
        self, nodes: tuple[Node, ...] = (), fault: Fault | None = None
    ) -> None:
        self.fault = fault
        self._nodes = nodes
        self._families: dict[int | None, list[Node]] = {}
        for node in nodes:
            self._families.setdefault(node.parent, []).append(node)

    @property
    def roots(self) -> tuple[Node, ...]:
        """The nodes that have no parent, in order."""
        return tuple(self._families.get(None, ()))

    def children(self, parent: Node) -> tuple[Node, ...]:
        """The children of one of the scene's nodes, in order."""
        return tuple(self._families.get(parent.index, ()))

    def find(self, path: str) -> Node | None:
        """Searches the nodes for the one with a path."""
        return next((node for node in self._nodes if node.path == path), None)

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, index: int) -> Node:
        return self._nodes[index]

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scene):
            return NotImplemented
        return (self._nodes, self.fault) == (other._nodes, other.fault)

    def __hash__(self) -> int:
        return hash(self._nodes)

    def __repr__(self) -> str:
        return f"Scene({self._nodes!r}, fault={self.fault!r})"


@dataclasses.dataclass(frozen=True, slots=True)
class Patch:
    """What leads from one scene to the next, whose nodes are matched by path.

    Taking the removed and the changed nodes out of the old list, and inserting
    the added and the changed ones by rising index, gives the new list. If the
    view or the game has faulted, `fault` says so and the rest is empty.
    """

    removed: tuple[str, ...] = ()  # paths, in their old order
    added: tuple[Node, ...] = ()
    changed: tuple[Node, ...] = ()  # whole, and also if they have only moved
    fault: Fault | None = None


def _read_nodes(reader: _codec.Reader) -> tuple[Node, ...]:
    return tuple([_read_node(reader) for _ in range(_codec.INT.read(reader))])


def _read_node(reader: _codec.Reader) -> Node:
    number = _codec.INT.read
    index, parent, path = number(reader), number(reader), reader.run()
    key = path[len(path) - number(reader) :]
    end = number(reader) + reader.at
    components = []
    while reader.at < end:
        codec, _size = _COMPONENTS[number(reader)], number(reader)
        components.append(codec.read(reader))
    above = None if parent < 0 else parent
    return Node(index, above, path.decode(), key.decode(), tuple(components))


def _read_patch(reader: _codec.Reader) -> Patch:
    removed = [_codec.UTF8.read(reader) for _ in range(_codec.INT.read(reader))]
    return Patch(tuple(removed), _read_nodes(reader), _read_nodes(reader))
