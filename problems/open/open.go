// Package open turns what a person names, a built-in problem with options or a
// path, into a problem. It is the one place that knows every kind.
package open

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tacit/problems"
	"tacit/problems/catalog"
	"tacit/problems/table"
)

// Options are the flags that say how to read a problem's files.
type Options struct {
	Table   table.Options   `json:"table,omitzero"`
	Columns catalog.Choices `json:"columns,omitzero"`
	// Class names the column that makes a table a feature-selection problem.
	Class string `json:"class,omitempty"`
}

// Spec is a whole problem as data, so that a session outlives its files.
type Spec struct {
	// Name is what the person typed.
	Name string        `json:"name"`
	Kind problems.Kind `json:"kind"`
	Options
	// Dir is the folder of the person's file, where its simulator runs.
	Dir string `json:"dir,omitempty"`
	// File is the problem's own entry in Files, which also holds those that it
	// names. A generated benchmark has none.
	File  string            `json:"file,omitempty"`
	Files map[string][]byte `json:"files,omitempty"`

	// parsed spares a large table a second reading.
	parsed *table.Table
}

// UsageError is a mistake in what was typed rather than in a file.
type UsageError struct{ error }

// IsUsage reports whether err is a mistake in a problem's name, options or flags.
func IsUsage(err error) bool {
	_, typed := errors.AsType[*UsageError](err)
	_, chosen := errors.AsType[*catalog.ChoiceError](err)
	return typed || chosen
}

// Read gathers the problem that arg names. A built-in name wins over a file of
// that name, which ./NAME reaches.
func Read(arg string, opts Options) (Spec, error) {
	s := Spec{Name: arg, Options: opts}
	err := s.gather()
	return s, err
}

func (s *Spec) gather() error {
	b, settings, err := findBuiltin(s.Name)
	if err == nil {
		return s.fromBuiltin(b, settings)
	}
	if _, missing := os.Stat(s.Name); missing != nil && !looksLikePath(s.Name) {
		return &UsageError{err}
	}
	return s.fromFile()
}

func looksLikePath(arg string) bool {
	name, _, _ := strings.Cut(arg, ":")
	return strings.ContainsAny(name, `./\`) || filepath.VolumeName(arg) != ""
}

func (s *Spec) fromFile() error {
	data, err := table.ReadFile(s.Name)
	if err != nil {
		return err
	}
	if s.Dir, err = filepath.Abs(filepath.Dir(s.Name)); err != nil {
		return err
	}
	s.File, s.Files = s.Name, map[string][]byte{s.Name: data}
	s.Kind = problems.Table
	s.parsed, err = s.ReadTable()
	return err
}

// ReadTable returns the table of a table or feature-selection problem.
func (s Spec) ReadTable() (*table.Table, error) {
	if s.parsed != nil {
		return s.parsed, nil
	}
	return table.Read(s.File, s.Files[s.File], s.Table)
}

// Open makes the problem, reading nothing but s. The caller closes a problem
// that is an io.Closer. No process starts before the first evaluation.
func (s Spec) Open(workers int) (problems.Problem, error) {
	switch s.Kind {
	case problems.Table:
		t, err := s.ReadTable()
		if err != nil {
			return nil, err
		}
		return problem(catalog.New(t, s.Columns))
	}
	return nil, fmt.Errorf("%s is a problem of the unknown kind %q", s.Name, s.Kind)
}

// problem keeps a nil pointer from becoming a Problem that is not nil.
func problem[P problems.Problem](p P, err error) (problems.Problem, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}
