package lsp

import (
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// needsHost has the codes that mean nothing in a library, since a Form that imports it may do what is missing.
var needsHost = []string{"event-coverage", "unheard-event", "unreachable-state"}

// publish sends the diagnostics of each file whose diagnostics or version have changed.
func (s *server) publish() {
	if s.phase != running {
		return
	}
	s.complain("checking", guarded(func() error {
		s.noticeChanges()
		files := s.diagnostics()
		for _, path := range slices.Sorted(maps.Keys(s.published)) {
			if files[path] == nil {
				s.withdraw(path)
			}
		}
		for _, path := range slices.Sorted(maps.Keys(files)) {
			s.send(path, files[path])
		}
		return nil
	}))
}

// diagnostics gives those of each file that is open or has any.
func (s *server) diagnostics() map[string][]protocol.Diagnostic {
	files := map[string][]protocol.Diagnostic{}
	for path := range s.buffers {
		files[path] = []protocol.Diagnostic{}
	}
	type identity struct {
		protocol.Location
		message string
	}
	seen := map[identity]bool{} // two Forms may find the same in a file that they share
	for _, p := range s.active() {
		for _, problem := range s.problems(p) {
			if id := (identity{s.location(problem.Place), problem.Message}); !seen[id] {
				seen[id], files[problem.Source.Path] = true, append(files[problem.Source.Path], s.diagnostic(problem))
			}
		}
	}
	return files
}

// problems gives those of a project, each with its echoes in the other files that it is about.
func (s *server) problems(p *project) (all []checker.Problem) {
	a := s.checked(p)
	firstErrors := map[string]checker.Problem{}
	for _, problem := range a.Problems {
		if p.alone && slices.Contains(needsHost, problem.Code) {
			continue
		}
		all = append(all, problem)
		for _, note := range problem.Related {
			if note.Source != problem.Source && !s.isForm(note.Source.Path) {
				all = append(all, echo(problem, note.Place, problem.Message))
			}
		}
		if _, has := firstErrors[problem.Source.Path]; !has && problem.Severity == checker.Error {
			firstErrors[problem.Source.Path] = problem
		}
	}
	all = append(all, s.echoesAtPaths(p, firstErrors)...)
	return slices.DeleteFunc(all, func(problem checker.Problem) bool { return p.alone && problem.Source.Path == p.entry() })
}

// echoesAtPaths shows the first error of a file at each path in an open file that leads to it, however far.
func (s *server) echoesAtPaths(p *project, firstErrors map[string]checker.Problem) (echoes []checker.Problem) {
	if len(firstErrors) == 0 {
		return nil
	}
	paths := s.checked(p).Mentions(func(name syntax.Name) bool { return name.Text == "" })
	for known := 0; known < len(firstErrors); {
		known = len(firstErrors)
		for _, m := range paths {
			if first, has := firstErrors[m.Symbol.Name]; has && firstErrors[m.Source.Path].Source == nil {
				firstErrors[m.Source.Path] = first
			}
		}
	}
	for _, m := range paths {
		if first, has := firstErrors[m.Symbol.Name]; has && first.Source != m.Source && m.Symbol.Name != p.entry() && s.buffers[m.Source.Path] != nil {
			echoes = append(echoes, echo(first, m.Place, lineOf(first.Place)+": "+first.Message))
		}
	}
	return echoes
}

// echo shows a problem in another file, and leads back to it.
func echo(problem checker.Problem, at checker.Place, message string) checker.Problem {
	return checker.Problem{
		Remark: checker.Remark{Place: at, Message: message}, Severity: problem.Severity, Code: problem.Code, Hint: problem.Hint,
		Related: []checker.Remark{{Place: problem.Place, Message: "reported here"}},
	}
}

func (s *server) diagnostic(problem checker.Problem) protocol.Diagnostic {
	message := problem.Message
	if problem.Hint != "" {
		message += "\nhint: " + problem.Hint
	}
	d := protocol.Diagnostic{
		Range: s.rangeOf(problem.Place), Severity: protocol.DiagnosticSeverityError,
		Code: protocol.String(problem.Code), Source: protocol.NewOptional("formc"), Message: protocol.String(message),
	}
	if problem.Severity == checker.Warning {
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	if problem.Code == "unused-value" || problem.Code == "unreachable-state" {
		d.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	for _, note := range problem.Related {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: s.location(note.Place), Message: note.Message})
	}
	return d
}

func (s *server) send(path string, diagnostics []protocol.Diagnostic) {
	params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: diagnostics}
	if b := s.buffers[path]; b != nil {
		params.Version.Set(b.version)
	}
	encoded, err := protocol.Marshal(params)
	if s.complain("publishing", err); err == nil && string(encoded) != s.published[path] {
		s.published[path] = string(encoded)
		s.write(jsonrpc2.NewNotification(protocol.MethodTextDocumentPublishDiagnostics, encoded))
	}
}

// withdraw clears a file's diagnostics.
func (s *server) withdraw(path string) {
	s.send(path, []protocol.Diagnostic{})
	delete(s.published, path)
}
