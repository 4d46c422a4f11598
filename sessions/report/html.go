package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"

	"tacit/engine"
	"tacit/problems"
	"tacit/sessions"
)

//go:embed session.html
var sessionLayout string

// roundsAcross is as many rounds as a printed page has room for side by side.
const roundsAcross = 10

// sessionPage is what session.html shows.
type sessionPage struct {
	sessions.History
	Evaluations int
	// Picks are the options compared. The first is the one that the page is
	// about; there is none before the first ranking.
	Picks []pick
	// Headline names the first pick, which Calendar or else its own grid shows.
	Headline string
	Calendar []week
	Figures  []figureRow
	Rules    []ruleTable
	Learned  []string
	Standing []standing
	ByRound  []historyTable
	Plots    []template.HTML
}

type pick struct {
	Name string
	engine.Option
	// HeldOut says that the values are scores on unseen data, not another option's.
	HeldOut bool
}

type figureRow struct {
	problems.Objective
	Better  string
	Matters bool
	Values  []string
	// Change compares the first pick with the first round's favourite.
	Change string
	Gain   bool
}

type standing struct {
	engine.Finding
	Status, Evidence string
}

type historyTable struct {
	Rounds []string
	Rows   []historyRow
}

type historyRow struct {
	Name  string
	Cells []historyCell
}

type historyCell struct {
	engine.Finding
	Text string
}

func exportHTML(w io.Writer, h sessions.History) error {
	page := sessionPage{History: h, Evaluations: evaluations(h), Learned: Learned(h.Verdict), ByRound: history(h)}
	objectives := AsLearned(h.Info.Objectives, h.Verdict)
	page.Headline, page.Picks = picks(h)
	if len(page.Picks) > 0 {
		solution := page.Picks[0].Solution
		if h.Info.Kind == problems.Menu {
			page.Calendar = calendar(solution)
		}
		page.Rules = ruleTables(solution.Limits)
		page.Figures = figures(objectives, h.Verdict, page.Picks)
		page.Plots = parallelFigures(objectives, page.Picks, Distinct(Entries(h)))
	}
	for _, f := range those(h.Verdict, func(f engine.Finding) bool { return Status(f) != "off" }) {
		page.Standing = append(page.Standing, standing{f, statusWords[Status(f)], Evidence(f)})
	}
	return template.Must(Page().Parse(sessionLayout)).Execute(w, page)
}

var statusWords = map[string]string{
	"matters": "Seems to matter",
	"trying":  "Tried, but not confirmed",
	"on":      "Optimised, not tested",
	"always":  "Always optimised, as you asked",
	"never":   "Never optimised, as you asked",
}

const firstFavourite = "First favourite"

// picks lists what the person leaves with and what it is worth comparing with.
func picks(h sessions.History) (headline string, list []pick) {
	add := func(name string, o engine.Option) {
		if !slices.ContainsFunc(list, func(p pick) bool { return slices.Equal(p.X, o.X) }) {
			list = append(list, pick{Name: name, Option: o})
		}
	}
	winner := func(r sessions.Round) engine.Option { return r.Question.Options[r.Ranking.Winner()] }
	if h.Kept != nil && h.Kept.Choice != sessions.Recommended {
		headline = "The " + h.Info.Noun + " that you kept"
		add("Kept", h.Kept.Option)
	}
	if h.Result != nil {
		headline = cmp.Or(headline, "The recommended "+h.Info.Noun)
		add("Recommended", h.Result.Best)
		if len(h.Result.HeldOut) > 0 {
			list = append(list, pick{"The same, on unseen rows", engine.Option{Values: h.Result.HeldOut}, true})
		}
	}
	if len(h.Rounds) > 0 {
		headline = cmp.Or(headline, "Your favourite "+h.Info.Noun+" so far")
		if len(list) == 0 {
			add("Latest favourite", winner(h.Rounds[len(h.Rounds)-1]))
		}
		add(firstFavourite, winner(h.Rounds[0]))
	}
	return headline, list
}

// Compares says whether the last pick is the first round's favourite, to measure change from.
func (p sessionPage) Compares() bool { return compares(p.Picks) }

func compares(picks []pick) bool { return picks[len(picks)-1].Name == firstFavourite }

func figures(objectives []problems.Objective, v engine.Verdict, picks []pick) []figureRow {
	rows := make([]figureRow, len(objectives))
	for j, o := range objectives {
		values := make([]float64, len(picks))
		for i, p := range picks {
			values[i] = p.Values[j]
		}
		rows[j] = figureRow{Objective: o, Better: Better(o.Goal), Values: Numbers(values, roomy),
			Matters: j < len(v.Objectives) && Status(v.Objectives[j]) == "matters"}
		if now, then := values[0], values[len(values)-1]; compares(picks) && !math.IsNaN(now-then) {
			rows[j].Change, rows[j].Gain = change(now, then, o.Goal)
		}
	}
	return rows
}

// change words the step from then to now, and says whether it is a gain.
func change(now, then float64, goal problems.Goal) (words string, gain bool) {
	if math.Abs(now-then) <= rounding*math.Abs(then) {
		return "the same", false
	}
	words = "higher"
	if now < then {
		words = "lower"
	}
	size := Number(math.Abs(now - then))
	switch share := math.Abs(now-then) / then; {
	case then <= 0 || now < 0 || share >= 10:
	case share < 0.01:
		size = "<1%"
	default:
		size = Percent(share)
	}
	return size + " " + words, goal != problems.Either && goal.Sign()*(now-then) < 0
}

// history sets out each objective's standing at the start and after each round.
func history(h sessions.History) []historyTable {
	if len(h.Rounds) == 0 {
		return nil
	}
	verdicts := []engine.Verdict{h.Start}
	for _, r := range h.Rounds {
		verdicts = append(verdicts, r.Verdict)
	}
	var tables []historyTable
	for _, part := range evenly(verdicts, roundsAcross+1) {
		table := historyTable{Rows: make([]historyRow, len(h.Info.Objectives))}
		for _, v := range part {
			name := "Start"
			if v.Round > 0 {
				name = fmt.Sprint("Round ", v.Round)
			}
			table.Rounds = append(table.Rounds, name)
			for j, f := range v.Objectives {
				cell := historyCell{Finding: f}
				switch {
				case v.Round == 0:
				case f.PValue != nil && *f.PValue < 0.001:
					cell.Text = "<0.001"
				case f.PValue != nil:
					cell.Text = strconv.FormatFloat(*f.PValue, 'f', 3, 64)
				default:
					cell.Text = Evidence(f)
				}
				table.Rows[j] = historyRow{f.Name, append(table.Rows[j].Cells, cell)}
			}
		}
		tables = append(tables, table)
	}
	return tables
}

// evenly splits items into the fewest parts of at most so many, all about as long.
func evenly[T any](items []T, most int) [][]T {
	parts := make([][]T, (len(items)+most-1)/most)
	for i := range parts {
		parts[i] = items[i*len(items)/len(parts) : (i+1)*len(items)/len(parts)]
	}
	return parts
}

// AnyMatters says whether any figure is set in bold.
func (p sessionPage) AnyMatters() bool {
	return slices.ContainsFunc(p.Figures, func(row figureRow) bool { return row.Matters })
}

// FigureNote says what the figures in the history are, which depends on the method.
func (p sessionPage) FigureNote() string {
	switch {
	case slices.ContainsFunc(p.Verdict.Objectives, func(f engine.Finding) bool { return f.Probability != nil }):
		return "The figure is the chance that the objective matters to you."
	case slices.ContainsFunc(p.Verdict.Objectives, func(f engine.Finding) bool { return f.PValue != nil }):
		return "The figure is a p-value: the smaller it is, the more closely your rankings follow the objective."
	}
	return ""
}
