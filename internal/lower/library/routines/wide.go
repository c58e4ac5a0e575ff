package routines

const (
	one   = 1 << 16
	one24 = 1 << 24
	one25 = 1 << 25
	one26 = 1 << 26
	one50 = 1 << 50

	// tooLarge is outside the range of a fixed, with either sign.
	tooLarge = 1 << 48
)

// product gives a*b/2^50 rounded down, for operands of up to 2^51 in size.
func product(a, b int64) int64 {
	aHigh := a >> 25
	bHigh := b >> 25
	aLow := a - aHigh*one25
	bLow := b - bHigh*one25
	return aHigh*bHigh + (aHigh*bLow+aLow*bHigh+aLow*bLow>>25)>>25
}

// surplus gives (x² + y² + z² - r² - less) / 2^24 rounded down, for operands
// that are not negative. Past 2^51 in size, only its sign is right.
func surplus(x, y, z, r, less int64) int64 {
	xHigh := x >> 24
	yHigh := y >> 24
	zHigh := z >> 24
	rHigh := r >> 24
	xLow := x % one24
	yLow := y % one24
	zLow := z % one24
	rLow := r % one24
	high := xHigh*xHigh + yHigh*yHigh + zHigh*zHigh - rHigh*rHigh
	middle := 2 * (xHigh*xLow + yHigh*yLow + zHigh*zLow - rHigh*rLow)
	low := xLow*xLow + yLow*yLow + zLow*zLow - rLow*rLow - less
	return min(max(high, -1<<28), 1<<28)*one24 + middle + low>>24
}
