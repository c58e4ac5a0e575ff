// Package sidecartest holds a target's recorder and session to the recorded exchanges.
//
// A target's test emits [Form], builds a driver on the package's public API, and gives that to [Run].
// A [Driver] reads a script of commands, one a line, and prints
// lines. Words are separated by one space. Numbers are decimal, and a bool is 0 or 1; an AIM is the
// fixed times 65,536. Bytes are in lowercase hex, or "-" if there are none.
//
// These commands are for a session:
//
//	session SEAT QUORUM UDP SEED LENGTH WALLS SECRET   makes a new one; SEAT is 8 to spectate, and 9 for any
//	input MOVE FIRE AIM
//	drop SIZE             sends that host event, and prints "full" if it is not queued
//	tune DELAY WINDOW
//	receive BYTES
//	disconnected
//	leave
//	poll NOW              prints a line for each piece of news, until there is none
//	status                prints "status PHASE SEAT TAKEN PRESENT PING DELAY WINDOW ROLLBACKS PROGRESS", with the
//	                      numbers of package peer; then "game TICK HASH" for the confirmed game, and again for
//	                      the predicted one. The HASH of a game that has a fault is "-"
//
// The news is printed as:
//
//	connect
//	send BYTES
//	predicted ID TICK EFFECT     where EFFECT is "Fired PLAYER" or "Dropped PLAYER SIZE"
//	confirmed ID TICK EFFECT
//	cancelled ID
//	newlog TICK
//	log BYTES
//	desync TICK OPPONENT STRAYED OWN OTHER
//	end REASON MESSAGE           the message is in ASCII, and printed as bytes
//
// These are for a recorder, whose sink prints "log BYTES":
//
//	record SEED LENGTH WALLS     starts a new one, on a new game
//	resume                       starts a new one, on the same game as it is
//	step MOVE FIRE AIM MOVE FIRE AIM [SENDER SIZE]...   then prints "fault KIND" if the step gives one
//	flush
//	close
//
// Any command whose call is refused prints "refused". After a refused "session" or "record" another follows.
//
// The files under exchanges have the commands, each followed by its lines behind "> ". To record them anew:
//
//	go test ./internal/sidecar -run Recorded -record
package sidecartest
