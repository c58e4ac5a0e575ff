// Package must turns errors into panics: for tests, and for what cannot fail unless formc itself is
// wrong, such as reading an embedded file.
package must

import "os"

// Do panics if there is an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get gives the value of a call that also gives an error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}

// Read gives the text of a file.
func Read(path string) string { return string(Get(os.ReadFile(path))) }
