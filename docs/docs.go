// Package docs is the manual's folder. It hands formc the pages that it quotes.
package docs

import (
	"embed"

	"github.com/formc/formc/internal/manual"
)

//go:embed errors.md language/*.md
var pages embed.FS

func init() { manual.Pages = pages }
