package phrase

import "strings"

// longest bounds the words compared, since comparing is quadratic in their length.
const longest = 64

// Closest returns the candidate nearest to word, if it is near enough to be a slip. The answer
// does not depend on the candidates' order.
func Closest(word string, candidates []string) (closest string, found bool) {
	if len(word) > longest {
		return "", false
	}
	folded := strings.ToLower(word)
	best := len(word) / 3
	for _, candidate := range candidates {
		if candidate == word {
			return word, true
		}
		if len(candidate) > len(word)+best || len(candidate) < len(word)-best {
			continue
		}
		edits := distance(folded, strings.ToLower(candidate))
		if edits < best || edits == best && (!found || candidate < closest) {
			closest, found, best = candidate, true, edits
		}
	}
	return closest, found
}

// distance counts the insertions, deletions, substitutions and swaps that turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, old, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(old[j], row[j-1], old[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = old[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
