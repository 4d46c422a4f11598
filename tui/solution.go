package tui

import (
	"fmt"
	"slices"
	"strings"

	"tacit/problems"
	"tacit/sessions/report"
	"tacit/tui/look"
)

// cellsOf returns a row of a solution without its name and its empty cells.
func cellsOf(row []string) []string {
	var cells []string
	for _, cell := range row[min(len(row), 1):] {
		if cell != "" {
			cells = append(cells, report.Safe(cell))
		}
	}
	return cells
}

// nameWidth returns the room for the names of a solution's rows.
func nameWidth(s problems.Solution, most int) int {
	width := 0
	for _, row := range s.Rows {
		width = max(width, look.Width(report.Safe(row[0])))
	}
	return min(width, most)
}

// isList says that a solution's rows are bare names, such as chosen features.
func isList(s problems.Solution) bool {
	return !slices.ContainsFunc(s.Rows, func(row []string) bool { return len(row) > 1 })
}

func listOf(s problems.Solution) string {
	names := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		names[i] = report.Safe(row[0])
	}
	return strings.Join(names, ", ")
}

// inFull writes out the whole of a solution, with nothing cut.
func inFull(kind problems.Kind, s problems.Solution, width int) []string {
	var lines []string
	if s.Label != "" {
		lines = look.Paint(look.Strong, look.Wrap(report.Safe(s.Label), width))
	}
	if isList(s) && len(s.Rows) > 0 {
		return append(lines, look.Wrap(listOf(s), width)...)
	}
	left := nameWidth(s, width/2) + 2
	for _, row := range s.Rows {
		cells := cellsOf(row)
		text := look.Wrap(strings.Join(cells, " "), width-left)
		if kind == problems.Menu && len(cells) > 1 {
			text = append(look.Paint(look.Strong, look.Wrap(cells[0], width-left)), look.Wrap(strings.Join(cells[1:], " "+look.Dot+" "), width-left)...)
		}
		lines = append(lines, look.Beside([]string{look.Faint(look.Cut(report.Safe(row[0]), left-2))}, left, text)...)
	}
	return lines
}

// sideBySide sets solutions in columns that start at left and are cell wide. A
// menu shows as many courses as height has room for, the main one first.
func sideBySide(kind problems.Kind, solutions []problems.Solution, left, cell, height int) []string {
	var lines []string
	band := func(name string, of func(s problems.Solution) []string) {
		band := []string{look.Faint(look.Cut(report.Safe(name), left-1))}
		for i, s := range solutions {
			band = look.Beside(band, left+i*cell+1, of(s))
		}
		lines = append(lines, band...)
	}
	width, first := cell-2, solutions[0]
	if first.Label != "" {
		band("", func(s problems.Solution) []string {
			return look.Paint(look.Strong, look.Wrap(report.Safe(s.Label), width))
		})
	}
	if kind == problems.Features || isList(first) {
		band("", func(s problems.Solution) []string { return look.Wrap(listOf(problems.Solution{Rows: s.Rows}), width) })
		return lines
	}
	for r, row := range first.Rows {
		band(row[0], func(s problems.Solution) []string {
			if r >= len(s.Rows) {
				return nil
			}
			if kind == problems.Menu {
				return plate(cellsOf(s.Rows[r]), width, max(height/len(first.Rows), 2))
			}
			return look.Wrap(strings.Join(cellsOf(s.Rows[r]), " "), width)
		})
	}
	return lines
}

// plate writes a day's dishes in at most height lines. The main one may take two.
func plate(dishes []string, width, height int) []string {
	if len(dishes) == 0 {
		return nil
	}
	lines := look.Wrap(dishes[0], width)
	if most := min(height-1, 2); len(lines) > most {
		lines = append(lines[:most-1], look.Cut(strings.TrimSpace(strings.TrimPrefix(dishes[0], strings.Join(lines[:most-1], ""))), width))
	}
	lines = look.Paint(look.Strong, lines)
	for _, dish := range dishes[1:] {
		lines = append(lines, look.Cut(dish, width))
	}
	return lines[:min(len(lines), height)]
}

// rules lists how a solution stands against each hard limit, where that is tightest.
func rules(limits []problems.Limit, width int) []string {
	rows := [][]string{{"", look.Faint("value"), look.Faint("limit"), look.Faint("to spare")}}
	for _, m := range report.Margins(limits) {
		name, mark, spare := report.Safe(m.Name), look.Good(look.Tick), m.Spare
		if m.Scope != "" {
			name += look.Faint(", " + report.Safe(m.Scope))
		}
		if m.Broken {
			mark, spare = look.Bad(look.Cross), look.Bad(spare)
		}
		rows = append(rows, []string{mark + " " + name, m.Value, m.Limit + " " + look.Faint(report.Safe(m.Unit)), spare})
	}
	return look.Grid(rows, width, 1, 3)
}

// rulesTitle sums the limits up.
func rulesTitle(limits []problems.Limit) string {
	broken := 0
	for _, l := range limits {
		if l.Margin < 0 {
			broken++
		}
	}
	if broken > 0 {
		return fmt.Sprintf("Rules: %d broken", broken)
	}
	return "Rules: all met"
}
