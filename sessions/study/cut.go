package study

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tacit/problems"
	"tacit/sessions/report"
)

// quickSeeds is the most seeds in a quick experiment that does not give its own number.
const quickSeeds = 3

// Cut narrows a study from the command line. The zero Cut leaves it whole.
type Cut struct {
	Quick bool
	// Experiments and Methods, if set, are the only ones kept.
	Experiments, Methods []string
	// Seeds, if positive, is the most seeds in any experiment.
	Seeds int
	// FirstSeed and Baseline, if set, replace the file's.
	FirstSeed *uint64
	Baseline  string
}

// Cut returns a part of the study, with a note of what was left out.
func (f File) Cut(cut Cut) (File, error) {
	f.FirstSeed = cmp.Or(cut.FirstSeed, f.FirstSeed)
	experiments, err := findAll("experiment", cut.Experiments, namesOf(f.Experiments, func(e Experiment) string { return e.Name }))
	if err != nil {
		return f, err
	}
	var used []string
	for _, e := range f.Experiments {
		used = append(used, e.Methods...)
	}
	used = slices.Compact(slices.Sorted(slices.Values(used)))
	methods, err := findAll("method", cut.Methods, used)
	if err != nil {
		return f, err
	}
	var kept []Experiment
	var dropped []string
	for _, e := range f.Experiments {
		whole := e.Grid
		if cut.Quick {
			e.Grid = e.replacedBy(e.Quick)
		}
		if cut.Seeds > 0 {
			e.Seeds = min(e.Seeds, cut.Seeds)
		}
		if len(methods) > 0 {
			e.Methods = slices.DeleteFunc(slices.Clone(e.Methods), func(m string) bool { return !slices.Contains(methods, m) })
		}
		if len(methods) > 0 && len(e.Methods) == 0 || len(experiments) > 0 && !slices.Contains(experiments, e.Name) {
			dropped = append(dropped, e.Name)
			continue
		}
		if slices.Contains(whole.Methods, e.Baseline) && !slices.Contains(e.Methods, e.Baseline) {
			e.Baseline = ""
		}
		if slices.Contains(e.Methods, cut.Baseline) {
			e.Baseline = cut.Baseline
		}
		if lost := whole.beyond(e.Grid); len(lost) > 0 {
			f.LeftOut = append(f.LeftOut, "Left out of "+e.Name+": "+strings.Join(lost, "; ")+".")
		}
		kept = append(kept, e)
	}
	if len(dropped) > 0 {
		f.LeftOut = append(f.LeftOut, "Left out altogether: "+strings.Join(dropped, ", ")+".")
	}
	if f.Experiments = kept; len(kept) == 0 {
		return f, fmt.Errorf("none of those experiments of %s has any of those methods; choose others", f.name)
	}
	if cut.Baseline != "" && !slices.Contains(used, cut.Baseline) {
		return f, fmt.Errorf("there is no method %q to be the baseline; did you mean %q?", cut.Baseline, problems.Nearest(cut.Baseline, append(used, golden)))
	}
	return f, nil
}

// replacedBy returns the grid with whatever entries quick has in place of its own.
func (g Grid) replacedBy(quick Grid) Grid {
	g.Problems = orElse(quick.Problems, g.Problems)
	g.People = orElse(quick.People, g.People)
	g.Methods = orElse(quick.Methods, g.Methods)
	g.Rounds = orElse(quick.Rounds, g.Rounds)
	g.Seeds = cmp.Or(quick.Seeds, min(g.Seeds, quickSeeds))
	return g
}

// beyond says what g has that less lacks.
func (g Grid) beyond(less Grid) (lost []string) {
	note := func(what string, all, kept []string) {
		gone := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(kept, name) })
		if len(gone) > 4 {
			lost = append(lost, fmt.Sprintf("%d of %d %s", len(gone), len(all), what))
		} else if len(gone) > 0 {
			lost = append(lost, what+" "+report.List(gone))
		}
	}
	note("problems", g.Problems, less.Problems)
	note("people", g.People, less.People)
	note("methods", g.Methods, less.Methods)
	note("rounds", texts(g.Rounds), texts(less.Rounds))
	if less.Seeds < g.Seeds {
		lost = append(lost, fmt.Sprintf("%d of %d seeds", g.Seeds-less.Seeds, g.Seeds))
	}
	return lost
}

func orElse[T any](list, fallback []T) []T {
	if len(list) > 0 {
		return list
	}
	return fallback
}

func texts(numbers []int) []string { return namesOf(numbers, strconv.Itoa) }

// findAll returns names as they are spelt in known.
func findAll(what string, names, known []string) (found []string, err error) {
	for _, name := range names {
		i, err := problems.Find(what, name, known)
		if err != nil {
			return nil, err
		}
		found = append(found, known[i])
	}
	return found, nil
}
