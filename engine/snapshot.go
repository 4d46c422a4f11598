package engine

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"tacit/engine/evolve"
	"tacit/problems"
)

// snapshot is an Engine's whole state. Its field names, and those of the types
// in it, are part of the journal's format.
type snapshot struct {
	Memory   memory
	Findings findings
	Tally    problems.Tally
	// Verdict is JSON, because gob cannot tell a pointer to zero from nil.
	Verdict []byte
}

// maxSnapshot bounds what a damaged snapshot can inflate to.
const maxSnapshot = 256 << 20

// Snapshot returns the state from which Restore goes on exactly as this Engine would.
func (e *Engine) Snapshot() ([]byte, error) {
	verdict, err := json.Marshal(e.verdict)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer, err := flate.NewWriter(&packed, flate.DefaultCompression)
	if err != nil {
		return nil, err
	}
	err = errors.Join(gob.NewEncoder(packer).Encode(snapshot{e.memory, e.findings, e.counter.Tally, verdict}), packer.Close())
	return packed.Bytes(), err
}

// Restore takes up a Snapshot of an Engine that had the same problem and Config.
func (e *Engine) Restore(data []byte) error {
	var s snapshot
	var verdict Verdict
	err := gob.NewDecoder(io.LimitReader(flate.NewReader(bytes.NewReader(data)), maxSnapshot)).Decode(&s)
	if err == nil {
		err = json.Unmarshal(s.Verdict, &verdict)
	}
	if err != nil {
		return fmt.Errorf("the saved search is damaged: %w", err)
	}
	m := len(e.objectives)
	misfit := func(member evolve.Member) bool { return len(member.Loss) != m }
	if len(s.Memory.Stances) != m || len(s.Tally.ByObjective) != m || slices.ContainsFunc(s.Findings.Members, misfit) {
		return errors.New("the saved search belongs to another problem")
	}
	e.memory, e.findings, e.counter.Tally, e.verdict = s.Memory, s.Findings, s.Tally, verdict
	e.guide = e.how.newGuide(e.mind)
	return nil
}

// Spent returns what the search has cost so far.
func (e *Engine) Spent() problems.Tally { return e.tally() }

// SetSpent carries a cost over a Restore, since going back to an earlier round
// gives none of a budget back.
func (e *Engine) SetSpent(tally problems.Tally) {
	e.counter.Tally = tally
	e.counter.ByObjective = slices.Clone(tally.ByObjective)
}
