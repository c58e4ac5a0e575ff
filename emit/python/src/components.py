"""The scene components, for Node.get. They have a namespace of their own."""

# No Form needs all the imports.
# ruff: noqa: F401, RUF100

import dataclasses
from typing import Any

from . import _codec, _types
from ._types import _Enum


@dataclasses.dataclass(frozen=True, slots=True)
class Component:
    """A set of fields that a node can have."""
