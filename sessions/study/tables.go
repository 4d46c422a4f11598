package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tacit/problems"
	"tacit/problems/features"
	"tacit/problems/open"
)

// The values of an experiment's Tables.
const (
	twoClasses  = "two classes"
	manyClasses = "many classes"
)

// WithTables adds each table, as the problem of predicting its column class, to
// the experiments that take its number of classes. Those that are left with no
// problem are dropped.
func (f File) WithTables(paths []string, class string) (File, error) {
	f.Experiments = slices.Clone(f.Experiments)
	for _, e := range f.Experiments {
		if _, err := problems.Find("kind of table", e.Tables, []string{twoClasses, manyClasses}); e.Tables != "" && err != nil {
			return f, fmt.Errorf("%s, experiment %q: %w", f.name, e.Name, err)
		}
	}
	for _, path := range paths {
		takes, err := classesOf(path, class)
		if err != nil {
			return f, err
		}
		entry := Problem{Name: filepath.Base(path), Class: class}
		if entry.From, err = filepath.Abs(path); err != nil {
			return f, err
		}
		if slices.ContainsFunc(f.Problems, func(p Problem) bool { return p.Name == entry.Name }) {
			return f, fmt.Errorf("two tables are called %s; rename one, or give it once", entry.Name)
		}
		f.Problems = append(slices.Clip(f.Problems), entry)
		taken := false
		for i := range f.Experiments {
			if e := &f.Experiments[i]; strings.EqualFold(e.Tables, takes) {
				e.Problems, taken = append(slices.Clip(e.Problems), entry.Name), true
				if len(e.Quick.Problems) > 0 {
					e.Quick.Problems = append(slices.Clip(e.Quick.Problems), entry.Name)
				}
			}
		}
		if !taken {
			return f, fmt.Errorf("no experiment of %s takes %s; give one tables = %q, or run the study features", f.name, path, takes)
		}
	}
	var idle []string
	f.Experiments = slices.DeleteFunc(f.Experiments, func(e Experiment) bool {
		if e.Tables == "" || len(e.Problems) > 0 {
			return false
		}
		idle = append(idle, e.Name)
		return true
	})
	if len(f.Experiments) == 0 {
		return f, fmt.Errorf("%s has no problem of its own; name one or more tables after it", f.name)
	}
	if len(idle) > 0 {
		f.LeftOut = append(f.LeftOut, "Left out, as no table given suits them: "+strings.Join(idle, ", ")+".")
	}
	return f, nil
}

func classesOf(path, class string) (string, error) {
	spec, err := open.Read(path, open.Options{Class: class})
	if err != nil {
		return "", err
	}
	p, err := spec.Open(1)
	if err != nil {
		return "", err
	}
	if selection, ok := p.(*features.Problem); ok && selection.Classes() > 2 {
		return manyClasses, nil
	}
	return twoClasses, nil
}
