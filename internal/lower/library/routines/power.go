package routines

const (
	one46     = 1 << 46
	ln2At50   = 780414346020670
	log2EAt46 = 101520638258700
)

// Exp gives e to the power x.
func Exp(x int64) int64 { return exp2(log2EAt46, x) }

// Log gives the natural logarithm of x > 0.
func Log(x int64) int64 { return (product(log2(x, 22), ln2At50) + 1<<29) >> 30 }

// Pow gives x to the power y. If x < 0, y is whole; if x == 0, y >= 0.
func Pow(x, y int64) int64 {
	if y == 0 {
		return one
	}
	if x == 0 {
		return 0
	}
	size := exactPower(abs(x), y)
	if size < 0 {
		size = exp2(log2(abs(x), 46), y)
	}
	if x < 0 && y%(2*one) != 0 {
		return -size
	}
	return size
}

// exactPower gives x^y if y is a whole number from 1 to 31 and the power is a
// multiple of 1/65536 that is not far too large, and else -1.
func exactPower(x, y int64) int64 {
	if y%one != 0 || y < one || y > 31*one {
		return -1
	}
	power := x
	for range y/one - 1 {
		low := power % one * (x % one)
		if low%one != 0 || power>>16 > tooLarge/x {
			return -1
		}
		power = (power>>16)*x + power%one*(x>>16) + low>>16
	}
	return power
}

// log2 gives 2^46 times the binary logarithm of x, to so many binary places.
func log2(x, places int64) int64 {
	mantissa := x
	result := int64(34 * one46)
	for mantissa < one50 {
		mantissa *= 2
		result -= one46
	}
	for place := range places {
		mantissa = product(mantissa, mantissa)
		if mantissa >= 2*one50 {
			mantissa >>= 1
			result += one46 / 2 >> place
		}
	}
	return result
}

// exp2 gives 2^(log46 * y) as a fixed.
func exp2(log46, y int64) int64 {
	whole := product(log46, y) >> 12
	if whole > 31 {
		return tooLarge
	}
	if whole < -18 {
		return 0
	}
	exponent := y/one*log46 + product(y%one*(one50/one), log46)
	rest := product((exponent-whole*one46)*16, ln2At50)
	sum := int64(one50)
	for i := range int64(15) {
		sum = one50 + product(sum, rest)/(15-i)
	}
	return (sum>>(33-whole) + 1) >> 1
}
