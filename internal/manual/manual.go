// Package manual holds the pages that formc quotes.
package manual

import "io/fs"

// Pages has them under their paths in docs. Only a package in that folder can embed
// them, so import that one too: it sets this, and exports nothing itself.
var Pages fs.FS
