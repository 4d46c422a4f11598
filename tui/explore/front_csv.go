package explore

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tacit/problems"
	"tacit/problems/table"
	"tacit/sessions/report"
)

// IsFront says whether a table is one that tacit wrote, with goals in its header.
func IsFront(t *table.Table) bool {
	return slices.ContainsFunc(t.Columns, func(c *table.Column) bool {
		_, _, found := report.GoalOf(c.Name)
		return found
	})
}

// FromFront reads a table for which IsFront holds, undoing report.WriteCSV.
// label, if it is not nil, names the options.
func FromFront(t *table.Table, label *table.Column) (Set, error) {
	info := problems.Info{Title: filepath.Base(t.Name), Noun: "option", Notes: t.Notes}
	entries := make([]report.Entry, t.Rows())
	var parts []*table.Column
	for _, c := range readSessionColumns(t.Columns, entries) {
		var err error
		switch goal, name, isObjective := report.GoalOf(c.Name); {
		case isObjective:
			info.Objectives = append(info.Objectives, problems.Objective{Name: name, Unit: c.Unit, Goal: goal})
			err = readNumbers(c, func(i int) *problems.Values { return &entries[i].Values })
		case strings.HasPrefix(c.Name, report.HeldOutPrefix):
			err = readNumbers(c, func(i int) *problems.Values { return &entries[i].HeldOut })
		case strings.EqualFold(c.Name, report.InfeasibleColumn):
			for i := range entries {
				entries[i].Infeasible = strings.EqualFold(c.Text(i), "true")
			}
		default:
			if parts = append(parts, c); c.Name == "label" && label == nil {
				label = c
			}
		}
		if err != nil {
			return Set{}, err
		}
	}
	for i := range entries {
		if !slices.ContainsFunc(entries[i].HeldOut, func(v float64) bool { return !math.IsNaN(v) }) {
			entries[i].HeldOut = nil
		}
		if label != nil {
			entries[i].Solution.Label = label.Text(i)
		}
	}
	if slices.ContainsFunc(parts, (*table.Column).Numeric) {
		info.Notes = append(slices.Clone(info.Notes), `Only columns whose header starts with "min: ", "max: " or "either: " are objectives.`)
	}
	var solution func(row int) problems.Solution
	info.Kind, solution = solutionsIn(parts)
	return fromEntries(info, entries, solution)
}

// readSessionColumns fills in each entry's part in a session, if the first
// columns give that, and returns the other columns.
func readSessionColumns(columns []*table.Column, entries []report.Entry) []*table.Column {
	n := min(len(report.SessionColumns), len(columns))
	if !slices.EqualFunc(columns[:n], report.SessionColumns, func(c *table.Column, name string) bool { return c.Name == name }) {
		return columns
	}
	for i := range entries {
		e := &entries[i]
		e.Role, e.ID = report.Role(columns[0].Text(i)), columns[2].Text(i)
		// An option that was never shown has neither, and gets 0.
		e.Round, _ = strconv.Atoi(columns[1].Text(i))
		e.Place, _ = strconv.Atoi(columns[3].Text(i))
	}
	return columns[n:]
}

// readNumbers appends each row's number in c to the values that of gives for it.
func readNumbers(c *table.Column, of func(row int) *problems.Values) error {
	numbers, err := c.Numbers()
	for row, v := range numbers {
		*of(row) = append(*of(row), v)
	}
	return err
}

// solutionsIn tells the kind of problem from the columns that hold its
// solutions, and returns what describes a row by way of its JSON.
func solutionsIn(parts []*table.Column) (problems.Kind, func(row int) problems.Solution) {
	describe := func(data string) problems.Solution {
		_, solution := report.Describe([]byte(data))
		return solution
	}
	names := make([]string, len(parts))
	for k, c := range parts {
		names[k] = c.Heading()
	}
	if len(parts) == 1 && names[0] == report.FeaturesCell && !parts[0].Numeric() {
		return problems.Features, func(row int) problems.Solution {
			features := slices.DeleteFunc(strings.Split(parts[0].Text(row), report.FeatureJoint), func(name string) bool { return name == "" })
			data, _ := json.Marshal(map[string][]string{report.FeaturesCell: features})
			return describe(string(data))
		}
	}
	days, courses := daysAndCourses(names)
	if days == nil || slices.ContainsFunc(parts, (*table.Column).Numeric) {
		return problems.Design, func(row int) problems.Solution { return describe(object(names, parts, row)) }
	}
	return problems.Menu, func(row int) problems.Solution {
		var plates []string
		for plate := range slices.Chunk(parts, len(courses)) {
			plates = append(plates, object(courses, plate, row))
		}
		solution := describe(`{"days":[` + strings.Join(plates, ",") + `]}`)
		for d, day := range days {
			solution.Rows[d][0] = day
		}
		return solution
	}
}

// object writes a row's cells in some columns as a JSON object with these keys, in order.
func object(keys []string, columns []*table.Column, row int) string {
	fields := make([]string, len(keys))
	for k, c := range columns {
		text := c.Text(row)
		key, _ := json.Marshal(keys[k])
		value, _ := json.Marshal(text)
		if _, isNumber := ParseNumber(text); isNumber && json.Valid([]byte(text)) {
			value = []byte(text)
		} else if c.Numeric() && strings.Contains(text, ",") {
			// A spreadsheet has saved it with a decimal comma, which the reader knows.
			if numbers, err := c.Numbers(); err == nil && !math.IsNaN(numbers[row]) {
				value = []byte(report.Exact(numbers[row]))
			}
		}
		fields[k] = string(key) + ":" + string(value)
	}
	return "{" + strings.Join(fields, ",") + "}"
}

// daysAndCourses finds the two lists whose every pairing, day by day, makes the
// names, as in "Mon main", "Mon fruit", "Tue main", "Tue fruit". Else they are nil.
func daysAndCourses(names []string) (days, courses []string) {
	if len(names) == 0 {
		return nil, nil
	}
	for split := strings.LastIndex(names[0], " "); split > 0; split = strings.LastIndex(names[0][:split], " ") {
		days, courses = nil, nil
		for _, name := range names {
			if course, found := strings.CutPrefix(name, names[0][:split+1]); found {
				courses = append(courses, course)
			}
		}
		var paired []string
		for i := 0; i < len(names); i += len(courses) {
			days = append(days, strings.TrimSuffix(names[i], " "+courses[0]))
			for _, course := range courses {
				paired = append(paired, days[len(days)-1]+" "+course)
			}
		}
		if len(days) > 1 && slices.Equal(paired, names) {
			return days, courses
		}
	}
	return nil, nil
}
