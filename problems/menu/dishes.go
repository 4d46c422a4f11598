package menu

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"tacit/problems"
	"tacit/problems/table"
)

// largest bounds the figures in a file, so that no sum of them overflows.
const largest = 1e100

func (l *loader) readDishes() (err error) {
	opts := l.options
	opts.Sheet = cmp.Or(opts.Sheet, l.Sheet)
	if l.table, err = l.readTable(l.Dishes, opts); err != nil {
		return err
	}
	if l.table.Rows() > maxDishes {
		return fmt.Errorf("%s has %d dishes, and the limit is %d", l.table.Name, l.table.Rows(), maxDishes)
	}
	names, err := l.table.Find(cmp.Or(l.NameColumn, "name"))
	if err != nil {
		return fmt.Errorf("name_column must name the column of dishes' names: %w", err)
	}
	if l.courseOf, err = l.table.Find(cmp.Or(l.CourseColumn, "course")); err != nil {
		return fmt.Errorf("course_column must name the column of dishes' courses: %w", err)
	}
	l.dishes, l.byName = make([]dish, 1+l.table.Rows()), map[string]int{}
	for row := range l.table.Rows() {
		name := strings.Join(strings.Fields(names.Text(row)), " ")
		if name == "" {
			return fmt.Errorf("%s: the dish has no name; give it one", names.Place(row))
		}
		if first, seen := l.byName[fold(name)]; seen {
			return fmt.Errorf("%s: %q is in row %d too; remove one or rename it", names.Place(row), name, l.table.Line(first-1))
		}
		l.dishes[row+1].name, l.byName[fold(name)] = name, row+1
	}
	return nil
}

// find returns the dish called name.
func (m *Menu) find(name string) (int, error) {
	if d, ok := m.byName[fold(name)]; ok {
		return d, nil
	}
	names := make([]string, len(m.dishes)-1)
	for row := range names {
		names[row] = m.dishes[row+1].name
	}
	row, err := problems.Find("dish", name, names)
	return row + 1, err
}

// leaveOut takes a dish off the menu for good. The first reason stands.
func (l *loader) leaveOut(d int, reason string) {
	if l.dishes[d].leftOut == "" {
		l.dishes[d].leftOut, l.dishes[d].courses = reason, 0
	}
}

// noteLeftOut tells which dishes are never served, a note for each reason.
func (l *loader) noteLeftOut() {
	byReason, served := map[string][]string{}, 0
	for _, d := range l.dishes[1:] {
		if d.leftOut == "" {
			served++
		} else {
			byReason[d.leftOut] = append(byReason[d.leftOut], d.name)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		l.note("Left out, because %s: %s.", reason, some(byReason[reason]))
	}
	if len(byReason) > 0 {
		l.note("%d of the %d dishes can be served.", served, len(l.dishes)-1)
	}
}

// amounts is a column's figure for each dish, times scale. The products are
// whole numbers, whose sums are exact: the same dishes in another order measure
// exactly the same, and 0.45 + 0.05 meets a limit of 0.5.
type amounts struct {
	of         []float64
	scale      float64
	name, unit string
}

// amounts reads a numeric column for the rows wanted. The others count as 0.
// A wanted dish with no figure is left out, because a gap is not a zero.
func (l *loader) amounts(name string, wanted []bool) (amounts, error) {
	column, err := l.table.Find(name)
	if err != nil {
		return amounts{}, err
	}
	numbers, err := column.Numbers()
	if err != nil {
		return amounts{}, err
	}
	a := amounts{of: make([]float64, len(l.dishes)), scale: 1, name: strings.TrimSpace(name), unit: column.Unit}
	top := 0.0
	for row, v := range numbers {
		switch {
		case !wanted[row]:
		case math.IsNaN(v):
			l.leaveOut(row+1, fmt.Sprintf("it has no figure for %s", a.name))
		case math.Abs(v) >= largest:
			return amounts{}, fmt.Errorf("%s: %g is too large; correct it", column.Place(row), v)
		default:
			a.of[row+1], top = v, max(top, math.Abs(v))
		}
	}
	if top > 1/largest {
		// Twelve digits leave room to add up a whole cycle within a float's 53 bits.
		a.scale = math.Pow10(12 - int(math.Ceil(math.Log10(top))))
	}
	for d, v := range a.of {
		a.of[d] = math.Round(v * a.scale)
	}
	return a, nil
}

// labels numbers a column's different values from 1, for the rows wanted. The
// others get 0. A wanted dish with no value is left out.
func (l *loader) labels(name string, wanted []bool) ([]int, error) {
	column, err := l.table.Find(name)
	if err != nil {
		return nil, err
	}
	labels, numbered := make([]int, len(l.dishes)), map[string]int{}
	for row := range l.table.Rows() {
		if !wanted[row] {
			continue
		}
		if column.Gap(row) {
			l.leaveOut(row+1, fmt.Sprintf("it has no %s", column.Name))
			continue
		}
		text := fold(column.Text(row))
		if numbered[text] == 0 {
			numbered[text] = len(numbered) + 1
		}
		labels[row+1] = numbered[text]
	}
	return labels, nil
}

// matching marks the rows that pass all the filters.
func (l *loader) matching(filters ...filter) ([]bool, error) {
	matches := slices.Repeat([]bool{true}, l.table.Rows())
	for _, f := range filters {
		for _, name := range slices.Sorted(maps.Keys(f)) {
			column, err := l.table.Find(name)
			if err != nil {
				return nil, err
			}
			found, err := l.tagged(column, f[name])
			if err != nil {
				return nil, err
			}
			for row := range matches {
				matches[row] = matches[row] && found[row]
			}
		}
	}
	return matches, nil
}

// tags returns a cell as a whole and then, if it is a list such as "fried; pastry", its items.
func tags(cell string) []string {
	tags := []string{plain(cell)}
	if items := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(",;/|\n", r) }); len(items) > 1 {
		for _, item := range items {
			// "No, but may contain traces" is not a no.
			if !isAnswer(item) && fold(item) != "none" {
				tags = append(tags, plain(item))
			}
		}
	}
	return tags
}

// isAnswer reports whether a tag is a word for yes or no. A digit may be an allergen's code.
func isAnswer(tag string) bool {
	return (plain(tag) == "yes" || plain(tag) == "no") && strings.Trim(fold(tag), "01") != ""
}

// plain folds a tag, and the ways of writing yes and no.
func plain(tag string) string {
	switch tag = fold(tag); tag {
	case "y", "true", "1", "x", "✓":
		return "yes"
	case "n", "false", "0":
		return "no"
	}
	return tag
}

// tagged marks the rows whose cell has one of the words. A word that no dish
// has is a mistake, which would otherwise go unseen.
func (l *loader) tagged(column *table.Column, wanted words) ([]bool, error) {
	if len(wanted) == 0 {
		return nil, fmt.Errorf("the list for column %q is empty; name a value", column.Name)
	}
	rowsWith := map[string][]int{}
	for row := range l.table.Rows() {
		for _, tag := range tags(column.Text(row)) {
			rowsWith[tag] = append(rowsWith[tag], row)
		}
	}
	delete(rowsWith, "")
	found := make([]bool, l.table.Rows())
	for _, word := range wanted {
		rows, ok := rowsWith[plain(word)]
		if !ok {
			_, err := problems.Find("dish whose "+column.Name+" is", word, slices.Sorted(maps.Keys(rowsWith)))
			return nil, err
		}
		for _, row := range rows {
			found[row] = true
		}
	}
	return found, nil
}
