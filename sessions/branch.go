package sessions

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"tacit/engine"
)

// RoundError is a round that a session does not have.
type RoundError struct{ error }

// Branch copies a session up to the question of a round, counted from 1, so
// that resuming the copy asks it again. The copy is saved in the file to or, if
// that is empty, in Folder; its path is returned. The original is only read.
func Branch(path string, round int, to string) (string, error) {
	var original reader
	if err := original.readFile(path); err != nil {
		return "", err
	}
	cuts := original.answers[:len(original.Rounds)]
	if original.Pending != nil {
		cuts = append(cuts, original.end.offset)
	}
	if len(cuts) == 0 {
		return "", &RoundError{fmt.Errorf("%s has no round to branch from; resume it instead", path)}
	} else if round < 1 || round > len(cuts) {
		return "", &RoundError{fmt.Errorf("%s has no round %d; choose one from 1 to %d", path, round, len(cuts))}
	}
	j, err := createAt(to, original.spec.Name)
	if err != nil {
		return "", err
	}
	if err := j.copyStart(path, cuts[round-1]); err != nil {
		j.discard()
		return "", err
	}
	return j.path, j.close()
}

// copyStart fills a new journal with the first bytes of another, and marks it as a branch.
func (j *journal) copyStart(path string, size int64) error {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // nothing was written
	if _, err := io.CopyN(j.file, source, size); err != nil {
		return createError(j.path, err)
	}
	var copied reader
	if err := copied.read(j.path, io.NewSectionReader(j.file, 0, size)); err != nil {
		return err
	}
	if err := j.goOnFrom(&copied); err != nil {
		return err
	}
	branch := record{Type: branchRecord, Time: time.Now(), Name: nameOf(path)}
	copied.apply(branch)
	return j.save(branch, copied.summaryLine())
}

// Detect returns the verdict after each round that another method would have
// made of the same rankings. Of other it reads Method, K, Tau and Score.
func (h History) Detect(ctx context.Context, other engine.Config) ([]engine.Verdict, error) {
	answers := make([]engine.Answer, len(h.Rounds))
	for i, round := range h.Rounds {
		answers[i].Ranking = round.Ranking
		for _, option := range round.Question.Options {
			answers[i].Values = append(answers[i].Values, option.Values)
		}
	}
	cfg := engine.Config{Method: other.Method, K: other.K, Tau: other.Tau, Score: other.Score, Seed: h.Config.Seed}
	return engine.Detect(ctx, h.Info.Objectives, cfg, answers)
}
