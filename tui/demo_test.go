package tui

import (
	"slices"
	"testing"

	"tacit/problems"
	"tacit/sessions/demo"
)

func (d *driver) performance() *performance {
	d.t.Helper()
	d.until("the demo's sessions to end", func() bool {
		p, playing := d.Top().(*performance)
		return playing && p.player.coming == nil
	})
	return d.Top().(*performance)
}

func TestDemoPlaysToTheRevealAndShowsAMiss(t *testing.T) {
	inScratch(t)
	// One ranking of two options cannot be told from chance.
	show := Show{Plan: plan(t, "lunch", quick), Script: demo.Script{Secret: []string{"Iron", "fibre"}}, Speed: 200}
	show.Config.Rounds, show.Config.Show = 1, 2
	d := drive(t, false, func(p *program) { p.demo(show, p.Fail) })
	d.see("The simulated person ranks", "how sure", "The dots move", "Recommended",
		"The secret was fibre and iron.", "A miss: tacit found 0 of 2", "✗ missed", "paused")
}

func TestPresenterSetsTheDemoUpOnScreen(t *testing.T) {
	inScratch(t)
	show := Show{Plan: plan(t, "dtlz2", quick), Script: demo.Script{Secret: []string{"F1"}}, Speed: 1}
	show.Config.Rounds = 2
	d := drive(t, false, func(p *program) { p.demo(show, p.Fail) })
	first := d.performance().loops[0].history.Result.Best.X
	d.press("+", "r")
	if again := d.performance(); !slices.Equal(again.loops[0].history.Result.Best.X, first) || again.player.speed != 2 {
		t.Error("a restart changed the demo or its speed")
	}
	d.press("n")
	if slices.Equal(d.performance().loops[0].history.Result.Best.X, first) {
		t.Error("a new person gave the same demo")
	}

	d.press("s", "right", "down", "down", "right", "right", "down", "right", "down", "down", " ", "down", " ", "down", "l", "enter")
	d.see("It is a race: bayes and tau-hd", "a noise of 0.1", "after round 1")
	d.performance()
	d.press("end")
	d.see("The secret was f2 at first, and then f3.", "The simulated person")
}

func TestChallengeNamesBeforeItIsTold(t *testing.T) {
	inScratch(t)
	show := Show{Plan: plan(t, "dtlz2", quick), Speed: 1, Challenge: true}
	show.Config.Rounds, show.Config.Method = 1, "k-hd"
	d := drive(t, false, func(p *program) { p.demo(show, p.Fail) })
	d.see("keep them to yourself")
	d.press("enter")
	d.rank("abcde")
	d.press("enter")
	d.see("tacit says that you had")
	for _, f := range d.journal().Verdict.Objectives {
		if f.Relevant {
			d.press(" ")
		}
		d.press("down")
	}
	d.press("enter")
	d.see("Right: tacit named the whole secret")
}

func TestPopulationMovesRankByRank(t *testing.T) {
	from, to := []problems.Values{{4}, {0}}, []problems.Values{{10}, {20}}
	if got := between(from, to, 0.5); got[0][0] != 5 || got[1][0] != 12 {
		t.Errorf("half-way is %v, want 5 and 12", got)
	}
}
