// Package explore is the decision interface (Rolim, 2017): thresholds, weights
// and linked views over a set of options that is already known, from a table, a
// front or a session. Nothing here searches or evaluates.
package explore

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tacit/engine"
	"tacit/problems"
	"tacit/problems/catalog"
	"tacit/problems/table"
	"tacit/sessions"
	"tacit/sessions/report"
)

// Set is the options to choose among.
type Set struct {
	Info   problems.Info
	Values []problems.Values
	// Learned holds a session's weight for each objective, or is nil.
	Learned []float64

	// Solutions are described on demand, since a table may have very many.
	label    func(i int) string
	describe func(i int) report.Entry
	// recommends says that the first option is what a session ended with.
	recommends bool
}

// Label names option i.
func (s Set) Label(i int) string { return report.Safe(s.label(i)) }

// Entry returns all that is known of option i.
func (s Set) Entry(i int) report.Entry {
	e := s.describe(i)
	e.Values = s.Values[i]
	return e
}

// Ignore leaves objective j out.
func (s *Set) Ignore(j int) {
	s.Info.Objectives = without(s.Info.Objectives, j)
	if s.Learned != nil {
		s.Learned = without(s.Learned, j)
	}
	for i, values := range s.Values {
		s.Values[i] = without(values, j)
	}
}

func without[S ~[]E, E any](list S, i int) S { return slices.Concat(list[:i], list[i+1:]) }

func numbered(i int) string { return fmt.Sprint("#", i+1) }

// FromSession gathers what a session recommends, its alternatives and every option shown.
func FromSession(h sessions.History) (Set, error) {
	entries := report.Distinct(report.Entries(h))
	if len(entries) == 0 {
		return Set{}, fmt.Errorf("the session %s has shown no options yet; go on with it first: tacit resume", h.Name())
	}
	s := Set{Info: h.Info, recommends: h.Result != nil, describe: func(i int) report.Entry { return entries[i] }}
	s.Info.Objectives = report.AsLearned(h.Info.Objectives, h.Verdict)
	s.label = func(i int) string { return sessionLabel(entries[i], i) }
	for _, e := range entries {
		s.Values = append(s.Values, e.Values)
	}
	s.Learned = learnedWeights(h.Verdict)
	return s, nil
}

func sessionLabel(e report.Entry, i int) string {
	switch name := e.Solution.Label; {
	case e.Role == "" || e.Role == report.Alternative:
		return cmp.Or(name, numbered(i))
	case e.Role == report.Shown:
		return cmp.Or(name, fmt.Sprintf("round %d, %s", e.Round, e.ID))
	case name != "":
		return string(e.Role) + ": " + name
	}
	return string(e.Role)
}

// learnedWeights puts the shares of the objectives in use on the scale of the
// weight keys. Methods that give no shares weigh alike those that they chose.
func learnedWeights(v engine.Verdict) []float64 {
	const steps = 10
	weighed := slices.ContainsFunc(v.Objectives, func(f engine.Finding) bool { return f.Weight > 0 })
	weights := make([]float64, len(v.Objectives))
	for j, f := range v.Objectives {
		switch {
		case f.Stance == engine.Never || !f.Active && !f.Relevant:
		case weighed:
			weights[j] = steps * f.Weight
		case f.Relevant || f.PValue == nil:
			weights[j] = 1
		}
	}
	if v.Round == 0 || !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
		return nil
	}
	return weights
}

// FromJSON reads a front, or an export, from the contents of the file called name.
func FromJSON(name string, data []byte) (Set, error) {
	var front struct {
		problems.Info
		Verdict   engine.Verdict
		Solutions []struct {
			Role         report.Role
			ID           string
			Round, Place int
			Values       problems.Values
			Solution     json.RawMessage
			Limits       []problems.Limit
		}
	}
	const remedy = "write one with: tacit front PROBLEM -o front.json"
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &front); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return Set{}, fmt.Errorf("%s is not a front in JSON (%w); %s", name, err, remedy)
	}
	if len(front.Objectives) == 0 || len(front.Solutions) == 0 {
		return Set{}, fmt.Errorf(`%s has no "objectives" or no "solutions"; %s`, name, remedy)
	}
	for _, o := range front.Objectives {
		if o.Goal != problems.Min && o.Goal != problems.Max && o.Goal != problems.Either {
			return Set{}, fmt.Errorf("%s gives %q the goal %q; make it min, max or either", name, o.Name, o.Goal)
		}
	}
	s := Set{Info: front.Info}
	s.Info.Title, s.Info.Noun = filepath.Base(name), "option"
	s.Info.Kind, _ = report.Describe(front.Solutions[0].Solution)
	if len(front.Verdict.Objectives) == len(front.Objectives) {
		s.Info.Objectives, s.Learned = report.AsLearned(front.Objectives, front.Verdict), learnedWeights(front.Verdict)
	}
	for i, found := range front.Solutions {
		if len(found.Values) != len(front.Objectives) {
			return Set{}, fmt.Errorf("solution %d of %s has %s for %s; give it one for each, with null for a gap",
				i+1, name, report.Plural(len(found.Values), "value"), report.Plural(len(front.Objectives), "objective"))
		}
		s.Values = append(s.Values, found.Values)
	}
	s.describe = func(i int) report.Entry {
		found := front.Solutions[i]
		e := report.Entry{Option: engine.Option{ID: found.ID}, Role: found.Role, Round: found.Round, Place: found.Place}
		kind, solution := report.Describe(found.Solution)
		if e.Solution.Data = found.Solution; kind == s.Info.Kind {
			e.Solution = solution
		}
		e.Solution.Limits = found.Limits
		return e
	}
	s.label = func(i int) string {
		found := front.Solutions[i]
		if s.Info.Kind == problems.Table {
			return sessionLabel(s.describe(i), i)
		}
		return sessionLabel(report.Entry{Option: engine.Option{ID: found.ID}, Role: found.Role, Round: found.Round}, i)
	}
	return s, nil
}

// FromCatalog takes the rows of a table of alternatives.
func FromCatalog(c *catalog.Catalog) Set {
	s := Set{Info: *c.Info(), label: c.Label, Values: make([]problems.Values, c.Rows())}
	for i := range s.Values {
		s.Values[i] = c.Values(i)
	}
	s.describe = func(i int) report.Entry {
		// Describing a row only copies its cells, and cannot fail.
		solution, _ := c.Describe(context.Background(), []float64{float64(i)})
		return report.Entry{Option: engine.Option{Solution: solution}}
	}
	return s
}

// IsFront says whether a table is one that tacit wrote, with goals in its header.
func IsFront(t *table.Table) bool {
	return slices.ContainsFunc(t.Columns, func(c *table.Column) bool {
		_, _, found := report.GoalOf(c.Name)
		return found
	})
}

// FromFront reads a table for which IsFront holds. The columns with no goal are
// the solution, and the one called label, if any, names the options.
func FromFront(t *table.Table, label string) (Set, error) {
	s := Set{Info: problems.Info{Title: filepath.Base(t.Name), Kind: problems.Design, Noun: "option", Notes: t.Notes},
		label: numbered, Values: make([]problems.Values, t.Rows())}
	var parts []*table.Column
	for _, c := range t.Columns {
		goal, name, found := report.GoalOf(c.Name)
		if !found {
			parts = append(parts, c)
			continue
		}
		values, err := c.Numbers()
		if err != nil {
			return Set{}, err
		}
		for i, v := range values {
			s.Values[i] = append(s.Values[i], v)
		}
		s.Info.Objectives = append(s.Info.Objectives, problems.Objective{Name: name, Unit: c.Unit, Goal: goal})
	}
	named := slices.IndexFunc(parts, func(c *table.Column) bool { return c.Name == "label" || c.Name == "name" })
	if label != "" {
		c, err := t.Find(label)
		if err != nil {
			return Set{}, err
		}
		s.label = c.Text
	} else if named >= 0 {
		s.label = parts[named].Text
	}
	s.describe = func(i int) report.Entry { return rowEntry(parts, i) }
	if at := slices.IndexFunc(parts, func(c *table.Column) bool { return c.Name == report.FeaturesCell && !c.Numeric() }); at >= 0 {
		s.Info.Kind = problems.Features
		s.describe = func(i int) report.Entry { return featuresEntry(parts[at].Text(i)) }
	}
	return s, nil
}

// rowEntry describes a row of a front by way of the JSON that it was flattened from.
func rowEntry(parts []*table.Column, row int) report.Entry {
	fields := make([]string, len(parts))
	for k, c := range parts {
		name, _ := json.Marshal(c.Heading())
		value, _ := json.Marshal(c.Text(row))
		if c.Numeric() && json.Valid([]byte(c.Text(row))) {
			value = []byte(c.Text(row))
		}
		fields[k] = string(name) + ":" + string(value)
	}
	return described([]byte("{" + strings.Join(fields, ",") + "}"))
}

func featuresEntry(cell string) report.Entry {
	names := []string{}
	if cell != "" {
		names = strings.Split(cell, report.FeatureJoint)
	}
	data, _ := json.Marshal(map[string][]string{report.FeaturesCell: names})
	return described(data)
}

func described(data []byte) report.Entry {
	_, solution := report.Describe(data)
	return report.Entry{Option: engine.Option{Solution: solution}}
}
