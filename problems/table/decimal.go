package table

import (
	"cmp"
	"strings"
)

// settleDecimals decides which columns are numeric, and the decimal mark of each:
// the one given, or the one that its own cells show, or the one that the other
// columns agree on. Where none of these says, a cell such as 1,234 is an error.
func (t *Table) settleDecimals(given string) {
	shown := map[byte]bool{}
	for _, c := range t.Columns {
		if c.survey(); c.numeric && c.decimal != noMark {
			shown[c.decimal] = true
		}
	}
	for _, c := range t.Columns {
		switch {
		case given != "":
			c.decimal = decimalMarks[strings.ToLower(given)]
		case c.decimal != noMark:
		case shown['.'] && !shown[',']:
			c.decimal = '.'
		case shown[','] && !shown['.']:
			c.decimal = ','
		}
	}
}

// survey finds whether the column is meant as numbers, and the first decimal
// mark that one of its cells shows. It stops once both are beyond doubt.
func (c *Column) survey() {
	const enough = 1000
	numbers, words, odd := 0, 0, 0
	oddUnits := map[string]bool{}
	for row := range c.table.Rows() {
		if numbers > enough && words == 0 && (c.decimal != noMark || !strings.ContainsAny(c.raw(row), ".,")) {
			if c.decimal != noMark {
				break
			}
			numbers++
			continue
		}
		cell := c.raw(row)
		digits, dress, ok := splitNumber(cell)
		switch {
		case ok && (dress.common() || dress.unit == c.Unit):
			numbers++
		case ok && dress.spaced:
			odd++
			oddUnits[singular(dress.unit)] = true
		case isTrace(cell):
			numbers++
		case !isGap(cell):
			words++
		}
		if ok && c.decimal == noMark && !c.stored(row, digits) {
			if mark := markOf(digits); mark != eitherMark {
				c.decimal = mark
			} else if unit := cmp.Or(dress.unit, c.Unit); c.table.grid.separator != ';' && strings.Contains(digits, ",") && (sameUnit(unit, "$") || sameUnit(unit, "£")) {
				c.decimal = '.' // Nobody writes dollars to three places after a comma.
			}
		}
	}
	if len(oddUnits) == 1 {
		numbers += odd
	} else {
		words += odd
	}
	c.numeric, c.mixed = numbers > 0 && numbers >= words, numbers > 0 && numbers < words
}

// stored reports whether a cell is a number that a workbook holds as one. It is
// written with a point, whatever the marks in the text around it.
func (c *Column) stored(row int, digits string) bool {
	g := c.table.grid
	return g.separator == 0 && strings.TrimPrefix(c.raw(row), "-") == digits &&
		!strings.Contains(digits, ",") && strings.Count(digits, ".") < 2 && !g.typed[[2]int{c.table.rows[row], c.index}]
}

// markFor returns the decimal mark by which to read a cell's digits, or else
// eitherMark if nothing says which, or noNumber if they have the wrong one.
func (c *Column) markFor(row int, digits string) byte {
	g := c.table.grid
	switch own := markOf(digits); {
	case own == noMark || c.stored(row, digits):
		return '.'
	case own == c.decimal, own == eitherMark && c.decimal != noMark:
		return c.decimal
	case own != eitherMark:
		return noNumber
	// Only where commas are decimal marks are cells parted by semicolons or tabs.
	case strings.Contains(digits, ".") && g.separator != ';' && g.separator != '\t' && g.typed == nil:
		return '.'
	}
	return eitherMark
}
