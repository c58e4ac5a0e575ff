package checker_test

import (
	"testing"

	"github.com/formc/formc/internal/formtest"
)

func TestTheExampleFormsAreAccepted(t *testing.T) {
	for _, path := range formtest.Corpus(t) {
		t.Run(path, func(t *testing.T) { formtest.File(t, path) })
	}
}
