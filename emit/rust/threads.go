package rust

import (
	"slices"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
)

const threadsFeature = `# Runs parallel loops and blocks on threads, which takes std.
threads = []
`

const setThreads = `
#[cfg(feature = "threads")]
impl Game {
    /// Limits the threads that share a parallel loop or block, the caller's among them.
    ///
    /// With 1 there are no others, and with 0, as in a new game, up to one for each core. No result
    /// depends on it. They are used only where they prove faster, and all have ended when the call
    /// that started them returns.
    pub fn set_threads(&mut self, most: usize) {
        $1
    }
}
`

const (
	limitCrew = "self.rules.get_mut().crew = crate::rules::threads::Crew::limited(most);"
	noCrew    = "let _ = most; // This Form has none that is worth a second thread."
)

const withFeature = "#[cfg(feature = \"threads\")]\n"

// syntaxOf keeps a program with threads clear of the names that they need.
func syntaxOf(program *flat.Program) *printer.Syntax {
	own := syntax
	if program.Threads != nil {
		own.Reserved += " rules crew share FORKS HARNESS"
	}
	return &own
}

// lane prints what src/threads.rs runs on each thread.
func (r *rules) lane() {
	r.Line("\npub mod threads;\n\nconst FORKS: usize = $1;\nconst HARNESS: bool = $2;\n", r.Program.Threads.Forks, r.Program.API.Serve != nil)
	r.Line(withFeature + "#[repr(align(128))] // Lanes share no cache line.")
	r.structure("Lane", withFeature+"#[allow(unused_variables)]\n", true)
}

// withThreads completes a crate. Each has set_threads, so that no edit of a Form takes it from a host.
func withThreads(files []emit.File, program *flat.Program) ([]emit.File, error) {
	game := &files[slices.IndexFunc(files, func(file emit.File) bool { return file.Path == "src/game.rs" })]
	if program.Threads == nil {
		game.Content = append(game.Content, printer.Format(setThreads, noCrew)...)
		return files, nil
	}
	game.Content = append(game.Content, printer.Format(setThreads, limitCrew)...)
	content, err := sources.ReadFile("src/threads.rs")
	return append(files, emit.File{Path: "src/rules/threads.rs", Content: append([]byte(generated), content...)}), err
}
