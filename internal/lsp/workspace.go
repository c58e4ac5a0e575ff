package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/checker"
)

// workspace knows which Forms each file is a part of, and keeps them checked.
type workspace struct {
	folders  []string
	buffers  map[string]*buffer  // by path, as are the rest
	projects map[string]*project // by the main file
	surveys  map[string]*survey
	listing  []string // the Form files on disk; nil until they are needed
}

func newWorkspace() *workspace {
	return &workspace{buffers: map[string]*buffer{}, projects: map[string]*project{}, surveys: map[string]*survey{}}
}

// project is a Form with all its files, or a library that no Form imports.
type project struct {
	main     string
	alone    bool              // it is such a library
	analysis *checker.Analysis // nil if a file has changed
	cache    checker.Cache
	reads    map[string]stamp // the files that the last check asked for, as they were on disk
}

// stamp changes when a file does. It is zero for a file that is missing.
type stamp struct{ size, time int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// touch notes that a file has changed.
func (w *workspace) touch(path string) {
	delete(w.surveys, path)
	for _, p := range w.projects {
		if _, reads := p.reads[path]; reads {
			p.analysis = nil
		}
	}
}

// noticeChanges touches the files that have changed on disk, and reports whether there are any.
func (w *workspace) noticeChanges() (found bool) {
	for _, p := range w.projects {
		for path, old := range p.reads {
			if p.analysis != nil && w.buffers[path] == nil && stampOf(path) != old {
				w.touch(path)
				found = true
			}
		}
	}
	return found
}

// checked gives the analysis of a project's present text.
func (w *workspace) checked(p *project) *checker.Analysis {
	if p.analysis == nil {
		p.reads = map[string]stamp{}
		p.analysis = checker.Analyze(p.entry(), p.overlay(func(path string) (string, bool) {
			p.reads[path] = stampOf(path)
			return w.unsaved(path)
		}), &p.cache)
	}
	return p.analysis
}

// trial checks a project as it would be with other texts for some files.
func (w *workspace) trial(p *project, texts map[string]string) *checker.Analysis {
	return checker.Try(p.entry(), p.overlay(func(path string) (string, bool) {
		if text, found := texts[path]; found {
			return text, true
		}
		return w.unsaved(path)
	}), &p.cache)
}

func (w *workspace) unsaved(path string) (text string, found bool) {
	if b := w.buffers[path]; b != nil {
		return b.text, true
	}
	return "", false
}

// entry gives the file at which a check starts. For a library that is a Form that only imports it.
func (p *project) entry() string {
	if p.alone {
		return p.main + " alone"
	}
	return p.main
}

// overlay adds that Form to other files.
func (p *project) overlay(files checker.Overlay) checker.Overlay {
	return func(path string) (string, bool) {
		if p.alone && path == p.entry() {
			return "form _\nimport \"" + escape(filepath.Base(p.main)) + `"`, true
		}
		return files(path)
	}
}

func (w *workspace) project(main string) *project {
	alone := !w.survey(main).isMain
	if p := w.projects[main]; p == nil || p.alone != alone {
		w.projects[main] = &project{main: main, alone: alone}
	}
	return w.projects[main]
}

// hostsOf gives the projects through which a file is checked: the open Forms that it is a part of,
// or else the nearest such Form on disk, or else the largest library.
func (w *workspace) hostsOf(path string) (hosts []*project) {
	if w.isForm(path) && w.survey(path).isMain {
		return []*project{w.project(path)}
	}
	for _, main := range slices.Sorted(maps.Keys(w.buffers)) {
		if w.isForm(main) && w.survey(main).isMain && w.reads(w.project(main), path) {
			hosts = append(hosts, w.project(main))
		}
	}
	if hosts != nil {
		return hosts
	}
	for _, user := range w.usersOf(path) {
		if w.reads(w.project(user), path) {
			return []*project{w.project(user)}
		}
	}
	return nil
}

// allHostsOf gives those, and every other Form of the workspace that the file is a part of.
func (w *workspace) allHostsOf(path string) []*project {
	hosts := w.hostsOf(path)
	for _, user := range w.usersOf(path) {
		if p := w.project(user); !p.alone && !slices.Contains(hosts, p) && w.reads(p, path) {
			hosts = append(hosts, p)
		}
	}
	return hosts
}

func (w *workspace) reads(p *project, path string) bool {
	w.checked(p)
	_, reads := p.reads[path]
	return reads
}

func (w *workspace) isForm(path string) bool {
	if b := w.buffers[path]; b != nil {
		return b.isForm
	}
	return hasFormName(path)
}

func hasFormName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".form") }

// active gives the projects that the open files need, and lets go of the others.
func (w *workspace) active() (projects []*project) {
	needed := map[string]*project{}
	for _, path := range slices.Sorted(maps.Keys(w.buffers)) {
		for _, p := range w.hostsOf(path) {
			if needed[p.main] == nil {
				needed[p.main], projects = p, append(projects, p)
			}
		}
	}
	w.projects = needed
	return projects
}
