package lsp

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

var requests = map[string]func(*server, []byte) ([]byte, error){
	protocol.MethodInitialize:                    request((*server).initialize),
	protocol.MethodShutdown:                      (*server).shutdown,
	protocol.MethodTextDocumentCompletion:        request((*server).complete),
	protocol.MethodTextDocumentSignatureHelp:     request((*server).signatureHelp),
	protocol.MethodTextDocumentHover:             request((*server).hover),
	protocol.MethodTextDocumentDefinition:        request((*server).definition),
	protocol.MethodTextDocumentReferences:        request((*server).references),
	protocol.MethodTextDocumentDocumentHighlight: request((*server).highlights),
	protocol.MethodTextDocumentPrepareRename:     request((*server).prepareRename),
	protocol.MethodTextDocumentRename:            request((*server).rename),
	protocol.MethodTextDocumentDocumentSymbol:    request((*server).outline),
	protocol.MethodWorkspaceSymbol:               request((*server).search),
	protocol.MethodTextDocumentFormatting:        request((*server).format),
	protocol.MethodTextDocumentCodeAction:        request((*server).quickFixes),
}

var notifications = map[string]func(*server, []byte) error{
	protocol.MethodTextDocumentDidOpen:                notification((*server).didOpen),
	protocol.MethodTextDocumentDidChange:              notification((*server).didChange),
	protocol.MethodTextDocumentDidSave:                notification((*server).didSave),
	protocol.MethodTextDocumentDidClose:               notification((*server).didClose),
	protocol.MethodWorkspaceDidChangeWatchedFiles:     notification((*server).didChangeWatchedFiles),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification((*server).didChangeFolders),
}

func request[P, R any](answer func(*server, *P) (R, error)) func(*server, []byte) ([]byte, error) {
	return func(s *server, raw []byte) ([]byte, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		result, err := answer(s, params)
		if err != nil {
			return nil, err
		}
		return protocol.Marshal(result)
	}
}

func notification[P any](take func(*server, *P)) func(*server, []byte) error {
	return func(s *server, raw []byte) error {
		params, err := decode[P](raw)
		if err == nil {
			take(s, params)
		}
		return err
	}
}

func decode[P any](raw []byte) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "cannot read the parameters: %v", err)
	}
	return params, nil
}

// greeting is the parameters of initialize that matter, so that no oddity in the others ends a session.
type greeting struct {
	Root         uri.URI                    `json:"rootUri"`
	Folders      []protocol.WorkspaceFolder `json:"workspaceFolders"`
	Capabilities struct {
		General struct {
			Encodings []encoding `json:"positionEncodings"`
		} `json:"general"`
		Document struct {
			Outline struct {
				Nested bool `json:"hierarchicalDocumentSymbolSupport"`
			} `json:"documentSymbol"`
		} `json:"textDocument"`
	} `json:"capabilities"`
}

func (s *server) initialize(params *greeting) (*protocol.InitializeResult, error) {
	s.phase, s.encoding = running, firstKnown(params.Capabilities.General.Encodings)
	s.nestsOutline = params.Capabilities.Document.Outline.Nested
	folders := params.Folders
	if len(folders) == 0 && params.Root != "" {
		folders = []protocol.WorkspaceFolder{{URI: params.Root}}
	}
	s.didChangeFolders(&protocol.DidChangeWorkspaceFoldersParams{Event: protocol.WorkspaceFoldersChangeEvent{Added: folders}})

	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "formc", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:      protocol.PositionEncodingKind(s.encoding),
			TextDocumentSync:      &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: triggers},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			RenameProvider:        &protocol.RenameOptions{PrepareProvider: new(true)},
			CodeActionProvider:    &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			HoverProvider:         yes, DefinitionProvider: yes, ReferencesProvider: yes, DocumentHighlightProvider: yes,
			DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, DocumentFormattingProvider: yes,
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			},
		},
	}, nil
}

func (s *server) shutdown([]byte) ([]byte, error) {
	s.phase = closing
	return protocol.Marshal(nil)
}
