package engine

import (
	"math/rand/v2"

	"tacit/engine/evolve"
	"tacit/prefs"
)

// guide is the part of a method that learns from rankings and steers by them.
// What it has to remember lives in the mind that it is made with.
type guide interface {
	// meet shows it typical solutions before the first ranking.
	meet(rng *rand.Rand, typical [][]float64)
	// learn takes in the mind's latest answer, and overrule its stances.
	learn(rng *rand.Rand)
	overrule(rng *rand.Rand)
	// conclude fills in what it has found, and says in Active what it would optimise.
	conclude(v *Verdict)
	// ordering judges points by the given objectives alone.
	ordering(rng *rand.Rand, objectives []int, at stage) ordering
	survival(rng *rand.Rand, at stage) evolve.Survival
	// choose adds candidates to those given until it has n for a question.
	choose(rng *rand.Rand, candidates [][]float64, given []int, n int) []int
	// settled reports whether it knows well enough which of the candidates is best.
	settled(rng *rand.Rand, candidates [][]float64) bool
}

// ordering returns the best keep of the points, best first.
type ordering func(points [][]float64, keep int) []int

// method is a choice of parts.
type method struct {
	name     string
	newGuide func(m *mind) guide
	schedule schedule
	// fromPool says that questions and the result are chosen among solutions
	// already evaluated on every objective, rather than among the population.
	fromPool bool
	// fixedCount and threshold say which of K and Tau it takes.
	fixedCount, threshold bool
	// univariate says that it takes Score.
	univariate bool
}

const (
	paperPopulation = 100
	paperK          = 2
	paperTau        = 0.02
	paperShow       = 5
)

var methods = []method{
	{name: "bayes", newGuide: newBayes, schedule: bayesSchedule, fromPool: true},
	{name: "k-hd", newGuide: newPaper(univariate), schedule: paperSchedule, fixedCount: true, univariate: true},
	{name: "tau-hd", newGuide: newPaper(univariate), schedule: paperSchedule, threshold: true, univariate: true},
	{name: "k-hdr", newGuide: newPaper(recursive), schedule: paperSchedule, fixedCount: true},
	{name: "tau-hdr", newGuide: newPaper(recursive), schedule: paperSchedule, threshold: true},
	{name: "learn", newGuide: newPaper(nil), schedule: paperSchedule},
}

// golden is the paper's ideal: it is told the true preference.
var golden = method{name: "golden", newGuide: newPaper(nil), schedule: goldenSchedule}

// Methods lists the values of Config.Method, the default first.
var Methods = func() (names []string) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}()

func losses(members []evolve.Member) [][]float64 {
	rows := make([][]float64, len(members))
	for i, m := range members {
		rows[i] = m.Loss
	}
	return rows
}

func interaction(shown []evolve.Member, ranking prefs.Ranking) prefs.Interaction {
	return prefs.Interaction{Losses: losses(shown), Ranking: ranking}
}
