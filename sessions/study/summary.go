package study

import (
	"cmp"
	"math"
	"slices"

	"tacit/problems"
)

// alpha is the level at which a difference counts as clear.
const alpha = 0.05

// Summary is a finished study's statistics.
type Summary struct {
	Title    string
	LeftOut  []string
	Runs     []*Run
	Sections []Section
}

// Section is the summary of one experiment.
type Section struct {
	Experiment
	// Shown are the experiment's measures. Each Row has a Stat for each of them.
	Shown  []Measure
	Tables []Table
}

// Table compares methods on one problem for one person.
type Table struct {
	Problem, Person string
	Rows            []Row
}

// Row is one method at one number of rounds, over all seeds.
type Row struct {
	Labels
	Stats []Stat
	runs  []*Run
}

// Stat is one measure of a Row.
type Stat struct {
	Interval
	// Difference is from the baseline with the same rounds, paired by seed. Its
	// N is 0 where there is nothing to compare, and P and Holm are then NaN.
	Difference Interval
	// P is Wilcoxon's, and Holm is P adjusted over the methods with the same rounds.
	P, Holm float64
	// Better and Worse say that the difference is clear, and which way it goes.
	Better, Worse bool

	values []float64
	higher bool
}

// Verdict is "better" or "worse" than the baseline, or nothing if that is not clear.
func (s Stat) Verdict() string {
	switch {
	case s.Better:
		return "better"
	case s.Worse:
		return "worse"
	}
	return ""
}

// Summarise compares the plan's runs, all of which must be done.
func (p *Plan) Summarise() (*Summary, error) {
	if err := p.checkWhole(); err != nil {
		return nil, err
	}
	for _, runs := range groupBy(p.Runs, func(r *Run) *kind { return r.kind }) {
		runs[0].kind.compare(runs)
	}
	s := &Summary{Title: p.Title, LeftOut: p.LeftOut, Runs: p.Runs}
	for _, part := range p.parts {
		section := Section{Experiment: part.Experiment, Shown: part.measures}
		for _, runs := range groupBy(part.runs, (*Run).setting) {
			section.Tables = append(section.Tables, section.newTable(runs))
		}
		s.Sections = append(s.Sections, section)
	}
	return s, nil
}

func (s Section) newTable(runs []*Run) Table {
	t := Table{Problem: runs[0].Problem, Person: runs[0].Person}
	for _, cell := range groupBy(runs, (*Run).cell) {
		t.Rows = append(t.Rows, s.newRow(cell))
	}
	slices.SortStableFunc(t.Rows, func(a, b Row) int { return cmp.Compare(a.Rounds, b.Rounds) })
	for _, family := range groupBy(t.Rows, func(r Row) int { return r.Rounds }) {
		// Golden mode has no rounds, and can be the baseline of any.
		base := slices.IndexFunc(t.Rows, func(r Row) bool {
			return r.Method == s.Baseline && (r.Rounds == family[0].Rounds || r.Rounds == 0)
		})
		for m, measure := range s.Shown {
			if base >= 0 {
				test(family, t.Rows[base], m, measure)
			}
		}
	}
	return t
}

func (s Section) newRow(runs []*Run) Row {
	row := Row{Labels: runs[0].cell(), runs: runs}
	for _, measure := range s.Shown {
		var values, weights []float64
		for _, run := range runs {
			if v, ok := run.Measures[measure.Name]; ok {
				if values = append(values, v); measure.Weight != "" {
					weights = append(weights, run.Measures[measure.Weight])
				}
			}
		}
		row.Stats = append(row.Stats, Stat{
			Interval: interval(values, weights), values: values,
			Difference: interval(nil, nil), P: math.NaN(), Holm: math.NaN(),
		})
	}
	return row
}

// test compares each row of a family with the baseline on the mth measure.
func test(family []Row, base Row, m int, measure Measure) {
	var tested []*Stat
	var pValues []float64
	for _, row := range family {
		var differences []float64
		for i, run := range row.runs {
			v, has := run.Measures[measure.Name]
			if b, both := base.runs[i].Measures[measure.Name]; has && both {
				differences = append(differences, v-b)
			}
		}
		if stat := &row.Stats[m]; row.Method != base.Method && len(differences) > 0 {
			stat.Difference = interval(differences, nil)
			stat.P, stat.higher = wilcoxon(differences)
			tested, pValues = append(tested, stat), append(pValues, stat.P)
		}
	}
	for i, adjusted := range holm(pValues) {
		stat := tested[i]
		if stat.Holm = adjusted; adjusted < alpha && measure.Better != problems.Either {
			stat.Better = stat.higher == (measure.Better == problems.Max)
			stat.Worse = !stat.Better
		}
	}
}

// statistic is a Stat with all that names it.
type statistic struct {
	Experiment, Measure, Baseline string
	Labels
	Stat
}

// allStats lists every Stat that has a value.
func (s *Summary) allStats() (all []statistic) {
	for _, section := range s.Sections {
		for _, table := range section.Tables {
			for _, row := range table.Rows {
				for m, stat := range row.Stats {
					if stat.N > 0 {
						all = append(all, statistic{section.Name, section.Shown[m].Name, section.Baseline, row.Labels, stat})
					}
				}
			}
		}
	}
	return all
}

// pool merges the tables' rows of each method and number of rounds.
func (s Section) pool(tables []Table) (pooled []Row) {
	for _, rows := range byVariant(tables) {
		var runs []*Run
		for _, row := range rows {
			runs = append(runs, row.runs...)
		}
		pooled = append(pooled, s.newRow(runs))
	}
	return pooled
}

func byVariant(tables []Table) [][]Row {
	var all []Row
	for _, t := range tables {
		all = append(all, t.Rows...)
	}
	return groupBy(all, Row.variant)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
