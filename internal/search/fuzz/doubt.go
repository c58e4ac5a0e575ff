package fuzz

import (
	"cmp"
	"slices"

	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/merge"
)

// doubt is a state that looks like a soft-lock, and has too many futures to try them all.
type doubt struct {
	*search.Finding
	key merge.Key
}

// suspect keeps of each sort the doubt that is reached soonest.
func (c *campaign) suspect(d doubt) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if old, known := c.doubts[d.Sort()]; !known || d.Tick < old.Tick {
		c.doubts[d.Sort()] = d
	}
}

// dispel forgets the doubt about a state that has turned out to have a way out.
func (c *campaign) dispel(sort search.Sort, key merge.Key) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.doubts[sort].key == key {
		delete(c.doubts, sort)
	}
}

// lastDoubts gives those that no finding has settled, once the workers have ended.
func (c *campaign) lastDoubts() (left []*search.Finding) {
	for sort, d := range c.doubts {
		if !c.sorts[sort] {
			left = append(left, d.Finding)
		}
	}
	slices.SortFunc(left, func(a, b *search.Finding) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return left
}
