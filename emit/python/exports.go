package python

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// exports gives __init__.py.
func (t *types) exports() []byte {
	w := printer.Writer{Indent: syntax.Indent}
	w.Line(exportsHeader, names.Comment(t.form.Name))
	w.Items(len(t.public), func(i int) string { return t.public[i] })
	w.Line(")\n\n__all__ = [")
	all := slices.Concat(strings.Fields("components scene Game Memento Scene Fault Refusal Vec2 Vec3 IVec2"), t.public)
	w.Items(len(all), func(i int) string { return quote(all[i]) })
	w.Line("]")
	return w.Bytes()
}

const exportsHeader = generated + `"""The rules of $1. Start at Game."""

# The names are in the Form's order.
# ruff: noqa: I001, RUF022, RUF100

from . import components, scene
from ._calls import Fault, Refusal
from ._codec import IVec2, Vec2, Vec3
from ._game import Game, Memento
from .scene import Scene
from ._types import (`
