package report

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"tacit/problems"
)

// The names of the columns that WriteCSV adds where some entry needs them.
const (
	InfeasibleColumn = "infeasible"
	HeldOutPrefix    = "held-out "
)

// SessionColumns start the header of a list of a session's options.
var SessionColumns = []string{"role", "round", "option", "place"}

// WriteCSV writes a row for each entry: its part in a session, if any has one,
// its values, and its solution. Each objective's header starts with its goal,
// as in "min: cost (USD)", which GoalOf reads back.
func WriteCSV(w io.Writer, info problems.Info, entries []Entry) error {
	var header []string
	ofSession := slices.ContainsFunc(entries, func(e Entry) bool { return e.Role != "" })
	if ofSession {
		header = append(header, SessionColumns...)
	}
	for _, o := range info.Objectives {
		header = append(header, string(o.Goal)+": "+Heading(o))
	}
	anyInfeasible := slices.ContainsFunc(entries, func(e Entry) bool { return e.Infeasible })
	if anyInfeasible {
		header = append(header, InfeasibleColumn)
	}
	var noneHeldOut problems.Values
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.HeldOut != nil }) {
		noneHeldOut = problems.Unknown(len(info.Objectives))
		for _, o := range info.Objectives {
			header = append(header, HeldOutPrefix+Heading(o))
		}
	}
	if len(entries) > 0 {
		for _, cell := range exactCells(info.Kind, entries[0].Solution) {
			header = append(header, cell.Name)
		}
	}
	table := NewCSV(w)
	table.Row(header...)
	for _, e := range entries {
		row := make([]string, 0, len(header))
		if ofSession {
			row = append(row, string(e.Role), ordinal(e.Round), e.ID, ordinal(e.Place))
		}
		for _, v := range e.Values {
			row = append(row, Exact(v))
		}
		if anyInfeasible {
			row = append(row, strconv.FormatBool(e.Infeasible))
		}
		if e.HeldOut == nil {
			e.HeldOut = noneHeldOut
		}
		for _, v := range e.HeldOut {
			row = append(row, Exact(v))
		}
		for _, cell := range exactCells(info.Kind, e.Solution) {
			row = append(row, cell.Text)
		}
		table.Row(row...)
	}
	return table.Flush()
}

// GoalOf splits a column's name, as WriteCSV wrote it, into its goal and the rest.
func GoalOf(column string) (goal problems.Goal, name string, found bool) {
	prefix, name, cut := strings.Cut(column, ": ")
	goal = problems.Goal(strings.ToLower(prefix))
	return goal, name, cut && slices.Contains([]problems.Goal{problems.Min, problems.Max, problems.Either}, goal)
}

// exactCells is Cells with the digits that a grid rounds off for people to
// read, and with the label that heads a table's row.
func exactCells(kind problems.Kind, s problems.Solution) []Cell {
	cells := Cells(kind, s)
	if kind == problems.Table && !slices.ContainsFunc(cells, func(c Cell) bool { return c.Name == "label" }) {
		return append([]Cell{{"label", s.Label}}, cells...)
	}
	if kind == problems.Design || kind == problems.Benchmark {
		if _, exact := Describe(s.Data); len(exact.Rows) == len(cells) {
			for i, row := range exact.Rows {
				cells[i].Text = row[len(row)-1]
			}
		}
	}
	return cells
}

func ordinal(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// Listing is a list of entries in the form of `tacit front --json`.
type Listing struct {
	Credit     string               `json:"credit,omitempty"`
	Objectives []problems.Objective `json:"objectives"`
	Solutions  []entryJSON          `json:"solutions"`
}

// NewListing lists a problem's entries.
func NewListing(info problems.Info, entries []Entry) Listing {
	return Listing{info.Credit, info.Objectives, entriesJSON(entries)}
}

// WriteJSON writes the entries as a Listing.
func WriteJSON(w io.Writer, info problems.Info, entries []Entry) error {
	return writeJSON(w, NewListing(info, entries))
}
