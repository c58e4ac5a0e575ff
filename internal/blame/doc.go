// Package blame finds where two games first differ, and which source line last
// wrote what differs.
//
// [Compare] plays two logs, or one under two versions of a Form, side by side on
// the engine. Only then does the reference interpreter repeat the last stretch,
// keeping a [Ledger] of its writes. [Snapshots] compares two saved games,
// and [PlanOf] says which of these some files ask for.
package blame
