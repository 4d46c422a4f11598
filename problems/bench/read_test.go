package bench

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"tacit/problems"
)

const (
	tinyLandscape = "c two bits\np rMNK 0 2 2 1\np links\n0 0\n1 1\n1 1\n0 1\np tables\n0 0\n0.5 0.25\n0 0\n0 0\n0 5e-1\n0 0\n1 0\n0 0\n"
	tinyKnapsack  = "knapsack problem specification (2 knapsacks, 2 items)\n" +
		"=\nknapsack 1:\n capacity: +5\n item 1:\n  weight: +4\n  profit: +7\n item 2:\n  weight: +3\n  profit: +1\n" +
		"=\nknapsack 2:\n capacity: +9\n item 1:\n  weight: +2\n  profit: +3\n item 2:\n  weight: +6\n  profit: +8\n"
)

func read(name, text string) (problems.Problem, error) {
	if strings.HasPrefix(name, "rmnk") {
		return ReadRMNK(name, []byte(text))
	}
	return ReadKnapsack(name, []byte(text))
}

func TestPublishedInstances(t *testing.T) {
	const folder = "../../../shared/data/instances/"
	data, err := os.ReadFile(folder + "reference.json")
	if err != nil {
		t.Skip("the published instances are other people's files, and are not here")
	}
	var files map[string][]struct {
		X          string
		Objectives []float64
		Feasible   *bool
	}
	if err := json.Unmarshal(data, &files); err != nil {
		t.Fatal(err)
	}
	for name, cases := range files {
		text, err := os.ReadFile(folder + name)
		if err != nil {
			t.Fatal(err)
		}
		p := must(read(name, string(text)))
		for _, c := range cases {
			var x []float64
			for _, digit := range c.X {
				x = append(x, float64(digit-'0'))
			}
			got, violation := evaluate(t, p, x)
			if !floats.EqualApprox(got, c.Objectives, 1e-10) || c.Feasible != nil && *c.Feasible != (violation == 0) {
				t.Errorf("%s at %s: got %v and the violation %v, want %v", name, c.X, got, violation, c.Objectives)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []float64
	}{{"rmnk", tinyLandscape, []float64{0.75, 0.375}}, {"knapsack", tinyKnapsack, []float64{7, 3}}} {
		for _, text := range []string{
			c.text, "\ufeff" + c.text, strings.ToUpper(c.text), strings.TrimSpace(c.text), strings.ReplaceAll(c.text, " ", "\t"),
			strings.ReplaceAll(c.text, "\n", "\r\n\r\n"), strings.ReplaceAll(c.text, "\n", "\r"),
		} {
			p := must(read(c.name, text))
			if got, _ := evaluate(t, p, []float64{1, 0}); !slices.Equal(got, c.want) || p.Info().Objectives[0].Goal != problems.Max {
				t.Errorf("%q: got %v, want %v, maximised", text, got, c.want)
			}
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	for _, c := range []struct{ name, text, old, new, want string }{
		{"rmnk", tinyLandscape, "0 1\np", "0 2\np", `line 7: found "2" where the position of a bit, a whole number from 0 to 1,`},
		{"rmnk", tinyLandscape, "0.25", "NaN", `line 10: found "NaN"`},
		{"rmnk", tinyLandscape, "0.5 0.25", "0,5 0,25", `line 10: found "0,5"`},
		{"rmnk", tinyLandscape, "1 0\n0 0\n", "1 0\n", "ends at line 15"},
		{"rmnk", tinyLandscape, "2 2 1", "200 10000 30", `line 8: found "p"`},
		{"rmnk", tinyLandscape, "2 2 1", "2 2 2", "line 2: k, the number of links"},
		{"knapsack", tinyKnapsack, "+7", "-7", `line 7: found "-7"`},
		{"knapsack", tinyKnapsack, "2 items", "3 items", `line 12: found "knapsack" where "item 3"`},
		{"knapsack", tinyKnapsack, "+8\n", "+8\n item 3:", "the end of the file"},
		{"knapsack", tinyKnapsack, "2 knapsacks", "999 knapsacks", "from 2 to 200"},
	} {
		if _, err := read(c.name, strings.Replace(c.text, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %q", c.new, err, c.want)
		}
	}
}

// fuzzReader checks that a file is refused by name, or gives a problem that works.
func fuzzReader(f *testing.F, name, example string) {
	f.Add(example)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := read(name, text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), name) || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("a poor message: %q", err)
			}
			return
		}
		x := slices.Repeat([]float64{1}, len(p.Info().Variables))
		if repairer, ok := p.(problems.Repairer); ok {
			repairer.Repair(nil, x)
		}
		if values, violation := evaluate(t, p, x); violation != 0 || floats.HasNaN(values) {
			t.Fatalf("got %v and the violation %v", values, violation)
		}
	})
}

func FuzzReadRMNK(f *testing.F)     { fuzzReader(f, "rmnk", tinyLandscape) }
func FuzzReadKnapsack(f *testing.F) { fuzzReader(f, "knapsack", tinyKnapsack) }
