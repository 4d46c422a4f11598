package report

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"tacit/problems"
)

// A feature subset is one cell, named FeaturesCell, with FeatureJoint between its names.
const (
	FeaturesCell = "features"
	FeatureJoint = "; "
)

// Cell is one named part of a solution.
type Cell struct{ Name, Text string }

// Cells lays a solution's grid out as one row of a table, such as "Mon main",
// "Mon fruit" and so on.
func Cells(kind problems.Kind, s problems.Solution) []Cell {
	var cells []Cell
	for _, row := range s.Rows {
		switch {
		case kind == problems.Menu:
			for c, dish := range row[1:] {
				cells = append(cells, Cell{row[0] + " " + s.Header[c+1], dish})
			}
		case kind == problems.Design && len(row) > 2:
			cells = append(cells, Cell{Heading(problems.Objective{Name: row[0], Unit: row[2]}), row[1]})
		case kind != problems.Features:
			cells = append(cells, Cell{row[0], row[1]})
		}
	}
	if kind == problems.Features {
		return []Cell{{FeaturesCell, strings.Join(Features(s), FeatureJoint)}}
	}
	return cells
}

// Features names the features in a solution of a feature-selection problem.
func Features(s problems.Solution) []string {
	names := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		names[i] = row[0]
	}
	return names
}

// Describe rebuilds a solution's grid from the "solution" field of the JSON
// output, with every digit, and tells the kind of problem from its shape.
func Describe(data json.RawMessage) (problems.Kind, problems.Solution) {
	s := problems.Solution{Data: data, Header: []string{"variable", "value"}}
	names, values := fields(data)
	var list []json.RawMessage
	if len(names) != 1 || json.Unmarshal(values[0], &list) != nil {
		for i, name := range names {
			s.Rows = append(s.Rows, []string{name, plainText(values[i])})
		}
		if !slices.Equal(names, []string{"row", "label"}) {
			return problems.Design, s
		}
		s.Header, s.Label = []string{"column", "value"}, s.Rows[1][1]
		return problems.Table, s
	}
	switch names[0] {
	case FeaturesCell:
		s.Header = []string{"feature"}
		for _, name := range list {
			s.Rows = append(s.Rows, []string{plainText(name)})
		}
		return problems.Features, s
	case "days":
		s.Header = []string{"day"}
		for i, day := range list {
			courses, dishes := fields(day)
			if i == 0 {
				s.Header = append(s.Header, courses...)
			}
			row := make([]string, len(s.Header))
			row[0] = "Day " + strconv.Itoa(i+1)
			for c, course := range courses {
				if at := slices.Index(s.Header[1:], course); at >= 0 {
					row[at+1] = plainText(dishes[c])
				}
			}
			s.Rows = append(s.Rows, row)
		}
		return problems.Menu, s
	}
	for i, value := range list {
		s.Rows = append(s.Rows, []string{names[0] + strconv.Itoa(i+1), plainText(value)})
	}
	return problems.Benchmark, s
}

// fields lists a JSON object's fields in order, which a map would lose.
func fields(object json.RawMessage) (names []string, values []json.RawMessage) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil, nil
	}
	for decoder.More() {
		key, _ := decoder.Token()
		name, named := key.(string)
		var value json.RawMessage
		if !named || decoder.Decode(&value) != nil {
			break
		}
		names, values = append(names, name), append(values, value)
	}
	return names, values
}

// plainText is a JSON string's text, nothing for null, and any other value as written.
func plainText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// week is a menu's week as a calendar: a column for each day, and a row for
// each course that starts with its name.
type week struct {
	Name    string
	Days    []string
	Courses [][]string
}

func calendar(s problems.Solution) []week {
	// In a cycle, each day's name ends in the number of its week: "Mon 1".
	length := slices.IndexFunc(s.Rows, func(row []string) bool { return !strings.HasSuffix(row[0], " 1") })
	cycle := length > 1
	if !cycle {
		length = max(len(s.Rows), 1)
	}
	var weeks []week
	for days := range slices.Chunk(s.Rows, length) {
		w, number := week{}, " "+strconv.Itoa(len(weeks)+1)
		for _, course := range s.Header[1:] {
			w.Courses = append(w.Courses, []string{Capital(course)})
		}
		for _, day := range days {
			name := day[0]
			if cycle {
				w.Name, name = "Week"+number, strings.TrimSuffix(name, number)
			}
			w.Days = append(w.Days, name)
			for c, dish := range day[1:] {
				w.Courses[c] = append(w.Courses[c], dish)
			}
		}
		weeks = append(weeks, w)
	}
	return weeks
}
