package plot

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"tacit/problems"
)

var nan = math.NaN()

func wantPicture(t *testing.T, lines []string, want string) {
	t.Helper()
	for i := range lines {
		lines[i] = strings.TrimRight(ansi.Strip(lines[i]), " ")
	}
	if got := "\n" + strings.Join(lines, "\n"); got != want {
		t.Errorf("got:%s\nwant:%s", got, want)
	}
}

var axes = []problems.Objective{
	{Name: "cost", Unit: "USD", Goal: problems.Min, Active: true},
	{Name: "fibre", Goal: problems.Max},
	{Name: "size", Goal: problems.Either},
}

func TestParallelHasBetterUpwardsAndGapsAtTheBottom(t *testing.T) {
	options := []Option{{"A", problems.Values{1, 5, 7}}, {"B", problems.Values{3, 9, nan}}, {"C", problems.Values{3, 7, 8}}}
	wantPicture(t, Parallel{Axes: axes, Options: options, ASCII: true}.Render(30, 8), `
   cost      fibre     size
   1 USD       9        ~8
     A_        B         C
     | '-_     :         :
     |   '-_   C         :
     |     '-_ :         :
    BC        'A--------AB?
   3 USD       5         7`)
}

func TestParallelPagesShowEveryAxisOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Parallel{Axes: make([]problems.Objective, rapid.IntRange(1, 60).Draw(t, "axes"))}
		width, next := rapid.IntRange(1, 250).Draw(t, "width"), 0
		for p.Page = range p.Pages(width) {
			first, end := p.Shown(width)
			if first != next || p.PageOf(first, width) != p.Page || p.PageOf(end-1, width) != p.Page {
				t.Fatalf("page %d has axes %d to %d", p.Page, first, end)
			}
			next = end
		}
		if next != len(p.Axes) {
			t.Fatalf("the pages end at axis %d", next)
		}
	})
}

func TestLongAxisNamesAreNotLost(t *testing.T) {
	var p Parallel
	for _, name := range []string{"cost", "saturated fat", "repetition", "vegetables", "iron"} {
		p.Axes = append(p.Axes, problems.Objective{Name: name})
	}
	picture := strings.Join(p.Render(45, 12), "\n")
	for _, o := range p.Axes {
		if !strings.Contains(picture, o.Name) {
			t.Errorf("%q is missing from:\n%s", o.Name, picture)
		}
	}
}

func TestTrendKeepsASpikeAndALonePoint(t *testing.T) {
	spike := make([]float64, 5000)
	spike[2501] = 1e12
	wantPicture(t, Trend{Series: []Series{{Values: spike}}}.Render(19, 3), `
1.00e12 ┤    ╭╮
        │    ││
      0 ┤────╯╰────`)
	wantPicture(t, Trend{Series: []Series{{"iron", []float64{nan, 1, nan}}}, Percent: true, ASCII: true}.Render(21, 2), `
100% +   ----    iron
  0% +`)
}

func TestScatterHasBetterUpAndRight(t *testing.T) {
	s := Scatter{Axes: axes, Y: 1, ASCII: true, Options: []Option{{"A", problems.Values{1, 9}}, {"B", problems.Values{3, 5}}},
		Population: []problems.Values{{2, 7}, {nan, 9}}}
	wantPicture(t, s.Render(32, 6), `
fibre  ^ better
9 |                          [A]
  |              .
5 |B
  +-----------------------------
   3   cost (USD)  > better    1`)
}

func TestHeatMapMarksWhatIsPastTheThreshold(t *testing.T) {
	h := HeatMap{Names: problems.Names(axes), Threshold: 0.3, Row: 1, ASCII: true,
		Values: [][]float64{{1, 0.85, -0.4}, {0.85, 1, 0.1}, {-0.4, nan, 1}}}
	wantPicture(t, h.Render(24, 5), `
           1    2    3
1 cost     \ +.85 -.40
2 fibre[+.85]   \  .10
3 size  -.40    ?    \
`)
	wantPicture(t, h.Render(18, 5)[1:4], `
1 cost   \ ++  -
2 fibre[++] \  .
3 size   -  ?  \`)
}

func TestBar(t *testing.T) {
	for share, want := range map[float64]string{nan: "....", 0: "....", 0.001: "#...", 0.5: "##..", 0.999: "###.", 7: "####"} {
		if got := Bar(share, 4, true); got != want {
			t.Errorf("%v is %q", share, got)
		}
	}
}

func TestEveryPlotFillsItsSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ascii := rapid.Bool().Draw(t, "ascii")
		words := []string{"", "cost", "red and cured meat", "a_very_long_name_for_an_axis_indeed", "\x1b[31mred\n"}
		if !ascii {
			words = append(words, "食物繊維 の 量", "e\u0301e\u0301", "\u0301")
		}
		word := rapid.SampledFrom(words)
		number := rapid.OneOf(rapid.Float64Range(-5, 5), rapid.SampledFrom([]float64{nan, math.Inf(1), 0, 1e-12, 1e12, math.MaxFloat64, -math.MaxFloat64}))
		m := rapid.IntRange(1, 12).Draw(t, "objectives")
		row := rapid.Map(rapid.SliceOfN(number, m, m), func(v []float64) problems.Values { return v })
		p := Parallel{ASCII: ascii, Population: rapid.SliceOfN(row, 0, 4).Draw(t, "population"), Thresholds: []problems.Values{row.Draw(t, "thresholds")},
			Focus: rapid.IntRange(-1, 3).Draw(t, "focus"), Page: rapid.IntRange(-3, 3).Draw(t, "page"), Chosen: "cost",
			AllLines: rapid.Bool().Draw(t, "all"), PopulationLines: rapid.Bool().Draw(t, "lines"), Readout: rapid.Bool().Draw(t, "readout")}
		var tau [][]float64
		for range m {
			goal := rapid.SampledFrom([]problems.Goal{problems.Min, problems.Max, problems.Either}).Draw(t, "goal")
			p.Axes = append(p.Axes, problems.Objective{Name: word.Draw(t, "name"), Unit: word.Draw(t, "unit"), Goal: goal, Active: goal == problems.Min})
			tau = append(tau, rapid.SliceOfN(rapid.Float64Range(-1, 1), m, m).Draw(t, "tau"))
		}
		p.Notes = [][]string{problems.Names(p.Axes)}
		trend := Trend{ASCII: ascii, From: "1", To: word.Draw(t, "to")}
		for _, values := range rapid.SliceOfN(row, 0, 3).Draw(t, "options") {
			p.Options = append(p.Options, Option{"A", values})
			trend.Series = append(trend.Series, Series{word.Draw(t, "series"), values})
		}
		width, height := rapid.IntRange(0, 90).Draw(t, "width"), rapid.IntRange(0, 25).Draw(t, "height")
		for name, render := range map[string]func(int, int) []string{
			"parallel": p.Render,
			"trend":    trend.Render,
			"scatter":  Scatter{Axes: p.Axes, Y: m - 1, Population: p.Population, Options: p.Options, Thresholds: p.Thresholds, ASCII: ascii}.Render,
			"heat map": HeatMap{Names: problems.Names(p.Axes), Values: tau, Threshold: 0.3, Row: m - 1, ASCII: ascii}.Render,
		} {
			lines := render(width, height)
			if len(lines) != height {
				t.Fatalf("the %s has %d lines", name, len(lines))
			}
			for _, line := range lines {
				if ansi.StringWidth(line) != width || strings.Contains(line, "\x1b[31mred") ||
					ascii && strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
					t.Fatalf("the %s has the line %q", name, line)
				}
			}
		}
	})
}
