package bayes

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Belief is what the posterior says of one objective.
type Belief struct {
	// Support is the probability that it matters, if the person does not rank at
	// random. It is what a search should go by.
	Support float64
	// Probability also allows that they do.
	Probability float64
	// Relevant is the verdict: more likely than not, well above the prior odds,
	// and from a person who has been shown not to rank at random.
	Relevant bool
	// Weight is its expected share of the weights.
	Weight float64
	// Lower and Higher are the probabilities, if it matters, that it is wanted low or high.
	Lower, Higher float64
}

const (
	// randomPrior is the prior probability that a person ranks at random.
	randomPrior = 0.03
	// A verdict needs odds this many times the prior's, which are high when there are few objectives.
	oddsOverPrior = 2
)

// each visits every sample with its probability.
func (l *Learner) each(visit func(h *hypothesis, p float64)) {
	for _, e := range l.Eras {
		for i := range e.Samples {
			visit(&e.Samples[i], e.Share/float64(len(e.Samples)))
		}
	}
}

// random returns the probability that the person ranks at random.
func (l *Learner) random() float64 {
	return randomPrior / (randomPrior + (1-randomPrior)*math.Exp(l.LogEvidence))
}

// Beliefs returns a Belief for each objective.
func (l *Learner) Beliefs() []Belief {
	beliefs := make([]Belief, len(l.Either))
	l.each(func(h *hypothesis, p float64) {
		share := h.curve().share
		for _, t := range h.terms() {
			b := &beliefs[t.Objective]
			b.Support += p
			b.Weight += p * share * float64(t.Weight)
			switch t.Form {
			case lower, enough:
				b.Lower += p
			case higher:
				b.Higher += p
			}
		}
	})
	deliberate := 1 - l.random()
	for j := range beliefs {
		b, before := &beliefs[j], l.prior.inclusion(j)
		needed := max(0.5, oddsOverPrior*before/(oddsOverPrior*before+1-before))
		if b.Support > 0 {
			b.Lower, b.Higher = b.Lower/b.Support, b.Higher/b.Support
		}
		b.Support = min(b.Support, 1)
		b.Probability = b.Support * deliberate
		b.Relevant = l.Convinced && b.Probability > needed
		if slices.Contains(l.Required, j) {
			b.Probability, b.Relevant = 1, true
		}
	}
	return beliefs
}

// ChangedAt returns the round, from 1, since which the person probably has
// different preferences, or 0.
func (l *Learner) ChangedAt() int {
	unchanged := 0.0
	for _, e := range l.Eras {
		if e.Start == 0 {
			unchanged = e.Share
		}
	}
	if unchanged > 0.2 || !l.Convinced {
		return 0
	}
	return l.Eras[0].Start + 1
}

// Inconsistent reports whether the rankings disagree with each other: they look
// random, or even the hypotheses that fit them best put many pairs the wrong way round.
func (l *Learner) Inconsistent() bool {
	const minRounds, tolerated = 3, 0.15
	lead := &l.Eras[0]
	if len(l.record.rounds) >= minRounds && l.random() > 0.25 {
		return true
	}
	rounds := l.record.rounds[lead.Start:]
	var pairs, reversed float64
	for i := 0; i < len(lead.Samples); i += 10 {
		c := lead.Samples[i].curve()
		for r := range rounds {
			loss := l.record.lossesOf(&c, &rounds[r])
			for a := range loss {
				apart := false
				for b := a + 1; b < len(loss); b++ {
					if apart = apart || !rounds[r].tied[b-1]; apart {
						pairs++
						if loss[a] > loss[b] {
							reversed++
						}
					}
				}
			}
		}
	}
	return len(rounds) >= minRounds && reversed > tolerated*pairs
}

// Entangled returns the pairs of objectives of which one probably matters, but
// which have moved together so closely in the options shown that it is unclear which.
func (l *Learner) Entangled() [][2]int {
	const together, plausible, minOptions = 0.85, 0.15, 8
	beliefs := l.Beliefs()
	var pairs [][2]int
	for a, first := range beliefs {
		for b := a + 1; b < len(beliefs); b++ {
			low, high := min(first.Support, beliefs[b].Support), max(first.Support, beliefs[b].Support)
			x, y := l.record.columns[a], l.record.columns[b]
			if low < plausible || low > 1-plausible || low+high < 0.8 || len(x) < minOptions || floats.HasNaN(x) || floats.HasNaN(y) {
				continue
			}
			// A constant column's correlation is NaN, which fails this test.
			if math.Abs(stat.Correlation(x, y, nil)) >= together {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

// Settled reports whether more rankings are unlikely to help: no objective is
// left in doubt, and one of the candidates is about the best for every hypothesis.
func (l *Learner) Settled(rng *rand.Rand, candidates [][]float64) bool {
	// The candidates know only what has been searched, so the first rounds' regrets look too low.
	const judges, tolerated, minRounds = 100, 0.015, 4
	inDoubt := func(b Belief) bool { return b.Support > 0.3 && b.Support < 0.7 }
	if !l.Convinced || len(l.record.rounds)-l.Eras[0].Start < minRounds {
		return false
	}
	samples, _ := l.draw(rng, judges)
	regret := floats.Min(l.panelOf(samples).Regrets(candidates))
	// Doubt that no longer bears on the choice need not be resolved.
	return regret < tolerated/5 || regret < tolerated && !slices.ContainsFunc(l.Beliefs(), inDoubt)
}
