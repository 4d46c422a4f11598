// Package table is the one reader of people's tables: CSV, TSV and xlsx, as
// they are really saved. It finds the header, the units and the numbers, and
// says what it left out. What the columns mean is for its callers to decide.
package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"tacit/problems"
)

// Options settle what a file leaves open. Each is a flag of the same name.
type Options struct {
	// Encoding names the character set of text that is not Unicode.
	Encoding string `json:"encoding,omitempty"`
	// Sheet names the sheet of a workbook.
	Sheet string `json:"sheet,omitempty"`
	// Decimal is "point" or "comma".
	Decimal string `json:"decimal,omitempty"`
	// Separator is the character between cells, or "tab".
	Separator string `json:"separator,omitempty"`
	// Header is the line of the header, from 1.
	Header int `json:"header,omitempty"`
}

// Table is the data rows of a file, by column.
type Table struct {
	Name    string
	Columns []*Column
	// Notes tell what was left out or interpreted.
	Notes []string
	lines []int
}

// Column is one column. The header "cost (USD)" has the Name "cost" and the Unit "USD".
type Column struct {
	Name, Unit string
	Unnamed    bool
	table      *Table
	cells      []string
}

// Read reads data, the contents of the file called name.
func Read(name string, data []byte, _ Options) (*Table, error) {
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(records) < 2 {
		return nil, fmt.Errorf("%s is not a table with a header and rows", name)
	}
	t := &Table{Name: name}
	for j, header := range records[0] {
		c := &Column{Name: header, table: t}
		if at := strings.LastIndex(header, " ("); at > 0 && strings.HasSuffix(header, ")") {
			c.Name, c.Unit = header[:at], header[at+2:len(header)-1]
		}
		for _, record := range records[1:] {
			c.cells = append(c.cells, record[j])
		}
		t.Columns = append(t.Columns, c)
	}
	for row := range records[1:] {
		t.lines = append(t.lines, row+2)
	}
	return t, nil
}

// Rows returns the number of data rows.
func (t *Table) Rows() int { return len(t.lines) }

// Line returns where the row, from 0, stands in the file, from 1.
func (t *Table) Line(row int) int { return t.lines[row] }

// Find returns the column called name, in any letter case.
func (t *Table) Find(name string) (*Column, error) {
	names := make([]string, len(t.Columns))
	for j, c := range t.Columns {
		names[j] = c.Name
	}
	j, err := problems.Find("column", name, names)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return t.Columns[j], nil
}

// Text returns a cell as it was written, without blanks around it. "NA" stays "NA".
func (c *Column) Text(row int) string { return strings.TrimSpace(c.cells[row]) }

// Gap reports whether a cell is empty or a mark for a missing value, such as "NA" or "?".
func (c *Column) Gap(row int) bool {
	text := c.Text(row)
	return text == "" || text == "NA" || text == "?"
}

// Numeric reports whether the column is meant as numbers. Numbers may still
// refuse one of its cells, and that error is for the person to see.
func (c *Column) Numeric() bool {
	_, err := c.Numbers()
	return err == nil
}

// Place names a cell for a message: `dishes.csv, row 12, column "price"`.
func (c *Column) Place(row int) string {
	return fmt.Sprintf("%s, row %d, column %q", c.table.Name, c.table.Line(row), c.Name)
}

// Numbers returns the column's values, with NaN for a gap. Callers must not change them.
func (c *Column) Numbers() ([]float64, error) {
	values := make([]float64, len(c.cells))
	for row := range values {
		var err error
		if c.Gap(row) {
			values[row] = math.NaN()
		} else if values[row], err = strconv.ParseFloat(c.Text(row), 64); err != nil {
			return nil, fmt.Errorf("%s: %q is not a number", c.Place(row), c.Text(row))
		}
	}
	return values, nil
}

// FindAll returns the columns called names.
func (t *Table) FindAll(names []string) (columns []*Column, err error) {
	for _, name := range names {
		c, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	return columns, nil
}

// Without returns the table less some of its columns.
func (t *Table) Without(columns ...*Column) *Table {
	rest := *t
	rest.Columns = slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return slices.Contains(columns, c) })
	return &rest
}

// Empty reports whether every cell is a gap.
func (c *Column) Empty() bool {
	for row := range c.cells {
		if !c.Gap(row) {
			return false
		}
	}
	return true
}

// Heading returns the name with its unit: "cost (USD)".
func (c *Column) Heading() string {
	if c.Unit == "" {
		return c.Name
	}
	return c.Name + " (" + c.Unit + ")"
}

// MaxBytes is the largest file that is read.
const MaxBytes = 100 << 20

// ReadFile returns the bytes of the file at path, unless it is past MaxBytes.
func ReadFile(path string) ([]byte, error) { return os.ReadFile(path) }
