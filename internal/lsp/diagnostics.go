package lsp

import (
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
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

func (s *server) problems(p *project) []checker.Problem {
	return slices.DeleteFunc(slices.Clone(s.checked(p).Problems), func(problem checker.Problem) bool {
		return p.alone && (problem.Source.Path == p.entry() || slices.Contains(needsHost, problem.Code))
	})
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
