module github.com/formc/formc/bench

go 1.26.0

require (
	form/bounce v0.0.0
	form/crowd v0.0.0
)

// ./check emits them.
replace (
	form/bounce => ./emitted/bounce
	form/crowd => ./emitted/crowd
)
