package bayes

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Panel is a few samples from the posterior, which judge solutions for a search.
// It is not safe for concurrent use.
type Panel struct {
	scale  *Scale
	judges []curve
	read   []int
	desk   desk
	losses [][]float64
}

// desk is the room that scoring one chunk of solutions takes.
type desk struct {
	scores    scores
	sum, read []float64
}

func (p *Panel) newDesk() desk {
	d := desk{p.scale.empty(), make([]float64, chunk), make([]float64, chunk)}
	for _, j := range p.read {
		d.scores.columns[j] = make([]float64, chunk)
	}
	return d
}

// tieBreak is the share of a plain weighted sum in a judge's loss. It keeps a
// search improving objectives on which the judge's own loss has gone flat.
const tieBreak = 0.02

// chunk is how many solutions are scored at a time, to stay in the cache.
const chunk = 512

// Panel draws up to n judges, who read only the visible objectives.
func (l *Learner) Panel(rng *rand.Rand, n int, visible []int) *Panel {
	samples, _ := l.draw(rng, 4*n)
	var kept []hypothesis
	for _, h := range samples {
		hidden := func(t term) bool { return !slices.Contains(visible, int(t.Objective)) }
		if h.Size = uint8(len(slices.DeleteFunc(h.terms(), hidden))); h.Size > 0 && len(kept) < n {
			kept = append(kept, h)
		}
	}
	if len(kept) == 0 {
		kept = []hypothesis{{Terms: [MaxRelevant]term{{Objective: uint16(visible[0]), Weight: 1}}, Size: 1}}
	}
	return l.panelOf(kept)
}

func (l *Learner) panelOf(samples []hypothesis) *Panel {
	p := &Panel{scale: &l.Scale, losses: make([][]float64, len(samples))}
	for i := range samples {
		p.judges = append(p.judges, samples[i].curve())
		for _, t := range samples[i].terms() {
			if j := int(t.Objective); !slices.Contains(p.read, j) {
				p.read = append(p.read, j)
			}
		}
	}
	p.desk = p.newDesk()
	return p
}

// judge returns each judge's loss for each point. The rows last until the next call.
func (p *Panel) judge(points [][]float64) [][]float64 {
	for k := range p.losses {
		p.losses[k] = slices.Grow(p.losses[k][:0], len(points))[:len(points)]
	}
	if len(points) < parts*chunk {
		p.judgeAt(p.desk, points, 0, len(points))
	} else {
		inParts(len(points), func(_, from, to int) { p.judgeAt(p.newDesk(), points, from, to) })
	}
	return p.losses
}

// judgeAt fills in the losses of points[from:to].
func (p *Panel) judgeAt(d desk, points [][]float64, from, to int) {
	for first := from; first < to; first += chunk {
		n := min(chunk, to-first)
		for i, point := range points[first : first+n] {
			for _, j := range p.read {
				d.scores.columns[j][i] = (point[j] - p.scale.Centre[j]) / p.scale.Spread[j]
			}
		}
		sum, read := d.sum[:n], d.read[:n]
		for k, c := range p.judges {
			out := p.losses[k][first : first+n]
			c.losses(&d.scores, 0, out, read)
			if c.Shape != linear {
				plain := *c.hypothesis
				plain.Shape, c.hypothesis = linear, &plain
				c.losses(&d.scores, 0, sum, read)
				floats.AddScaled(out, tieBreak, sum)
			}
		}
	}
}

// TakeTurns lets each judge in turn take their favourite of the points left,
// until keep are taken, so that those span what the person might want.
func (p *Panel) TakeTurns(points [][]float64, keep int) []int {
	// Each turn looks at every point, so a large population is filled up by expected regret.
	const mostTurns = 200
	if keep > mostTurns {
		order := p.TakeTurns(points, mostTurns)
		rest := slices.DeleteFunc(p.Best(points, len(points)), func(i int) bool { return slices.Contains(order, i) })
		return append(order, rest...)[:min(keep, len(points))]
	}
	losses := p.judge(points)
	taken := make([]bool, len(points))
	_, copies := p.distinct(points)
	for _, i := range copies {
		taken[i] = true
	}
	order := make([]int, min(keep, len(points)-len(copies)))
	for turn := range order {
		best, least := -1, math.Inf(1)
		for i, loss := range losses[turn%len(losses)] {
			if (loss < least || best < 0) && !taken[i] {
				best, least = i, loss
			}
		}
		order[turn], taken[best] = best, true
	}
	return append(order, copies[:min(keep-len(order), len(copies))]...)
}

// distinct sets apart the points that no judge can tell from an earlier one, such
// as the same dishes on other days. Left in, they would crowd out all variety.
func (p *Panel) distinct(points [][]float64) (firsts, copies []int) {
	seen := make(map[uint64]bool, len(points))
	for i, point := range points {
		var hash uint64
		for _, j := range p.read {
			hash = bits.RotateLeft64(hash^math.Float64bits(point[j]), 29) * 0x9e3779b97f4a7c15
		}
		if seen[hash] {
			copies = append(copies, i)
		} else {
			firsts, seen[hash] = append(firsts, i), true
		}
	}
	return firsts, copies
}

// Regrets returns each point's expected regret: 0 for the best of the points,
// and 1 for as bad as a typical solution.
func (p *Panel) Regrets(points [][]float64) []float64 {
	typical := make([]float64, len(p.judges))
	for k, loss := range p.judge([][]float64{p.scale.Centre}) {
		typical[k] = loss[0]
	}
	regrets := make([]float64, len(points))
	for k, loss := range p.judge(points) {
		best := floats.Min(loss)
		weight := 1 / (stake(typical[k], best) * float64(len(p.judges)))
		for i, v := range loss {
			regrets[i] += weight * (v - best)
		}
	}
	return regrets
}

// stake is how much a judge stands to gain. The floor keeps one who has seen
// nothing better than a typical solution from outweighing all the others.
func stake(typical, best float64) float64 { return max(typical-best, 0) + 0.5 }

// Best returns up to keep of the points, in order of expected regret.
func (p *Panel) Best(points [][]float64, keep int) []int {
	if len(points) == 0 {
		return nil
	}
	regrets := p.Regrets(points)
	order, copies := p.distinct(points)
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(regrets[a], regrets[b]), a-b) })
	return append(order, copies...)[:min(keep, len(points))]
}
