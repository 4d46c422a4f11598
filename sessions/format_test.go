package sessions

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"tacit/engine"
)

var update = flag.Bool("update", false, "write the saved session of the present format anew; never once that format is released")

func fixture(format int) string { return fmt.Sprintf("testdata/format-%d.jsonl", format) }

// TestEveryFormat reads, and goes on with, a session that each format has saved.
func TestEveryFormat(t *testing.T) {
	if *update {
		s := start(t, "car", engine.Config{Seed: 1, Show: 3, Population: 10})
		play(t, s, rank(2, 1, 3), Action{Kind: Overrule, Objective: 4, Stance: engine.Never}, rank(1, 1, 2),
			Action{Kind: Undo}, rank(3, 1, 2), Action{Kind: Finish}, Action{Kind: Keep, Choice: Favourite})
		if err := os.WriteFile(fixture(Format), []byte(content(s.Path)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for format := 1; format <= Format; format++ {
		h := must(Read(fixture(format)))
		if h.Info.Objectives[0].Name != "weight" || h.Config.Method != "bayes" || len(h.Rounds) != 2 ||
			!slices.Equal(h.Rounds[1].Ranking.Places, []int{3, 1, 2}) || h.Verdict.Objectives[4].Stance != engine.Never ||
			!slices.Equal(h.Kept.Option.X, h.Rounds[1].Question.Options[1].X) {
			t.Errorf("format %d is misread", format)
		}

		s := must(Resume(file(t, "copy.jsonl", content(fixture(format))), Options{}))
		front := play(t, s, Action{Kind: Undo}, rank(3, 1, 2))
		// The verdict after an undo comes from the engine's saved state alone.
		restored := front.of(Saved)[0].History.Verdict
		if restored.Round != 1 || restored.Objectives[4].Stance != engine.Never {
			t.Errorf("format %d restores the verdict %+v", format, restored)
		}
		winner := func(o engine.Option) bool { return reflect.DeepEqual(o.Values, h.Kept.Option.Values) }
		if s.Pending.Round != 3 || !slices.ContainsFunc(s.Pending.Options, winner) {
			t.Errorf("format %d does not go on with the last winner", format)
		}
	}
}
