package report

import (
	"encoding/json"
	"fmt"
	"slices"

	"tacit/engine"
	"tacit/problems"
	"tacit/sessions"
)

// Role is the part that an option played in a session.
type Role string

// Kept is the person's own choice, where that is not the recommendation.
const (
	Kept        Role = "kept"
	Recommended Role = "recommended"
	Alternative Role = "alternative"
	Shown       Role = "shown"
)

// Entry is an option in a list, with its part in a session, if it had one.
type Entry struct {
	engine.Option
	Role Role
	// Round is when a Shown option was, and Place how it was ranked, or 0 if it was not.
	Round, Place int
	// HeldOut is an Auditor's scores, and Infeasible marks a solution that breaks a hard limit.
	HeldOut    problems.Values
	Infeasible bool
}

// Entries lists every option of a session: what was kept and recommended, the
// alternatives, and then each round's.
func Entries(h sessions.History) []Entry {
	var entries []Entry
	add := func(o engine.Option, role Role) {
		o.ID = ""
		entries = append(entries, Entry{Option: o, Role: role})
	}
	if h.Kept != nil && h.Kept.Choice != sessions.Recommended {
		add(h.Kept.Option, Kept)
	}
	if h.Result != nil {
		add(h.Result.Best, Recommended)
		entries[len(entries)-1].HeldOut = h.Result.HeldOut
		for _, o := range h.Result.Alternatives {
			add(o, Alternative)
		}
	}
	for _, r := range h.Rounds {
		entries = append(entries, shown(r.Question, r.Ranking.Places)...)
	}
	if h.Pending != nil {
		entries = append(entries, shown(*h.Pending, make([]int, len(h.Pending.Options)))...)
	}
	return entries
}

func shown(q engine.Question, places []int) []Entry {
	entries := make([]Entry, len(q.Options))
	for i, o := range q.Options {
		entries[i] = Entry{Option: o, Role: Shown, Round: q.Round, Place: places[i]}
	}
	return entries
}

// Distinct keeps the first entry of each solution.
func Distinct(entries []Entry) []Entry {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		key := fmt.Sprint(e.Values) + string(e.Solution.Data)
		again := seen[key]
		seen[key] = true
		return again
	})
}

type entryJSON struct {
	Role       Role             `json:"role,omitempty"`
	Round      int              `json:"round,omitempty"`
	ID         string           `json:"id,omitempty"`
	Place      int              `json:"place,omitempty"`
	Values     problems.Values  `json:"values"`
	Solution   json.RawMessage  `json:"solution"`
	Limits     []problems.Limit `json:"limits,omitempty"`
	HeldOut    problems.Values  `json:"held_out,omitempty"`
	Infeasible bool             `json:"infeasible,omitempty"`
}

func (e Entry) json() entryJSON {
	return entryJSON{e.Role, e.Round, e.ID, e.Place, e.Values, e.Solution.Data, e.Solution.Limits, e.HeldOut, e.Infeasible}
}

func entriesJSON(entries []Entry) []entryJSON {
	list := make([]entryJSON, len(entries))
	for i, e := range entries {
		list[i] = e.json()
	}
	return list
}
