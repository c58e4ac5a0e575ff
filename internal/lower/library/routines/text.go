package routines

// Each routine that spells a value writes at an offset, and gives the offset after its text.

// SpellInt is SpellNumber with no decimals and no width, as most keys need it.
func SpellInt(at, n int64) int64 {
	end := at + 1
	if n < 0 {
		pokeByte(at, '-')
		end++
	}
	rest := abs(n)
	power := int64(10)
	for power <= rest {
		end++
		power *= 10
	}
	last := end - 1
	for rest >= 10 {
		pokeByte(last, '0'+rest%10)
		rest /= 10
		last--
	}
	pokeByte(last, '0'+rest)
	return end
}

// SpellNumber spells n / 10^decimals with that many decimals. To reach the
// width, spaces go in front, or zeros after the sign.
func SpellNumber(at, n, decimals, width int64, zeros bool) int64 {
	digits := int64(1)
	power := int64(10)
	for power <= abs(n) {
		digits++
		power *= 10
	}
	sign := min(max(-n, 0), 1)
	size := max(digits, decimals+1) + min(decimals, 1)
	if zeros {
		size = max(size, width-sign)
	}
	end := at + max(sign+size, width)
	for i := range end - at - size {
		pokeByte(at+i, ' ')
	}
	if n < 0 {
		pokeByte(end-size-1, '-')
	}
	rest := abs(n)
	for i := range size {
		if i == decimals && i > 0 {
			pokeByte(end-1-i, '.')
		} else {
			pokeByte(end-1-i, '0'+rest%10)
			rest /= 10
		}
	}
	return end
}

// SpellFixed rounds a fixed half away from zero. Of its decimals, all but the
// least number go while they are trailing zeros.
func SpellFixed(at, x16, least, most, width int64, zeros bool) int64 {
	scale := int64(1)
	for range most {
		scale *= 10
	}
	n := (abs(x16)>>16)*scale + (abs(x16)%65536*scale+32768)>>16
	decimals := most
	for decimals > least && n%10 == 0 {
		n /= 10
		decimals--
	}
	if x16 < 0 {
		n = -n
	}
	return SpellNumber(at, n, decimals, width, zeros)
}

// SpellColor spells #rrggbbaa.
func SpellColor(at int64, color uint32) int64 {
	pokeByte(at, '#')
	for i := range int64(8) {
		digit := int64(color >> (28 - 4*i) & 15)
		if digit > 9 {
			digit += 'a' - '9' - 1
		}
		pokeByte(at+1+i, '0'+digit)
	}
	return at + 9
}

// Mix goes on with the FNV-1a hash of a text over Bytes[at:end].
func Mix(hash uint32, at, end int64) uint32 {
	mixed := hash
	for i := range end - at {
		mixed = (mixed ^ uint32(peekByte(at+i))) * 16777619
	}
	return mixed
}
