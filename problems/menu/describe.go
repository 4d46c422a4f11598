package menu

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"

	"tacit/problems"
)

// Courses names the courses in order.
func (m *Menu) Courses() []string {
	names := make([]string, len(m.courses))
	for c, course := range m.courses {
		names[c] = course.name
	}
	return names
}

// DayName names a day of the cycle, from 0: "Mon" or, with several weeks, "Mon 2".
func (m *Menu) DayName(day int) string {
	name := m.weekdays[day%len(m.weekdays)]
	if m.weeks == 1 {
		return name
	}
	return fmt.Sprintf("%s %d", name, day/len(m.weekdays)+1)
}

// spanName names a span of scope s. It is empty when the span is the whole menu.
func (m *Menu) spanName(s scope, days span) string {
	switch {
	case s == overDay:
		return m.DayName(days.first)
	case s == overWeek && m.weeks > 1:
		return fmt.Sprintf("week %d", days.first/len(m.weekdays)+1)
	}
	return ""
}

// Describe implements problems.Problem.
func (m *Menu) Describe(_ context.Context, x []float64) (problems.Solution, error) {
	p := m.plan(x)
	defer m.plans.Put(p)
	solution := problems.Solution{Header: append([]string{"day"}, m.Courses()...), Limits: p.margins()}
	var days []servedDay
	for day := range m.days() {
		row := []string{m.DayName(day)}
		for _, d := range p.plate(day) {
			row = append(row, m.dishes[d].name)
		}
		solution.Rows = append(solution.Rows, row)
		days = append(days, servedDay{solution.Header[1:], row[1:]})
	}
	var err error
	solution.Data, err = json.Marshal(map[string][]servedDay{"days": days})
	return solution, err
}

// servedDay is a day in JSON: an object whose keys keep the courses' order.
type servedDay struct{ courses, dishes []string }

// MarshalJSON implements json.Marshaler.
func (d servedDay) MarshalJSON() ([]byte, error) {
	fields := make([][]byte, len(d.courses))
	for c, course := range d.courses {
		var dish *string
		if d.dishes[c] != "" {
			dish = &d.dishes[c]
		}
		field, err := json.Marshal(map[string]*string{course: dish})
		if err != nil {
			return nil, err
		}
		fields[c] = field[1 : len(field)-1]
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(","))), nil
}

// margins says how the menu stands against each rule in each of its spans.
func (p *plan) margins() []problems.Limit {
	p.tally()
	var limits []problems.Limit
	for i := range p.rules {
		r := &p.rules[i]
		for _, s := range p.spans(r.over) {
			// A ratio to nothing is infinite, which JSON cannot hold.
			value := max(-largest, min(p.value(&r.measure, s), largest))
			margin, broken := math.Inf(1), false
			for k, b := range p.limits.bounds {
				if b.rule == r {
					margin = min(margin, b.sign*(b.limit-value))
					broken = broken || p.excess[p.limits.covering(s.first)[k]] > 0
				}
			}
			// At the very limit, the check has the last word on the sign.
			if broken {
				margin = min(margin, -tolerance)
			} else {
				margin = max(margin, 0)
			}
			limits = append(limits, problems.Limit{
				Name: r.name, Scope: p.spanName(r.over, s), Unit: r.unit,
				Value: value, AtLeast: r.atLeast, AtMost: r.atMost, Strict: r.strict, Margin: margin,
			})
		}
	}
	return limits
}
