package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tacit/problems/table"
)

// readStart reads the existing menu to beat. One that is not legal is mended,
// with notes that say what was wrong and what was changed.
func (l *loader) readStart() error {
	if l.Start == "" {
		return nil
	}
	t, err := l.readTable(l.Start, table.Options{Encoding: l.options.Encoding, Sheet: l.StartSheet})
	if err != nil {
		return err
	}
	columns, err := t.FindAll(l.Menu.Courses())
	if err != nil {
		return fmt.Errorf("the menu to beat needs a column for each course: %w", err)
	}
	rows, err := l.startRows(t)
	if err != nil {
		return err
	}
	p := l.newPlan()
	p.choices = l.current.Load()
	complete := true
	for day, row := range rows {
		for c, column := range columns {
			var why string
			if p.plate(day)[c], why = l.startDish(column, row, c); why != "" {
				l.note("%s: %s.", column.Place(row), why)
				complete = false
			}
		}
	}
	// With a dish unknown, its figures would count as zero.
	if complete {
		if faults := p.complaints(); len(faults) > 0 {
			l.note("The menu in %s is not legal: %s.", t.Name, some(faults))
		}
	}
	given := slices.Clone(p.slots)
	p.mendGently()
	if changes := p.changesFrom(given); len(changes) > 0 {
		l.note("The menu to beat is that of %s, changed to make it legal: %s.", t.Name, some(changes))
	}
	l.info.Start = make([]float64, len(p.slots))
	p.write(l.info.Start)
	return nil
}

// startRows returns the table's row for each day. They are taken in order,
// except that a column "day" puts the rows of each week in their places.
func (l *loader) startRows(t *table.Table) ([]int, error) {
	if t.Rows() != l.days() {
		return nil, fmt.Errorf("%s has %d rows of dishes, but the menu has %d days; give it a row for each day", t.Name, t.Rows(), l.days())
	}
	rows := make([]int, t.Rows())
	for row := range rows {
		rows[row] = row
	}
	if days, err := t.Find("day"); err == nil {
		weekday := func(row int) int {
			return slices.IndexFunc(l.weekdays, func(name string) bool { return strings.HasPrefix(fold(days.Text(row)), fold(name)) })
		}
		if !slices.ContainsFunc(rows, func(row int) bool { return weekday(row) < 0 }) {
			for week := range slices.Chunk(rows, len(l.weekdays)) {
				slices.SortStableFunc(week, func(a, b int) int { return cmp.Compare(weekday(a), weekday(b)) })
			}
		}
	}
	return rows, nil
}

// startDish returns the dish in a cell, or why it cannot be served in course c.
func (l *loader) startDish(column *table.Column, row, c int) (d int, why string) {
	if column.Gap(row) || fold(column.Text(row)) == "none" {
		return none, ""
	}
	d, err := l.find(column.Text(row))
	switch {
	case err != nil:
		return none, strings.TrimSuffix(err.Error(), "?")
	case l.dishes[d].leftOut != "":
		return none, fmt.Sprintf("%s is left out, because %s", l.dishes[d].name, l.dishes[d].leftOut)
	case !has(l.dishes[d].courses, c):
		return none, fmt.Sprintf("%s is not a dish of this course", l.dishes[d].name)
	}
	return d, ""
}

// complaints says in words what keeps the menu from being legal.
func (p *plan) complaints() []string {
	var faults []string
	for day := range p.days() {
		plate := p.plate(day)
		emptied := p.emptied(plate)
		for c, d := range plate {
			if !p.misplaced(day, c, emptied) {
				continue
			}
			name, when := p.dishes[d].name, p.DayName(day)
			switch {
			case has(p.pinned[day], c):
				faults = append(faults, fmt.Sprintf("%s is pinned to %s", p.dishes[p.pins[day*len(plate)+c]].name, when))
			case d == none:
				faults = append(faults, fmt.Sprintf("%s has no %s", when, p.courses[c].name))
			case p.banned[d]:
				faults = append(faults, name+" is banned")
			case p.repeats(day, c, d):
				faults = append(faults, name+" is served again too soon")
			default:
				faults = append(faults, fmt.Sprintf("%s does not pair with the other dishes of %s", name, when))
			}
		}
	}
	for _, limit := range p.margins() {
		if limit.Margin < 0 {
			side, bound := "over", limit.AtMost
			if limit.AtLeast != nil && limit.Value < *limit.AtLeast || bound == nil {
				side, bound = "under", limit.AtLeast
			}
			what := strings.TrimSpace(limit.Scope + " " + limit.Name)
			figure := strings.TrimSpace(fmt.Sprintf("%.5g %s", limit.Value, limit.Unit))
			faults = append(faults, fmt.Sprintf("%s is %s (%s the limit of %g)", what, figure, side, *bound))
		}
	}
	var once []string
	for _, fault := range faults {
		if !slices.Contains(once, fault) {
			once = append(once, fault)
		}
	}
	return once
}

// mendGently makes the menu legal with the fewest changes that several repairs find.
func (p *plan) mendGently() {
	given, best, fewest := slices.Clone(p.slots), slices.Clone(p.witness), len(p.slots)+1
	for attempt := range 50 {
		copy(p.slots, given)
		p.loose = p.loose[:0]
		p.random.Seed(uint64(attempt), 1)
		if p.repair(stepsPerDay*p.days()) && len(p.loose) < fewest {
			copy(best, p.slots)
			fewest = len(p.loose)
		}
	}
	copy(p.slots, best)
}

// changesFrom says in words how the menu differs from an earlier one.
func (p *plan) changesFrom(earlier []int) []string {
	var changes []string
	for slot, d := range p.slots {
		if old := earlier[slot]; old != d {
			day, now, before := p.DayName(slot/len(p.courses)), p.dishes[d].name, p.dishes[old].name
			switch {
			case old == none:
				changes = append(changes, fmt.Sprintf("%s gets %s", day, now))
			case d == none:
				changes = append(changes, fmt.Sprintf("%s loses %s", day, before))
			default:
				changes = append(changes, fmt.Sprintf("%s has %s for %s", day, now, before))
			}
		}
	}
	return changes
}
