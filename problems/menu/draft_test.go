package menu

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"tacit/problems"
)

func TestTheSearchKeepsToEditsUntilTheyAreLifted(t *testing.T) {
	m := lunch(t, 2)
	edits := []problems.Edit{{Day: 9, Dish: "pepperoni pizza"}, {Day: 0, Dish: "Brown rice"}, {Ban: true, Dish: "Skim milk"}}
	if err := m.SetEdits(edits); err != nil {
		t.Fatal(err)
	}
	// A refused edit changes nothing.
	wantError(t, m.SetEdits([]problems.Edit{{Dish: "Chocolate pudding"}}), `no menu with Chocolate pudding on Mon 1 can meet the rule "fruit"`)
	wantError(t, m.SetEdits([]problems.Edit{{Dish: "Hamburger"}, {Dish: "Brown rice"}}), "pairing keeps it apart")
	wantError(t, m.SetEdits([]problems.Edit{{Dish: "Hamburger"}, {Dish: "Hamburger", Ban: true}}), "both banned and pinned")
	wantError(t, m.SetEdits([]problems.Edit{{Day: 10, Dish: "Hamburger"}}), "days 1 to 10")
	honoured := func() (n int) {
		offspring(m, 100, func(x []float64, repaired bool) {
			days, _ := describe(t, m, x)
			skim := slices.ContainsFunc(days, func(day map[string]*string) bool { return *day["drink"] == "Skim milk" })
			if repaired && !skim && *days[9]["main"] == "Pepperoni pizza" && days[0]["grain"] != nil && *days[0]["grain"] == "Brown rice" {
				n++
			}
		})
		return n
	}
	if n := honoured(); n != 100 {
		t.Errorf("%d of 100 menus honour the edits", n)
	}
	if err := m.SetEdits(nil); err != nil || honoured() > 0 {
		t.Errorf("the edits were not lifted: %v", err)
	}
}

func TestASwapTradesWithAnotherDayAndFollowsThePairing(t *testing.T) {
	m := mustLoad(t, cafeFiles("[[pairing]]\nempty = 'side'\nwhen = 'main'\nhas = 'energy'\nat_least = 500\n[[rule]]\ntotal = 'price'\nat_most = 6"))
	swaps, err := m.Draft(genes(t, m, "Stew Slaw Pie - Dhal Peas")).Swaps(Slot{1, 0})
	if err != nil || len(swaps) != 4 {
		t.Fatal(swaps, err)
	}
	for i, want := range []struct {
		dish, from, menu string
		legal            bool
	}{
		{"Stew", "Mon", "Pie - Stew Slaw Dhal Peas", true}, {"Curry", "", "Stew Slaw Curry Chips Dhal Peas", true},
		{"Fish", "", "Stew Slaw Fish Chips Dhal Peas", true}, {"Dhal", "Wed", "Stew Slaw Dhal Peas Pie -", true},
	} {
		if got := swaps[i]; got.Dish != want.dish || got.From != want.from || got.Legal != want.legal || !slices.Equal(got.Draft.X(), genes(t, m, want.menu)) {
			t.Errorf("got %s from %q as %v, want %+v", got.Dish, got.From, got.Draft.X(), want)
		}
	}
}

func TestMendKeepsTheDishThatWasChosen(t *testing.T) {
	m := lunch(t, 1)
	start := m.Draft(legal(m, rand.New(rand.NewPCG(1, 1))))
	tried := 0
	for day := range 5 {
		swaps, _ := start.Swaps(Slot{day, 1})
		swaps = slices.DeleteFunc(swaps, func(s Swap) bool { return s.Legal })
		for _, swap := range swaps[:min(len(swaps), 5)] {
			mended := swap.Draft.Mend()
			if changes := mended.ChangesFrom(swap.Draft); len(mended.Faults()) > 0 || mended.Dish(Slot{day, 1}) != swap.Dish || len(changes) > 3 || len(mended.Edits()) > 0 {
				t.Errorf("mending around %s gave %v and left %v", swap.Dish, changes, mended.Faults())
			}
			tried++
		}
	}
	if tried < 10 {
		t.Errorf("only %d swaps needed mending", tried)
	}
}

// Whatever a person does, the draft says of itself what the problem would say of it.
func TestADraftAgreesWithTheProblem(t *testing.T) {
	files := cafeFiles("[[pairing]]\nempty = 'side'\nwhen = 'main'\nhas = 'energy'\nat_least = 500\n[[rule]]\nmean = 'price'\nat_most = 1.9")
	m, judge := mustLoad(t, files), mustLoad(t, files)
	rapid.Check(t, func(rt *rapid.T) {
		d := m.Draft(legal(m, rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 1))))
		for range 6 {
			s := Slot{rapid.IntRange(0, 2).Draw(rt, "day"), rapid.IntRange(0, 1).Draw(rt, "course")}
			switch action := rapid.IntRange(0, 5).Draw(rt, "action"); {
			case action == 0 && d.Pinned(s):
				d, _ = d.Unpin(s)
			case action <= 1 && d.Dish(s) != "":
				d, _ = d.Pin(s)
			case action == 2 && d.Dish(s) != "":
				d, _ = d.Ban(s)
			case action == 3:
				d, _ = d.SwapDays(s.Day, 0)
			case action == 4:
				if d = d.Mend(); len(d.Faults()) > 0 {
					rt.Fatalf("still %v", d.Faults())
				}
			default:
				if swaps, _ := d.Swaps(s); len(swaps) > 0 {
					swap := rapid.SampledFrom(swaps).Draw(rt, "swap")
					if d = swap.Draft; swap.Legal != (len(d.Faults()) == 0) {
						rt.Fatalf("legal is %v, with %v", swap.Legal, d.Faults())
					}
				}
			}
			if err := judge.SetEdits(d.Edits()); err != nil {
				rt.Fatal(err)
			}
			if values, violation := evaluate(t, judge, d.X()); !slices.Equal(values, d.Values()) || (violation == 0) != (len(d.Faults()) == 0) {
				rt.Fatalf("violation %v, but faults %v", violation, d.Faults())
			}
		}
	})
}

func TestSearchesThatShareAMenuDoNotDisturbEachOther(t *testing.T) {
	m := lunch(t, 1)
	var last [3][]float64
	var group sync.WaitGroup
	for i := range last {
		group.Go(func() { offspring(m, 300, func(x []float64, _ bool) { last[i] = x }) })
	}
	group.Wait()
	if !slices.Equal(last[0], last[1]) || !slices.Equal(last[0], last[2]) {
		t.Errorf("one seed gave %v", last)
	}
}
