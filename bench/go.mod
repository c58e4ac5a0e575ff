module github.com/formc/formc/bench

go 1.26.0

require form/bounce v0.0.0

// ./run emits it.
replace form/bounce => ./emitted
