package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/ir"
)

// ParseJSON reads one JSON value, keeping each number's digits as a json.Number.
func ParseJSON(text []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var data any
	if err := decoder.Decode(&data); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more follows the JSON value")
	}
	return data, nil
}

// FromJSON turns what ParseJSON gave into a value of a type that a host may
// give, and checks its ranges. Fields that an object leaves out keep the value
// that they have in base, which is not changed. An error names its place,
// starting from path.
func FromJSON(path string, t *ir.Type, base ir.Value, data any) (ir.Value, error) {
	switch t.Class {
	case ir.Vector, ir.Struct:
		return fieldsFromJSON(path, t, base, data)
	case ir.Array, ir.List:
		return elementsFromJSON(path, t, base.Items, data)
	case ir.Grid:
		return gridFromJSON(path, t, base, data)
	}
	n, err := scalarFromJSON(t, data)
	if err != nil {
		return ir.Value{}, fmt.Errorf("%s: %w", path, err)
	}
	return ir.Value{N: n}, nil
}

func fieldsFromJSON(path string, t *ir.Type, base ir.Value, data any) (ir.Value, error) {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	object, err := Object(data, names...)
	if err != nil {
		return ir.Value{}, fmt.Errorf("%s: %w", path, err)
	}
	items := slices.Clone(base.Items)
	for i, field := range t.Fields {
		if given, ok := object[field.Name]; ok {
			if items[i], err = FromJSON(path+"."+field.Name, field.Type, items[i], given); err != nil {
				return ir.Value{}, err
			}
		}
	}
	return ir.Value{Items: items}, nil
}

func elementsFromJSON(path string, t *ir.Type, base []ir.Value, data any) (v ir.Value, err error) {
	list, ok := data.([]any)
	switch {
	case !ok:
		return v, fmt.Errorf("%s: %w", path, mismatch("a list", data))
	case len(list) > t.Len || len(list) < t.Len && t.Class == ir.Array:
		return v, fmt.Errorf("%s: %d elements do not fit %s", path, len(list), t)
	}
	v.Items = make([]ir.Value, len(list))
	for i, given := range list {
		if t.Class == ir.Array {
			v.Items[i] = base[i]
		} else {
			v.Items[i] = t.Elem.Initial(nil)
		}
		path := fmt.Sprintf("%s[%d]", path, i)
		if v.Items[i], err = FromJSON(path, t.Elem, v.Items[i], given); err != nil {
			return v, err
		}
		if t.Class == ir.List {
			if err := Complete(path, t.Elem, v.Items[i]); err != nil {
				return v, err
			}
		}
	}
	return v, nil
}

func gridFromJSON(path string, t *ir.Type, base ir.Value, data any) (ir.Value, error) {
	var rows, cells []ir.Value
	for row := range slices.Chunk(base.Items, t.Width) {
		rows = append(rows, ir.Value{Items: row})
	}
	row := &ir.Type{Class: ir.Array, Elem: t.Elem, Len: t.Width}
	grid, err := elementsFromJSON(path, &ir.Type{Class: ir.Array, Elem: row, Len: t.Height()}, rows, data)
	for _, row := range grid.Items {
		cells = append(cells, row.Items...)
	}
	return ir.Value{Items: cells}, err
}

// Complete checks that no number was left at a zero that its range leaves out.
func Complete(path string, t *ir.Type, v ir.Value) error {
	if t.IsScalar() && !t.Bounds().Contains(v.N) {
		return fmt.Errorf("%s: needs a value of %s", path, t)
	}
	for i, item := range v.Items {
		if err := Complete(ItemPlace(path, t, i), t.Item(i), item); err != nil {
			return err
		}
	}
	return nil
}

func scalarFromJSON(t *ir.Type, data any) (int64, error) {
	text, isText := data.(string)
	switch t.Class {
	case ir.Bool:
		if _, ok := data.(bool); !ok {
			return 0, mismatch("true or false", data)
		}
		if data == true {
			return 1, nil
		}
		return 0, nil
	case ir.Enum:
		if !isText {
			return 0, mismatch("the name of a member of "+t.Name, data)
		}
		n, err := Lookup("member of "+t.Name, text, t.Members)
		return int64(n), err
	case ir.Color:
		return colorFromJSON(text, data)
	}
	return numberFromJSON(t, data)
}

func colorFromJSON(text string, data any) (int64, error) {
	if len(text) == len("#rrggbb") {
		text += "ff"
	}
	digits, marked := strings.CutPrefix(text, "#")
	n, err := strconv.ParseUint(digits, 16, 32)
	if !marked || len(digits) != 8 || err != nil {
		return 0, mismatch(`a color such as "#ff8800"`, data)
	}
	return int64(int32(n)), nil
}

// numberFromJSON reads a double, as every JSON library writes one, and rounds a
// fixed to nearest.
func numberFromJSON(t *ir.Type, data any) (int64, error) {
	number, ok := data.(json.Number)
	if !ok {
		return 0, mismatch("a number", data)
	}
	x, _ := number.Float64() // one that is too large is infinite, and fails the range
	if t.Class == ir.Float {
		if !t.Bounds().Contains(ir.FloatN(x)) {
			return 0, fmt.Errorf("%.40s is outside %s", number, t)
		}
		return ir.FloatN(x), nil
	}
	if t.Class == ir.Fixed {
		x = math.Round(x * ir.One)
	} else if x != math.Trunc(x) {
		return 0, mismatch("a whole number", data)
	}
	if bounds := t.Bounds(); x < float64(bounds.Min) || x > float64(bounds.Max) {
		return 0, fmt.Errorf("%.40s is outside %s", number, t)
	}
	return int64(x), nil
}

// Object checks that data is an object with no other keys than these.
func Object(data any, keys ...string) (map[string]any, error) {
	object, ok := data.(map[string]any)
	if !ok && len(keys) == 0 {
		return nil, mismatch("an object", data)
	} else if !ok {
		return nil, mismatch(fmt.Sprintf("an object with %.200s", strings.Join(keys, ", ")), data)
	}
	var unknown []string
	for key := range object {
		if !slices.Contains(keys, key) {
			unknown = append(unknown, key)
		}
	}
	if unknown != nil {
		_, err := Lookup("field", slices.Min(unknown), keys)
		return nil, err
	}
	return object, nil
}

// Lookup finds a name among those of some sort of thing, or says what might have been meant.
func Lookup(sort, name string, names []string) (int, error) {
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	hint := "there are none"
	if closest, ok := phrase.Closest(name, names); ok {
		hint = fmt.Sprintf("did you mean %q?", closest)
	} else if len(names) > 0 {
		hint = fmt.Sprintf("choose from %.200s", strings.Join(names, ", "))
	}
	return 0, fmt.Errorf("unknown %s %.40q; %s", sort, name, hint)
}

func mismatch(wanted string, data any) error {
	found, _ := json.Marshal(data) // it was JSON before
	return fmt.Errorf("expected %s, found %.40s", wanted, found)
}
