package cart

import (
	"math"
	"slices"
)

// Data is training rows, sorted once by each feature. Trees may share it.
type Data struct {
	columns [][]float64
	classes int
	rows    []entry
	sorted  [][]entry
	// flags describes each feature that has only two values, and is nil for the others.
	flags []*flag
	// inverse[n] is 1/n.
	inverse []float64
}

// flag is a feature with two values, such as an expanded category. Its rarer
// value has rank 0, and only the rows with that value need to be kept track of.
type flag struct {
	threshold float64
	rareIsLow bool
}

// NewData prepares the rows, given a column of values for each feature and each
// row's class. There is at least one row, and no value is NaN.
func NewData(columns [][]float64, labels []uint8) *Data {
	d := &Data{columns: columns, classes: int(slices.Max(labels)) + 1, inverse: make([]float64, len(labels)+1)}
	for row, class := range labels {
		d.rows = append(d.rows, entry(row)<<8|entry(class))
		d.inverse[row+1] = 1 / float64(row+1)
	}
	spare, keys := make([]entry, len(labels)), make([]uint64, len(labels))
	for _, column := range columns {
		sorted := slices.Clone(d.rows)
		sortBy(column, sorted, spare, keys)
		var rank entry
		for i := 1; i < len(sorted); i++ {
			if column[sorted[i].row()] != column[sorted[i-1].row()] {
				rank++
			}
			sorted[i] |= rank << 32
		}
		var f *flag
		if rank == 1 {
			f = newFlag(column, sorted)
		}
		d.sorted, d.flags = append(d.sorted, sorted), append(d.flags, f)
	}
	return d
}

// newFlag also puts the rarer value first in sorted.
func newFlag(column []float64, sorted []entry) *flag {
	f := &flag{halfway(column[sorted[0].row()], column[sorted[len(sorted)-1].row()]), 2*len(rare(sorted)) <= len(sorted)}
	if !f.rareIsLow {
		slices.Reverse(sorted)
		for i := range sorted {
			sorted[i] ^= common
		}
	}
	return f
}

// common has the rank of a flag's commoner value. It ends the list of the rare rows.
const common entry = 1 << 32

// rare returns those of a flag's rows that have its rarer value.
func rare(rows []entry) []entry {
	if end := slices.IndexFunc(rows, func(e entry) bool { return e >= common }); end >= 0 {
		return rows[:end]
	}
	return rows
}

// sortBy orders entries by their rows' values, a byte at a time, which is
// several times faster than comparing them. spare and keys are room to work in.
func sortBy(column []float64, entries, spare []entry, keys []uint64) {
	var differing uint64
	for row, v := range column {
		// With the sign flipped, and all bits of a negative number, bits order as numbers do.
		bits := math.Float64bits(v)
		keys[row] = bits ^ (uint64(int64(bits)>>63) | 1<<63)
		differing |= keys[row] ^ keys[0]
	}
	from, to := entries, spare
	for shift := 0; shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var next [256]int32
		for _, key := range keys {
			next[uint8(key>>shift)]++
		}
		var start int32
		for digit, n := range next {
			next[digit], start = start, start+n
		}
		for _, e := range from {
			digit := uint8(keys[e.row()] >> shift)
			to[next[digit]] = e
			next[digit]++
		}
		from, to = to, from
	}
	copy(entries, from)
}
