package lsp

import (
	"net/url"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// buffer is a file that is open in the editor.
type buffer struct {
	uri     uri.URI // as the client spells it
	text    string
	version int32
	isForm  bool // and no shader or level
}

// pathOf gives the file of a document. One that has none, such as a new buffer, gets a path that no file has.
func pathOf(document uri.URI) string {
	if document.IsFile() {
		return filepath.Clean(document.FsPath())
	}
	path, _ := filepath.Abs(filepath.Join(string(filepath.Separator), "unsaved", url.QueryEscape(string(document)))) // at worst empty
	return path
}

func (w *workspace) uriOf(path string) uri.URI {
	if b := w.buffers[path]; b != nil {
		return b.uri
	}
	return uri.File(path)
}

// opening is the parameters of didOpen. Unlike the library's, it keeps the spelling of the URI,
// which some clients compare as text.
type opening struct {
	TextDocument struct {
		URI        string `json:"uri"`
		LanguageID string `json:"languageId"`
		Version    int32  `json:"version"`
		Text       string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *opening) {
	item := params.TextDocument
	document, err := uri.Parse(item.URI)
	if s.complain("didOpen", err); err != nil || item.URI == "" {
		return
	}
	path := pathOf(document)
	s.buffers[path] = &buffer{uri.URI(item.URI), item.Text, item.Version, item.LanguageID == "form" || hasFormName(path)}
	delete(s.published, path)
	s.touch(path)
	s.forgetListing()
}

// change is the parameters of didChange. The library's take a range of null for the start of the
// text, and refuse a version of null.
type change struct {
	TextDocument struct {
		URI     uri.URI `json:"uri"`
		Version int32   `json:"version"`
	} `json:"textDocument"`
	Parts []struct {
		Range *protocol.Range `json:"range"` // nil for the whole text
		Text  string          `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didChange(params *change) {
	path := pathOf(params.TextDocument.URI)
	b := s.buffers[path]
	if b == nil {
		return
	}
	for _, part := range params.Parts {
		start, end := 0, len(b.text)
		if part.Range != nil {
			start, end = s.encoding.offset(b.text, part.Range.Start), s.encoding.offset(b.text, part.Range.End)
		}
		b.text = b.text[:min(start, end)] + part.Text + b.text[max(start, end):]
	}
	b.version = params.TextDocument.Version
	s.touch(path)
}

func (s *server) didSave(*protocol.DidSaveTextDocumentParams) { s.forgetListing() }

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	path := pathOf(params.TextDocument.URI)
	if b := s.buffers[path]; b != nil {
		s.withdraw(path)
		delete(s.buffers, path)
		s.touch(path)
		s.forgetListing()
	}
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	for _, event := range params.Changes {
		if path := pathOf(event.URI); s.buffers[path] == nil {
			s.touch(path)
		}
	}
	s.forgetListing()
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	for _, folder := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(path string) bool { return path == pathOf(folder.URI) })
	}
	for _, folder := range params.Event.Added {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	s.forgetListing()
}
