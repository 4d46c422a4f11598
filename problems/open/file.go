package open

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tacit/problems"
	"tacit/problems/table"
	"tacit/problems/tomlfile"
)

func (s *Spec) fromFile() error {
	data, err := table.ReadFile(s.Name)
	if err != nil {
		return err
	}
	if s.Dir, err = filepath.Abs(filepath.Dir(s.Name)); err != nil {
		return err
	}
	s.File, s.Files = s.Name, map[string][]byte{s.Name: data}
	switch {
	case strings.EqualFold(filepath.Ext(s.Name), ".toml"):
		s.Kind, err = tomlKind(s.Name, data)
	case isKnapsack(data) || isRMNK(data):
		s.Kind = problems.Benchmark
	default:
		if s.Kind = problems.Table; s.Class != "" {
			s.Kind = problems.Features
		}
		s.parsed, err = s.ReadTable()
	}
	return err
}

// designKeys include the likely slips, so that the design's reader corrects them.
var designKeys = []string{"variable", "variables", "quantity", "quantities", "command"}

func tomlKind(name string, data []byte) (problems.Kind, error) {
	keys, err := tomlfile.Decode[map[string]any](name, data)
	for key := range keys {
		if slices.Contains(designKeys, strings.ToLower(key)) {
			return problems.Design, err
		}
	}
	return problems.Menu, err
}

// Instance files have no extension of their own, so their first lines tell.
var (
	knapsackStart = regexp.MustCompile(`(?i)^\x{feff}?\s*knapsack\s+problem\s+specification`)
	rmnkStart     = regexp.MustCompile(`(?i)^\x{feff}?\s*(c(\s[^\r\n]*)?[\r\n]\s*)*p\s+rMNK`)
)

func isKnapsack(data []byte) bool { return knapsackStart.Match(data) }

func isRMNK(data []byte) bool { return rmnkStart.Match(data) }
