package table

import (
	"fmt"
	"strings"
	"unicode"
)

// grid is the cells of a file before any of them has a meaning. It holds no
// empty row. All its text is one string, which keeps millions of cells small
// and out of the garbage collector's way.
type grid struct {
	name  string
	notes []string
	// separator is 0 for a workbook.
	separator rune
	// typed marks the cells of a workbook that hold text such as "1.234", which
	// could be taken for a stored number. Its keys are a row and a column.
	typed map[[2]int]bool

	text  strings.Builder
	ends  []uint32
	rows  []gridRow
	width int
}

type gridRow struct{ firstCell, cells, line uint32 }

// add appends a row, unless it is empty or past a limit.
func (g *grid) add(line int, cells []string) error {
	used := 0
	for j, cell := range cells {
		if cells[j] = trim(cell); cells[j] != "" {
			used = j + 1
		}
	}
	if used == 0 {
		return nil
	}
	// Some spreadsheets end each row with thousands of bare separators.
	cells = cells[:min(len(cells), MaxColumns)]
	g.width = max(g.width, used)
	switch {
	case used > MaxColumns:
		return fmt.Errorf("%s, row %d has more than the limit of %d columns; keep only those that you need", g.name, line, MaxColumns)
	case len(g.rows) > MaxRows+sampleRows: // A title and a header do not count.
		return fmt.Errorf("%s has more than the limit of %d rows; keep only those that you need", g.name, MaxRows)
	case (len(g.rows)-sampleRows)*g.width > MaxCells:
		return fmt.Errorf("%s has more than the limit of %d cells; keep only the rows and columns that you need", g.name, MaxCells)
	}
	if g.ends == nil {
		g.ends = []uint32{0}
	}
	g.rows = append(g.rows, gridRow{uint32(len(g.ends) - 1), uint32(len(cells)), uint32(line)})
	for _, cell := range cells[:used] {
		g.text.WriteString(cell)
		g.ends = append(g.ends, uint32(g.text.Len()))
	}
	if g.text.Len() > 2*MaxBytes {
		return tooLarge(g.name)
	}
	return nil
}

// trim also takes off what exports leave unseen: NULs, zero-width spaces and
// the byte-order marks of files that were joined.
func trim(cell string) string {
	if cell == "" || cell[0] > ' ' && cell[0] < 0x80 && cell[len(cell)-1] > ' ' && cell[len(cell)-1] < 0x80 {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\x1a' || r == '\u200b' || r == '\ufeff'
	})
}

func (g *grid) line(r int) int { return int(g.rows[r].line) }

// cells returns how many cells row r was written with, empty ones included.
func (g *grid) cells(r int) int { return int(g.rows[r].cells) }

// used returns how many cells row r has up to its last filled one.
func (g *grid) used(r int) int {
	if r+1 < len(g.rows) {
		return int(g.rows[r+1].firstCell - g.rows[r].firstCell)
	}
	return len(g.ends) - 1 - int(g.rows[r].firstCell)
}

func (g *grid) cell(r, j int) string {
	if j >= g.used(r) {
		return ""
	}
	i := int(g.rows[r].firstCell) + j
	return g.text.String()[g.ends[i]:g.ends[i+1]]
}

// filled counts the cells of row r that are not empty.
func (g *grid) filled(r int) (n int) {
	for j := range g.used(r) {
		if g.cell(r, j) != "" {
			n++
		}
	}
	return n
}

// firstFilled returns the first cell of row r that is not empty, and its column.
func (g *grid) firstFilled(r int) (string, int) {
	for j := 0; ; j++ {
		if cell := g.cell(r, j); cell != "" {
			return cell, j
		}
	}
}

// afterBlank reports whether an empty row comes just before row r.
func (g *grid) afterBlank(r int) bool {
	if r == 0 {
		return false
	}
	breaks := 1
	for j := 0; g.separator != 0 && j < g.used(r-1); j++ {
		breaks += strings.Count(g.cell(r-1, j), "\n")
	}
	return g.line(r) > g.line(r-1)+breaks
}
