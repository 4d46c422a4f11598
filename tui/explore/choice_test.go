package explore

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tacit/problems"
	"tacit/problems/table"
	"tacit/sessions/report"
)

var nan = math.NaN()

// setOf returns a set whose objectives are called a, b and so on.
func setOf(goals []problems.Goal, rows ...problems.Values) Set {
	info := problems.Info{Noun: "option"}
	for j, goal := range goals {
		info.Objectives = append(info.Objectives, problems.Objective{Name: string(rune('a' + j)), Goal: goal})
	}
	entries := make([]report.Entry, len(rows))
	for i := range rows {
		entries[i].Values = rows[i]
	}
	s, _ := fromEntries(info, entries, func(int) problems.Solution { return problems.Solution{} })
	return s
}

func TestWeightedSum(t *testing.T) {
	c := NewChoice(setOf([]problems.Goal{problems.Min, problems.Max, problems.Either},
		problems.Values{10, 1, 5}, problems.Values{20, 4, 9}, problems.Values{30, 5, 1}))
	c.Weights[1] = 3
	c.Update()
	// By hand: a quarter of 100, 50 and 0, and three quarters of 0, 75 and 100.
	for i, want := range []float64{25, 68.75, 75} {
		if math.Abs(c.Score(i)-want) > 1e-9 {
			t.Errorf("option %d scores %v, want %v", i, c.Score(i), want)
		}
	}
	c.AtMost[0] = 20
	if c.Update(); !slices.Equal(c.Passing, []int{1, 0}) {
		t.Errorf("passing: %v", c.Passing)
	}
}

func TestAGapNeverHelps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		goals := rapid.SliceOfN(rapid.SampledFrom([]problems.Goal{problems.Min, problems.Max}), 2, 2).Draw(t, "goals")
		var rows []problems.Values
		for range rapid.IntRange(1, 6).Draw(t, "rows") {
			rows = append(rows, problems.Values{float64(rapid.IntRange(-3, 3).Draw(t, "a")), rapid.Float64Range(0, 1).Draw(t, "b")})
		}
		// Option 0 is option 1 with a gap, and would win a tie.
		c := NewChoice(setOf(goals, append([]problems.Values{{nan, rows[0][1]}}, rows...)...))
		if slices.Index(c.Passing, 0) < slices.Index(c.Passing, 1) {
			t.Fatalf("the order is %v", c.Passing)
		}
		c.AtLeast[0] = -100
		if c.Update(); slices.Contains(c.Passing, 0) || len(c.Passing) != len(rows) {
			t.Fatalf("passing: %v", c.Passing)
		}
	})
}

func TestThresholdsStepThroughRoundFigures(t *testing.T) {
	c := NewChoice(setOf([]problems.Goal{problems.Max}, problems.Values{0.02}, problems.Values{0.25}, problems.Values{0.3}, problems.Values{1.07}))
	var steps []string
	for c.tighten(0) {
		c.Update()
		steps = append(steps, c.Thresholds(0))
	}
	if want := []string{"at least 0.1", "at least 0.3", "at least 0.4"}; !slices.Equal(steps, want) {
		t.Errorf("got %q", steps)
	}
}

func TestEachStepOfAThresholdChangesTheCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale, offset := math.Pow10(rapid.IntRange(-12, 12).Draw(t, "exponent")), rapid.SampledFrom([]float64{0, 1e12, -7}).Draw(t, "offset")
		var rows []problems.Values
		for _, v := range rapid.SliceOfN(rapid.OneOf(rapid.Float64Range(-9, 9), rapid.Just(nan)), 1, 12).Draw(t, "values") {
			rows = append(rows, problems.Values{offset + v*scale})
		}
		c := NewChoice(setOf([]problems.Goal{rapid.SampledFrom([]problems.Goal{problems.Min, problems.Max}).Draw(t, "goal")}, rows...))
		for count := len(rows); c.tighten(0); count = len(c.Passing) {
			if c.Update(); len(c.Passing) >= count || len(c.Passing) == 0 {
				t.Fatalf("%s takes the count from %d to %d", c.Thresholds(0), count, len(c.Passing))
			}
		}
		for count := len(c.Passing); count < len(rows); count = len(c.Passing) {
			c.loosen(0)
			if c.Update(); len(c.Passing) <= count {
				t.Fatalf("%s takes the count from %d to %d", c.Thresholds(0), count, len(c.Passing))
			}
		}
	})
}

func TestConflictsFollowTheDirections(t *testing.T) {
	s := setOf([]problems.Goal{problems.Min, problems.Max, problems.Min},
		problems.Values{1, 1, 10}, problems.Values{2, 2, 20}, problems.Values{3, 3, 30})
	c := FindConflicts(s.Info.Objectives, s.Values)
	if c.Pair(0, 1) != "A and b conflict (tau-b -1.00)." || c.Pair(0, 2) != "A and c are in harmony (tau-b +1.00)." || len(c.Redundant) != 1 {
		t.Errorf("%s %s %s", c.Pair(0, 1), c.Pair(0, 2), c.Redundancy())
	}
}

const sonarFront = `{"objectives":[{"name":"accuracy","goal":"max"},{"name":"features","goal":"min"}],"solutions":[
{"values":[0.99,1],"solution":{"features":["c1"]},"infeasible":true},
{"values":[0.8,2],"solution":{"features":["c2","c10"]},"held_out":[0.7,2]},
{"values":[null,1],"solution":{"features":["c10"]}}]}`

func TestAFrontSurvivesBothFormats(t *testing.T) {
	s, err := FromJSON("front.json", []byte(sonarFront))
	if err != nil || len(s.Values) != 2 || s.Label(0) != "#2" || !strings.Contains(s.leftOut, "1 option") {
		t.Fatalf("%+v, %v", s, err)
	}
	write := func(s Set, name string) string {
		var out strings.Builder
		fill, err := s.Exporter(name, []int{0, 1})
		if err != nil || fill(&out) != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	const want = "max: accuracy,min: features,held-out accuracy,held-out features,features\n0.8,2,0.7,2,c2; c10\n,1,,,c10\n"
	sheet, err := table.Read("picked.csv", []byte(write(s, "picked.csv")), table.Options{})
	if err != nil || !IsFront(sheet) {
		t.Fatal(err)
	}
	if s, err = FromFront(sheet, nil); err != nil {
		t.Fatal(err)
	}
	if s, err = FromJSON("picked.json", []byte(write(s, "picked.json"))); err != nil || write(s, "again.csv") != want {
		t.Errorf("got %q, %v", write(s, "again.csv"), err)
	}
}

func TestAMenuIsRebuiltFromItsColumns(t *testing.T) {
	const text = "min: cost,Mon 1 main,Mon 1 hot side,Tue 1 main,Tue 1 hot side\n2.5,Chili,Rice,Pizza,\n"
	sheet, err := table.Read("front.csv", []byte(text), table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := FromFront(sheet, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := s.Entry(0).Solution; s.Info.Kind != problems.Menu || fmt.Sprintf("%q", append(got.Rows, got.Header)) !=
		`[["Mon 1" "Chili" "Rice"] ["Tue 1" "Pizza" ""] ["day" "main" "hot side"]]` {
		t.Errorf("a %s of %q and %q", s.Info.Kind, got.Header, got.Rows)
	}
}

func FuzzFromJSON(f *testing.F) {
	f.Add([]byte(sonarFront))
	for _, solution := range []string{`{"days":[{"main":"Chili","grain":null},{"fruit":1}]}`, `{"x":[0.4]}`, `{"row":1,"label":"a"}`, `{"depth":80}`, `null`} {
		f.Add([]byte(`{"objectives":[{"name":"a","goal":"min"}],"verdict":{"round":1,"objectives":[{"active":true,"weight":1}]},` +
			`"solutions":[{"values":[1],"limits":[{"name":"r","at_most":2}],"solution":` + solution + `},{"values":[2]}]}`))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := FromJSON("front.json", data)
		if err != nil {
			return
		}
		d := drive(t, s, 80, 24)
		d.press("]", "+", " ", "down", "c", "esc", "enter", "esc", "tab", "tab", "tab", "x", "enter")
	})
}
