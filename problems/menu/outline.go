package menu

import (
	"fmt"
	"strings"

	"tacit/problems"
)

// Outline implements problems.Outliner.
func (m *Menu) Outline() []problems.Section {
	days := problems.Section{Title: "Cycle", Entries: []problems.Entry{
		{Name: "days", Reading: strings.Join(m.weekdays, ", ")},
		{Name: "weeks", Reading: fmt.Sprint(m.weeks)},
	}}
	courses, rules, edits := problems.Section{Title: "Courses"}, problems.Section{Title: "Rules"}, problems.Section{Title: "Pins and bans"}
	for c, course := range m.courses {
		dishes := 0
		for _, d := range m.dishes {
			if has(d.courses, c) {
				dishes++
			}
		}
		reading := fmt.Sprintf("%d to choose from, none twice in a %s", dishes, scopeNames[course.once])
		if has(m.sides, c) {
			reading += "; empty beside some dishes"
		}
		courses.Entries = append(courses.Entries, problems.Entry{Name: course.name, Reading: reading})
	}
	for _, r := range m.rules {
		reading := problems.Bounds(r.atLeast, r.atMost)
		if r.strict {
			reading = strings.NewReplacer("at most", "below", " to ", " to below ").Replace(reading)
		}
		reading = strings.TrimSpace(reading + " " + r.unit)
		if r.form == mean && r.over != overDay {
			reading += " a day, on average,"
		}
		rules.Entries = append(rules.Entries, problems.Entry{Name: r.name, Reading: reading + " in each " + scopeNames[r.over]})
	}
	for _, edit := range m.written {
		reading := "banned"
		if !edit.Ban {
			reading = "pinned to " + m.DayName(edit.Day)
		}
		edits.Entries = append(edits.Entries, problems.Entry{Name: edit.Dish, Reading: reading})
	}
	return []problems.Section{days, courses, rules, edits}
}
