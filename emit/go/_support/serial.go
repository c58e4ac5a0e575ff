package support

// SetThreads limits the goroutines that share a parallel loop or block. This Form
// has none that is worth a second one, so it changes nothing.
func (g *Game) SetThreads(most int) {}
