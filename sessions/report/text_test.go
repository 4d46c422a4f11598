package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tacit/engine"
	"tacit/problems"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"Crème brûlée, 寿司, می\u200cخواهم": "Crème brûlée, 寿司, می\u200cخواهم",
		"a\x1b[31mb\a\x7f\u009bc":         "a[31mbc",
		"a\tb\nc\u2028d":                  "a b c d",
		"\u202eevil\u2066\u200f":          "evil",
		"\x9b2J":                          "\ufffd2J",
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q", text, got)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		values []float64
		width  int
		want   string
	}{
		{[]float64{2.41, 1.98, 2.1}, 7, "2.41 1.98 2.10"},
		{[]float64{912.3, 1040.2, math.NaN()}, 7, "912 1040 ?"},
		{[]float64{912.31, 912.34}, 7, "912.31 912.34"},
		{[]float64{912.31, 912.34}, 5, "912 912"},
		{[]float64{3, 12, 0}, 7, "3 12 0"},
		{[]float64{0.1 + 0.2, 0.3, math.Nextafter(0.3, 1)}, 20, "0.30 0.30 0.30"},
		{[]float64{-0.001, 0.52}, 7, "-0.001 0.520"},
		{[]float64{1.5e-12, 9.8e-13, 0}, 8, "1.50e-12 0.98e-12 0"},
		{[]float64{1e12, 2.5e11}, 7, "1.00e12 0.25e12"},
		{[]float64{1e-12, 1e12}, 7, "1e-12 1e12"},
		{[]float64{1234567, 7654321}, 6, "1.23e6 7.65e6"},
		{[]float64{math.NaN()}, 7, "?"},
	} {
		if got := strings.Join(Numbers(c.values, c.width), " "); got != c.want {
			t.Errorf("%v in %d is %q, want %q", c.values, c.width, got, c.want)
		}
	}
}

func TestNumbersFitKeepTheirOrderAndStayTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Custom(func(t *rapid.T) float64 {
			return rapid.Float64Range(-10, 10).Draw(t, "mantissa") * math.Pow10(rapid.IntRange(-12, 12).Draw(t, "exponent"))
		})
		values := slices.Sorted(slices.Values(rapid.SliceOfN(number, 1, 6).Draw(t, "values")))
		width := rapid.IntRange(7, 14).Draw(t, "width")
		top, last := max(-values[0], values[len(values)-1]), math.Inf(-1)
		for i, text := range Numbers(values, width) {
			read, err := strconv.ParseFloat(text, 64)
			if err != nil || len(text) > width || read < last || math.Abs(read-values[i]) > top/2 {
				t.Fatalf("%v is written %q", values[i], text)
			}
			last = read
		}
	})
}

func TestSmallFormats(t *testing.T) {
	got := []string{Count(-123456), Count(999), Plural(1200, "week"), Plural(1, "week"), Chance(1), Chance(0.5), PValue(1e-9),
		Exact(1234567.25), Exact(1e-12), Bound(10000), Bound(0.75), Capital("pH is low"), Capital("iron, too")}
	want := []string{"-123,456", "999", "1,200 weeks", "1 week", ">99%", "50%", "p < 0.001", "1234567.25", "1e-12", "10000", "0.75", "pH is low", "Iron, too"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCSVCellsAreNoFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"-3.5": "-3.5", "-1e-9": "-1e-9", "low-fat": "low-fat", "a; b": "a; b",
		"=1+1": "'=1+1", "-2+3": "'-2+3", "+cmd": "'+cmd", "@SUM(A1)": "'@SUM(A1)", "\t=1": "' =1",
		"\x00=1": "'=1", "a;=1+1": "a;'=1+1", "＝1": "'＝1", "\u00a0=1": "'\u00a0=1",
	} {
		if got := inertCell(cell); got != want {
			t.Errorf("%q is written %q", cell, got)
		}
	}
}

func TestFindings(t *testing.T) {
	for name, c := range map[string]struct {
		verdict engine.Verdict
		want    []string
	}{
		"bayes": {engine.Verdict{Round: 3, On: []string{"fibre", "iron"}, Off: []string{"calcium"}, Settled: true, Objectives: []engine.Finding{
			{Name: "cost", Active: true, Relevant: true, Probability: new(0.81), Weight: 0.31},
			{Name: "fibre", Active: true, Relevant: true, Probability: new(0.999), Weight: 0.62, Direction: problems.Max},
			{Name: "iron", Active: true, Probability: new(0.3)},
			{Name: "zinc", Active: true, Probability: new(0.3)},
			{Name: "calcium", Probability: new(0.01)},
		}}, []string{
			"Fibre seems to matter to you and was not being optimised. Now it is.",
			"Now trying iron, to see whether it matters to you.",
			"No longer optimising calcium: your rankings show little sign that it matters.",
			"What seems to matter to you: fibre (>99% sure) and cost (81% sure).",
			"Rough shares of your concern: fibre 60% and cost 30%.",
			"You seem to want fibre high.",
			"Still trying zinc, which may or may not matter to you.",
			"More rounds are unlikely to help, so this is a good time to finish.",
		}},
		"p-values": {engine.Verdict{Round: 1, Objectives: []engine.Finding{
			{Name: "f1", Active: true, Relevant: true, PValue: new(0.34)}, {Name: "f4", Active: true, Relevant: true, PValue: new(0.002)},
		}}, []string{"What seems to matter to you: f4 (p = 0.002) and f1 (p = 0.340).", "The evidence for f1 is weak, and may be chance."}},
		"unconfirmed": {engine.Verdict{Round: 1, On: []string{"iron"}, Objectives: []engine.Finding{{Name: "iron", Active: true, Probability: new(0.9)}}}, []string{
			"Now trying iron, to see whether it matters to you.",
			"It is not clear yet what matters to you.",
			"The signs point to iron, but that could still be chance.",
		}},
		"learn": {engine.Verdict{Round: 1, Objectives: []engine.Finding{{Name: "f1", Active: true, Relevant: true}, {Name: "f2"}}},
			[]string{"This method learns how you weigh f1, and does not test what matters to you."}},
		"doubts": {engine.Verdict{Round: 5, Off: []string{"iron"}, Inconsistent: true, ChangedAt: 4, Entangled: [][2]string{{"fibre", "iron"}},
			Objectives: []engine.Finding{{Name: "iron", Probability: new(0.9), Stance: engine.Never}}}, []string{
			"No longer optimising iron, as you asked.",
			"It is not clear yet what matters to you.",
			"You asked for iron never to be optimised.",
			"Fibre and iron move together too closely to tell which of them you care about.",
			"You seem to have changed your mind at round 4, so earlier rankings count for less.",
			"Some of your rankings disagree with each other, or follow something that is not in the figures.",
		}},
	} {
		if got := Findings(c.verdict); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n%s", name, strings.Join(got, "\n"))
		}
	}
}

func TestFindingsStayShortWithFiftyObjectives(t *testing.T) {
	v := engine.Verdict{Round: 2}
	for j := range 50 {
		name := fmt.Sprint("f\x1b", j)
		v.On, v.Entangled = append(v.On, name), append(v.Entangled, [2]string{name, "g"})
		v.Objectives = append(v.Objectives, engine.Finding{Name: name, Active: true, Relevant: j%2 == 0, Probability: new(0.9), Weight: 0.02})
	}
	if text := strings.Join(Findings(v), " "); len(text) > 600 || !strings.Contains(text, "and 21 more") || strings.Contains(text, "\x1b") {
		t.Errorf("%d bytes: %q", len(text), text)
	}
}
