package bayes

import (
	"math"
	"math/rand/v2"
	"slices"
)

// What is believed of a person before any ranking.
var (
	// sizeOdds[k] is for caring about k objectives.
	sizeOdds  = [MaxRelevant + 1]float64{0, 6, 28, 27, 22, 6, 3.5, 2.5, 2, 1, 0.5, 0.3, 0.2}
	shapeOdds = [shapes]float64{linear: 24, bowl: 22, sCurve: 24, softWorst: 8, worst: 22}
	// Weights are log-normal. Most people weigh what they care about fairly
	// evenly; a few put one thing far above the rest.
	weightSpreads = [...]float64{0.25, 0.7, 1.6}
	evennessOdds  = [len(weightSpreads)]float64{60, 30, 10}

	directedOdds = [forms]float64{lower: 95, enough: 3, target: 2}
	eitherOdds   = [forms]float64{lower: 45, higher: 45, target: 10}
)

// prior is the distribution of hypotheses for one problem.
type prior struct {
	either []bool
	// required objectives are the first terms of every hypothesis. The others
	// are drawn evenly from optional.
	required, optional []int
}

func pick(rng *rand.Rand, odds []float64) int {
	total := 0.0
	for _, o := range odds {
		total += o
	}
	at := rng.Float64() * total
	for i, o := range odds {
		if at -= o; at < 0 {
			return i
		}
	}
	return len(odds) - 1
}

// sizes returns the odds of each size from the number required upwards.
func (p *prior) sizes() []float64 {
	return sizeOdds[len(p.required) : min(len(p.required)+len(p.optional), MaxRelevant)+1]
}

// inclusion returns the probability that a hypothesis holds a given optional objective.
func (p *prior) inclusion() float64 {
	var extra, total float64
	for k, odds := range p.sizes() {
		extra += float64(k) * odds
		total += odds
	}
	return extra / total / float64(max(len(p.optional), 1))
}

func (p *prior) draw(rng *rand.Rand) hypothesis {
	h := hypothesis{Evenness: uint8(pick(rng, evennessOdds[:]))}
	drawShape(rng, &h)
	for _, j := range p.required {
		p.grow(rng, &h, j)
	}
	for range pick(rng, p.sizes()) {
		p.grow(rng, &h, p.absent(rng, &h))
	}
	return h
}

func drawShape(rng *rand.Rand, h *hypothesis) {
	h.Shape = shape(pick(rng, shapeOdds[:]))
	h.Reach, h.Bend = float32(rng.NormFloat64()), float32(rng.NormFloat64())
}

func (p *prior) grow(rng *rand.Rand, h *hypothesis, objective int) {
	t := term{Objective: uint16(objective), Weight: float32(math.Exp(weightSpreads[h.Evenness] * rng.NormFloat64()))}
	p.drawForm(rng, &t)
	h.Terms[h.Size] = t
	h.Size++
}

func (p *prior) drawForm(rng *rand.Rand, t *term) {
	odds := directedOdds[:]
	if p.either[t.Objective] {
		odds = eitherOdds[:]
	}
	t.Form, t.Knee = form(pick(rng, odds)), 0
	if t.Form >= enough {
		t.Knee = float32(kneeMean + kneeSpread*rng.NormFloat64())
	}
}

// A knee is normal, in scores.
const kneeMean, kneeSpread = -0.5, 1.2

// absent draws an optional objective that h does not hold. There must be one.
func (p *prior) absent(rng *rand.Rand, h *hypothesis) int {
	for {
		if j := p.optional[rng.IntN(len(p.optional))]; !h.holds(j) {
			return j
		}
	}
}

// nudge moves a standard normal number by a step that leaves its distribution
// unchanged (a Crank–Nicolson step), so the prior cancels in the acceptance ratio.
func nudge(rng *rand.Rand, z, step float64) float64 {
	return z*math.Sqrt(1-step*step) + step*rng.NormFloat64()
}

// The kinds of move, and how often each is tried.
const (
	addTerm = iota
	dropTerm
	swapTerm
	reweighOne
	reweighAll
	reshape
	rebend
	reform
	moves
)

var (
	moveOdds = [moves]float64{addTerm: 20, dropTerm: 20, swapTerm: 22, reweighOne: 10, reweighAll: 10, reshape: 9, rebend: 5, reform: 4}
	steps    = [...]float64{0.1, 0.3, 0.8}
)

// propose changes h by a move that keeps the prior, so that the likelihood alone
// decides whether to accept it. It reports false if the move came to nothing.
func (p *prior) propose(rng *rand.Rand, h *hypothesis) bool {
	size, fixed := int(h.Size), len(p.required)
	full := size-fixed == len(p.optional)
	step := steps[rng.IntN(len(steps))]
	switch pick(rng, moveOdds[:]) {
	case addTerm:
		if full || size == MaxRelevant || rng.Float64()*sizeOdds[size] >= sizeOdds[size+1] {
			return false
		}
		p.grow(rng, h, p.absent(rng, h))
	case dropTerm:
		if size == fixed || rng.Float64()*sizeOdds[size] >= sizeOdds[size-1] {
			return false
		}
		h.Terms[fixed+rng.IntN(size-fixed)] = h.Terms[size-1]
		h.Terms[size-1] = term{}
		h.Size--
	case swapTerm:
		if full || size == fixed {
			return false
		}
		t := &h.Terms[fixed+rng.IntN(size-fixed)]
		t.Objective = uint16(p.absent(rng, h))
		p.drawForm(rng, t)
	case reweighOne:
		reweigh(rng, h, h.Terms[rng.IntN(size):][:1], step)
	case reweighAll:
		reweigh(rng, h, h.terms(), step)
	case reshape:
		drawShape(rng, h)
	case rebend:
		h.Reach = float32(nudge(rng, float64(h.Reach), step))
		h.Bend = float32(nudge(rng, float64(h.Bend), step))
	case reform:
		t := &h.Terms[rng.IntN(size)]
		before := *t
		if rng.IntN(2) == 0 {
			p.drawForm(rng, t)
		} else if t.Form >= enough {
			t.Knee = float32(kneeMean + kneeSpread*nudge(rng, (float64(t.Knee)-kneeMean)/kneeSpread, step))
		}
		return *t != before
	}
	return true
}

func reweigh(rng *rand.Rand, h *hypothesis, terms []term, step float64) {
	spread := weightSpreads[h.Evenness]
	for i := range terms {
		z := math.Log(float64(terms[i].Weight)) / spread
		terms[i].Weight = float32(math.Exp(spread * nudge(rng, z, step)))
	}
}

// redrawEvenness draws h's evenness given its weights, which no ranking bears on.
func redrawEvenness(rng *rand.Rand, h *hypothesis) {
	squares := 0.0
	for _, t := range h.terms() {
		z := math.Log(float64(t.Weight))
		squares += z * z
	}
	odds := evennessOdds
	for i, spread := range weightSpreads {
		odds[i] *= math.Exp(-squares/(2*spread*spread) - float64(h.Size)*math.Log(spread))
	}
	h.Evenness = uint8(pick(rng, odds[:]))
}

func newPrior(either []bool, required, excluded []int) prior {
	p := prior{either: either, required: required}
	for j := range either {
		if !slices.Contains(required, j) && !slices.Contains(excluded, j) {
			p.optional = append(p.optional, j)
		}
	}
	return p
}
