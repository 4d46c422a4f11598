package report

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tacit/engine"
	"tacit/problems"
	"tacit/sessions"
)

// Exporter returns what writes a session, finished or not, in the format that
// the path's extension names.
func Exporter(path string) (func(io.Writer, sessions.History) error, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		return exportHTML, nil
	case ".csv":
		return func(w io.Writer, h sessions.History) error { return WriteCSV(w, h.Info, Entries(h)) }, nil
	case ".json":
		return exportJSON, nil
	}
	return nil, fmt.Errorf("the name %q does not say which format to write; end it in .html, .csv or .json", path)
}

// The JSON export has the fields of `run --json`, and those of a front, so that
// whatever reads a front reads it too.
type (
	sessionJSON struct {
		problems.Info
		Session  string        `json:"session,omitempty"`
		Created  time.Time     `json:"created"`
		Config   engine.Config `json:"config"`
		Finished bool          `json:"finished"`
		Best     *entryJSON    `json:"best"`
		Kept     *entryJSON    `json:"kept,omitempty"`
		// HeldOut scores Best on data that the search never saw.
		HeldOut     problems.Values `json:"held_out,omitempty"`
		Findings    []string        `json:"findings"`
		Verdict     engine.Verdict  `json:"verdict"`
		Edits       []problems.Edit `json:"edits,omitempty"`
		Rounds      []roundJSON     `json:"rounds"`
		Solutions   []entryJSON     `json:"solutions"`
		Evaluations int             `json:"evaluations"`
	}
	roundJSON struct {
		Round     int            `json:"round"`
		Options   []entryJSON    `json:"options"`
		Partial   bool           `json:"partial,omitempty"`
		Detection engine.Verdict `json:"detection"`
	}
)

func exportJSON(w io.Writer, h sessions.History) error {
	document := sessionJSON{
		Info: h.Info, Session: h.Name(), Created: h.Created, Config: h.Config, Finished: h.Result != nil,
		Findings: Learned(h.Verdict), Verdict: h.Verdict, Edits: h.Edits, Rounds: []roundJSON{},
		Solutions: entriesJSON(Distinct(Entries(h))), Evaluations: evaluations(h),
	}
	// A report is for passing on, and a simulator's command may name hosts or hold a secret.
	document.Command = nil
	if h.Result != nil {
		document.Best, document.HeldOut = new(Entry{Option: h.Result.Best}.json()), h.Result.HeldOut
	}
	if h.Kept != nil {
		document.Kept = new(Entry{Option: h.Kept.Option, Role: Role(h.Kept.Choice)}.json())
	}
	for _, r := range h.Rounds {
		document.Rounds = append(document.Rounds,
			roundJSON{r.Question.Round, entriesJSON(shown(r.Question, r.Ranking.Places)), r.Ranking.Partial, r.Verdict})
	}
	return writeJSON(w, document)
}

func writeJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

func evaluations(h sessions.History) int {
	counts := []int{0}
	if h.Result != nil {
		counts = append(counts, h.Result.Evaluations)
	}
	if h.Pending != nil {
		counts = append(counts, h.Pending.Evaluations)
	}
	for _, r := range h.Rounds {
		counts = append(counts, r.Question.Evaluations)
	}
	return slices.Max(counts)
}
