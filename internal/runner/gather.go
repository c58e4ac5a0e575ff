package runner

import (
	"fmt"
	"path"
	"slices"

	"github.com/formc/formc/emit"
)

// gather keeps a batch small. It takes the file called own from each package, to
// a path that holds the package's number, and the shared files, which are the
// same in all, from the first into a folder.
func gather(packages [][]emit.File, own, numbered, folder string, shared ...string) (files []emit.File) {
	for i, emitted := range packages {
		for _, file := range emitted {
			switch name := path.Base(file.Path); {
			case name == own:
				files = append(files, emit.File{Path: fmt.Sprintf(numbered, i), Content: file.Content})
			case i == 0 && slices.Contains(shared, name):
				files = append(files, emit.File{Path: path.Join(folder, name), Content: file.Content})
			}
		}
	}
	return files
}
