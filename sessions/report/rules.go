package report

import (
	"cmp"
	"slices"

	"tacit/problems"
)

// scopesAcross is as many days or weeks as a printed table has room for side by side.
const scopesAcross = 7

// ruleTable holds the hard limits that are checked in the same scopes, such as each week.
type ruleTable struct {
	// Scopes head the columns of values. Where there are too many, they are
	// the lowest and the highest.
	Scopes []string
	Rows   []ruleRow
}

type ruleRow struct {
	Name, Unit, Limit string
	Values            []string
	// Margin is the least in any scope. Broken names a scope in which it is negative.
	Margin, Broken string
}

// byRule gathers the checks of each limit, such as one for each day.
func byRule(limits []problems.Limit) [][]problems.Limit {
	var rules [][]problems.Limit
	for _, limit := range limits {
		i := slices.IndexFunc(rules, func(checks []problems.Limit) bool {
			return checks[0].Name == limit.Name && bounds(checks[0]) == bounds(limit)
		})
		if i < 0 {
			i, rules = len(rules), append(rules, nil)
		}
		rules[i] = append(rules[i], limit)
	}
	return rules
}

func tightestOf(checks []problems.Limit) problems.Limit {
	return slices.MinFunc(checks, func(a, b problems.Limit) int { return cmp.Compare(a.Margin, b.Margin) })
}

// Margin is how a solution stands against one limit, where that is tightest.
type Margin struct {
	// Scope is empty unless the limit is checked in several.
	Name, Scope, Unit, Value, Limit, Spare string
	Broken                                 bool
}

// Margins sums each limit up in one line, for a screen. The texts are not yet Safe.
func Margins(limits []problems.Limit) []Margin {
	var margins []Margin
	for _, checks := range byRule(limits) {
		tightest := tightestOf(checks)
		_, row := rule([]problems.Limit{tightest})
		if len(checks) == 1 {
			tightest.Scope = ""
		}
		margins = append(margins, Margin{row.Name, tightest.Scope, row.Unit, row.Values[0], row.Limit, row.Margin, tightest.Margin < 0})
	}
	return margins
}

func ruleTables(limits []problems.Limit) []ruleTable {
	var tables []ruleTable
	for _, checks := range byRule(limits) {
		scopes, row := rule(checks)
		i := slices.IndexFunc(tables, func(t ruleTable) bool { return slices.Equal(t.Scopes, scopes) })
		if i < 0 {
			i, tables = len(tables), append(tables, ruleTable{Scopes: scopes})
		}
		tables[i].Rows = append(tables[i].Rows, row)
	}
	return tables
}

// rule sums up the checks of one limit.
func rule(checks []problems.Limit) (scopes []string, row ruleRow) {
	var values []float64
	for _, check := range checks {
		scopes, values = append(scopes, Capital(cmp.Or(check.Scope, "value"))), append(values, check.Value)
	}
	if len(checks) > scopesAcross {
		scopes, values = []string{"Lowest", "Highest"}, []float64{slices.Min(values), slices.Max(values)}
	}
	tightest := tightestOf(checks)

	// The bounds share the scale, so that a value just past one is not rounded onto it.
	compared := slices.Clone(values)
	for _, bound := range []*float64{tightest.AtLeast, tightest.AtMost} {
		if bound != nil {
			compared = append(compared, *bound)
		}
	}
	const width = 7
	row = ruleRow{Name: tightest.Name, Unit: tightest.Unit, Limit: bounds(tightest),
		Values: Numbers(compared, width)[:len(values)], Margin: NewScale(compared, width).Format(tightest.Margin)}
	if tightest.Margin < 0 {
		row.Margin, row.Broken = Number(tightest.Margin), "Broken"
		if len(checks) > 1 {
			row.Broken += ": " + tightest.Scope
		}
	}
	return scopes, row
}

func bounds(limit problems.Limit) string {
	switch least, most := limit.AtLeast, limit.AtMost; {
	case least != nil && most != nil && limit.Strict:
		return Bound(*least) + " to below " + Bound(*most)
	case most != nil && limit.Strict:
		return "below " + Bound(*most)
	case least != nil && most != nil:
		return Bound(*least) + " to " + Bound(*most)
	case least != nil:
		return "at least " + Bound(*least)
	case most != nil:
		return "at most " + Bound(*most)
	}
	return ""
}
