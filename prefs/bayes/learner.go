// Package bayes learns which objectives a person cares about, and how, from a
// few rankings. It keeps samples from the posterior over sparse loss functions,
// and uses them to steer a search and to choose informative questions.
// docs/method.md explains the model.
package bayes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"tacit/prefs"
)

const (
	// hazard is the chance that a person changes their mind before any one round.
	hazard = 0.03
	// An era less probable than this is forgotten, and so are all but the likeliest few.
	forgetBelow, maxEras = 0.002, 4
	// By Ville's inequality, a random ranker's evidence ever reaches this with probability 1/20 at most.
	convincingEvidence = 20
	// fullEffortRounds is the history beyond which moves are cut to keep an update quick.
	fullEffortRounds = 6
)

var (
	leading    = effort{samples: 1000, between: 18, last: 100}
	challenger = effort{samples: 250, between: 12, last: 30}
)

// State is what a Learner has concluded. With the rankings, it restores the Learner.
type State struct {
	Scale Scale
	Knowledge
	Eras []era
	// LogEvidence multiplies up each answer's probability, as predicted before it
	// was given, over its probability by chance.
	LogEvidence float64
	// Convinced says that the evidence has ruled out ranking at random.
	Convinced bool
}

// Learner holds the posterior over a person's loss.
type Learner struct {
	State
	prior  prior
	record record
}

// New returns a Learner that has seen no ranking.
func New(rng *rand.Rand, scale Scale, known Knowledge) *Learner {
	l := Restore(State{Scale: scale, Knowledge: known}, nil)
	l.Eras = []era{l.freshEra(rng, 0, 1, leading.samples)}
	return l
}

// Restore returns the Learner that reached state by observing history.
func Restore(state State, history []prefs.Interaction) *Learner {
	l := &Learner{State: state, prior: newPrior(state.Knowledge)}
	l.record.scores = l.Scale.empty()
	for _, in := range history {
		l.record.add(&l.Scale, in)
	}
	return l
}

func (l *Learner) freshEra(rng *rand.Rand, start int, share float64, n int) era {
	e := era{Start: start, Share: share, Samples: make([]hypothesis, n)}
	for i := range e.Samples {
		e.Samples[i] = l.prior.draw(rng)
	}
	return e
}

// Observe updates the posterior with one more ranking.
func (l *Learner) Observe(rng *rand.Rand, in prefs.Interaction) {
	now := len(l.record.rounds)
	if now > 0 {
		for i := range l.Eras {
			l.Eras[i].Share *= 1 - hazard
		}
		l.Eras = append(l.Eras, l.freshEra(rng, now, hazard, leading.samples))
	}
	l.record.add(&l.Scale, in)

	samplers := make([]*sampler, len(l.Eras))
	foreseen := make([]float64, len(l.Eras))
	for i := range l.Eras {
		samplers[i] = newSampler(&l.Eras[i], &l.prior, &l.record, now)
		foreseen[i] = l.Eras[i].Share * l.predicted(samplers[i])
	}
	total := floats.Sum(foreseen)
	l.LogEvidence += math.Log(total / l.record.rounds[now].chance)
	l.Convinced = l.Convinced || l.LogEvidence >= math.Log(convincingEvidence)

	// Few samples may fit a surprising answer, so the era that led before it is worked on as a leader too.
	leads, leaders := make([]bool, len(samplers)), 0
	for i, s := range samplers {
		if leads[i] = s.Share > 0.5 || foreseen[i]/total > 0.3; leads[i] {
			leaders++
		}
	}
	for i, s := range samplers {
		rounds := now + 1 - s.Start
		work := challenger.over(rounds)
		if leads[i] {
			work = leading.over(rounds * leaders)
		}
		s.Share *= math.Exp(s.run(rng, work))
	}
	l.prune()
}

// predicted returns the probability that s's samples gave to the latest order of options.
func (l *Learner) predicted(s *sampler) float64 {
	latest, total := &l.record.rounds[s.split], 0.0
	for i, f := range s.fits {
		c := s.Samples[i].curve()
		// Whether a person calls a tie is no evidence against ranking at random.
		total += math.Exp(f.after-f.before) / latest.closeness(l.record.lossesOf(&c, latest))
	}
	return total / float64(len(s.fits))
}

// over cuts the effort for a long history, in which each move costs more and matters less.
func (e effort) over(rounds int) effort {
	cut := math.Sqrt(fullEffortRounds / float64(max(rounds, fullEffortRounds)))
	return effort{e.samples, int(cut * float64(e.between)), int(cut * float64(e.last))}
}

func (l *Learner) prune() {
	slices.SortStableFunc(l.Eras, func(a, b era) int { return cmp.Compare(b.Share, a.Share) })
	floor := forgetBelow * l.Eras[0].Share
	l.Eras = slices.DeleteFunc(l.Eras[:min(len(l.Eras), maxEras)], func(e era) bool { return e.Share < floor })
	total := 0.0
	for _, e := range l.Eras {
		total += e.Share
	}
	for i := range l.Eras {
		l.Eras[i].Share /= total
		for k := range l.Eras[i].Samples {
			l.Eras[i].Samples[k].trim()
		}
	}
}

// Overrule refits the posterior so that every hypothesis holds the required
// objectives and none holds the excluded.
func (l *Learner) Overrule(rng *rand.Rand, required, excluded []int) {
	l.Required, l.Excluded = required, excluded
	l.prior = newPrior(l.Knowledge)
	start := l.Eras[0].Start
	l.Eras = []era{l.freshEra(rng, start, 1, leading.samples)}
	newSampler(&l.Eras[0], &l.prior, &l.record, start).run(rng, leading.over(len(l.record.rounds)-start))
}

// draw returns n samples from the posterior, in random order, with each one's era.
func (l *Learner) draw(rng *rand.Rand, n int) (samples []hypothesis, starts []int) {
	shares := make([]float64, len(l.Eras))
	for i, e := range l.Eras {
		shares[i] = e.Share
	}
	eras := systematic(rng, shares, n)
	rng.Shuffle(n, func(a, b int) { eras[a], eras[b] = eras[b], eras[a] })
	for _, i := range eras {
		e := &l.Eras[i]
		samples, starts = append(samples, e.Samples[rng.IntN(len(e.Samples))]), append(starts, e.Start)
	}
	return samples, starts
}
