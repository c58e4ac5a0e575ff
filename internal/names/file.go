package names

import (
	"slices"
	"strings"
)

// Devices are the names that Windows reserves. No file or folder can have one, in any case or with any extension.
const Devices = `con prn aux nul com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 com¹ com² com³
	lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9 lpt¹ lpt² lpt³`

// IsDevice reports whether Windows takes a file's name for one of the [Devices].
func IsDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return slices.Contains(strings.Fields(Devices), strings.ToLower(stem))
}

// Module spells a Form's name for a package and its files. It gains _form if it is a
// device's or a reserved word, of which each string holds any number, between spaces.
func Module(form string, reserved ...string) string {
	name := Snake.Spell(form)
	if IsDevice(name) || NewScope(reserved...).reserved[name] {
		return name + "_form"
	}
	return name
}
