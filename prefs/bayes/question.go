package bayes

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// respondents is how many samples are asked, in imagination, each candidate question.
	respondents = 400
	// sharpest caps the precision expected of them, so that a question turns on
	// differences large enough for a real person to see and to mind.
	sharpest = 9
	// goodOption is the worth, in nats, of closing the whole of the expected regret of the best option shown.
	goodOption = 3
	// noiseShare is below 1 because the tosses between all pairs of options overlap.
	noiseShare = 0.85
)

// poll holds how each respondent would see each candidate.
type poll struct {
	// felt[c][r] is candidate c's loss for respondent r, in units of their noise.
	// noisy adds a draw of that noise, and regret is the loss on regret's scale.
	felt, noisy, regret [][]float32
	// entropy[n] is the term that n equal answers add to the answers' entropy.
	entropy []float64
}

// Question returns n of the pool's points, starting with those given, whose
// ranking is expected to say the most about the person. It favours questions
// that hold an option which the person will like.
func (l *Learner) Question(rng *rand.Rand, pool [][]float64, given []int, n int) []int {
	p := l.poll(rng, pool)
	chosen := slices.Clone(given)
	if len(chosen) == 0 {
		chosen = append(chosen, rng.IntN(len(pool)))
	}
	for len(chosen) < min(n, len(pool)) {
		chosen = append(chosen, p.bestAddition(chosen))
	}
	// Early picks were made without knowing the later ones, so each is made again.
	for range len(chosen) - len(given) {
		chosen = slices.Delete(chosen, len(given), len(given)+1)
		chosen = append(chosen, p.bestAddition(chosen))
	}
	return chosen
}

func (l *Learner) poll(rng *rand.Rand, pool [][]float64) *poll {
	samples, starts := l.draw(rng, respondents)
	p := &poll{entropy: make([]float64, respondents+1)}
	for n := 1; n <= respondents; n++ {
		share := float64(n) / float64(respondents)
		p.entropy[n] = -share * math.Log(share)
	}
	for range pool {
		row := make([]float32, 3*respondents)
		p.felt, p.noisy, p.regret = append(p.felt, row[:respondents]), append(p.noisy, row[respondents:2*respondents]), append(p.regret, row[2*respondents:])
	}
	gumbel := make([]float64, 1024)
	for i := range gumbel {
		gumbel[i] = math.Log(rng.ExpFloat64())
	}
	for r, loss := range l.panelOf(samples).judge(append(slices.Clip(pool), l.Scale.Centre)) {
		_, mass := l.record.fullFit(&samples[r], starts[r], starts[r])
		precision := min(math.Pow(3, float64(pick(rng, mass[:]))), sharpest)
		best := floats.Min(loss)
		gain := stake(loss[len(pool)], best)
		for c := range pool {
			felt := precision * (loss[c] - best)
			p.felt[c][r], p.noisy[c][r] = float32(felt), float32(felt+gumbel[rng.IntN(len(gumbel))])
			p.regret[c][r] = float32((loss[c] - best) / gain)
		}
	}
	return p
}

// coinToss[i] is the entropy of the order of two options that differ by i/4 units of noise.
var coinToss = func() (table [33]float32) {
	for i := range len(table) - 1 {
		p := 1 / (1 + math.Exp(-(float64(i)+0.5)/4))
		table[i] = float32(-p*math.Log(p) - (1-p)*math.Log(1-p))
	}
	return table
}()

// bestAddition returns the candidate that adds the most information to the
// chosen ones: the entropy of the respondents' rankings, less the part of it that is only noise.
func (p *poll) bestAddition(chosen []int) int {
	n := len(chosen)
	// Respondents who rank the chosen options alike share a camp.
	camp, camps := make([]int, respondents), map[string]int{}
	felt, noisy := make([]float32, respondents*n), make([]float32, respondents*n)
	regret, order := make([]float32, respondents), make([]byte, n)
	for r := range respondents {
		regret[r] = math.MaxFloat32
		for k, c := range chosen {
			felt[r*n+k], noisy[r*n+k], regret[r] = p.felt[c][r], p.noisy[c][r], min(regret[r], p.regret[c][r])
			order[k] = 0
			for _, other := range chosen {
				if p.noisy[other][r] < p.noisy[c][r] {
					order[k]++
				}
			}
		}
		id, ok := camps[string(order)]
		if !ok {
			id = len(camps)
			camps[string(order)] = id
		}
		camp[r] = id * (n + 1)
	}

	counts := make([]int, len(camps)*(n+1))
	best, most := -1, math.Inf(-1)
	for c := range p.felt {
		if slices.Contains(chosen, c) {
			continue
		}
		clear(counts)
		var noise, left float32
		for r := range respondents {
			place, own, ownNoisy := 0, p.felt[c][r], p.noisy[c][r]
			for k, other := range felt[r*n : r*n+n] {
				place += int(math.Float32bits(noisy[r*n+k]-ownNoisy) >> 31)
				gap := math.Float32frombits(math.Float32bits(own-other) &^ (1 << 31))
				noise += coinToss[min(uint(4*gap), uint(len(coinToss)-1))]
			}
			counts[camp[r]+place]++
			left += min(regret[r], p.regret[c][r])
		}
		worth := -(noiseShare*float64(noise) + goodOption*float64(left)) / float64(respondents)
		for _, count := range counts {
			worth += p.entropy[count]
		}
		if worth > most || best < 0 {
			best, most = c, worth
		}
	}
	return best
}
