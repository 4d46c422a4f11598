package explore

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tacit/sessions/report"
)

// Exporter returns what writes some of a set's options, in the format that the
// path's extension names. Either format can be explored again.
func (s Set) Exporter(path string, options []int) (func(io.Writer) error, error) {
	write := report.WriteCSV
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
	case ".json":
		write = report.WriteJSON
	default:
		return nil, fmt.Errorf("the name %q does not say which format to write; end it in .csv or .json", path)
	}
	return func(w io.Writer) error {
		entries := make([]report.Entry, len(options))
		for k, i := range options {
			entries[k] = s.Entry(i)
		}
		return write(w, s.Info, entries)
	}, nil
}

func (s *Screen) export() {
	options, what := slices.Clone(s.marked), "marked "+s.Info.Noun
	if len(options) == 0 {
		options, what = slices.Clone(s.Passing), s.Info.Noun
	}
	what = report.Plural(len(options), what)
	s.ask("Export "+what+" to (.csv or .json):", "picked.csv", func(path string) {
		fill, err := s.Exporter(path, options)
		if err != nil {
			s.app.Say(report.Sentence(err.Error()))
			return
		}
		write := func(replace bool) {
			if err := s.save(path, replace, fill); err != nil {
				s.app.Say(report.Sentence(err.Error()))
				return
			}
			s.exported = options
			s.app.Say("Wrote " + what + " to " + report.Safe(path) + ".")
		}
		if _, err := os.Lstat(path); err == nil {
			s.confirm(report.Safe(path)+" exists. Replace it?", func() { write(true) })
		} else {
			write(false)
		}
	})
}
