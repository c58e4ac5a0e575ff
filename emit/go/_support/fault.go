package support

import "strconv"

// Fault is an error of the rules, which ends a run, or of the view, which fails one scene.
type Fault struct {
	Kind    string // such as "overflow" or "range"
	Tick    int
	File    string // relative to the folder of the Form's main file
	Line    int
	Message string
}

func (f *Fault) Error() string {
	return f.File + ":" + strconv.Itoa(f.Line) + ": fault[" + f.Kind + "] at tick " + strconv.Itoa(f.Tick) + ": " + f.Message
}

// site is a place in the rules that can fault.
type site struct {
	kind, file string
	line       int
	message    string
}

func (s site) at(tick int64) *Fault {
	return &Fault{Kind: s.kind, Tick: int(tick), File: s.file, Line: s.line, Message: s.message}
}

func (c *core) currentFault() *Fault {
	number := c.apiFaulted()
	if number == 0 {
		return nil
	}
	return sites[number-1].at(c.apiTick())
}
