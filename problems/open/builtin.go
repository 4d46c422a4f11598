package open

import (
	"strings"

	"tacit/problems"
)

// Builtin is a problem that comes with the program.
type Builtin struct {
	Name    string        `json:"name"`
	Kind    problems.Kind `json:"kind"`
	Summary string        `json:"summary"`
}

// Builtins lists the built-in problems, the default first.
var Builtins = []Builtin{
	{Name: "lunch", Kind: problems.Menu, Summary: "A week of school lunches"},
}

func findBuiltin(arg string) (Builtin, string, error) {
	name, settings, _ := strings.Cut(arg, ":")
	var names []string
	for _, b := range Builtins {
		names = append(names, b.Name)
	}
	i, err := problems.Find("problem", name, names)
	return Builtins[i], settings, err
}

func (s *Spec) fromBuiltin(b Builtin, _ string) error {
	s.Kind = b.Kind
	return nil
}
