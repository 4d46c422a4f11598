package design

import (
	"math"
	"math/rand/v2"
	"slices"

	"tacit/problems"
)

// limit is a hard limit on a quantity. A bound that is absent is infinite.
type limit struct {
	quantity  int
	low, high float64
	// scale is the size against which an excess is measured.
	scale float64
}

func (l limit) margin(value float64) float64 { return min(value-l.low, l.high-value) }

func (l limit) report(q quantity, value float64) problems.Limit {
	report := problems.Limit{Name: q.name, Unit: q.unit, Value: value, Margin: l.margin(value)}
	if isFinite(l.low) {
		report.AtLeast = &l.low
	}
	if isFinite(l.high) {
		report.AtMost = &l.high
	}
	return report
}

// violation adds up each limit's excess, as a multiple of its scale so that
// units do not matter, and by its logarithm so that no limit drowns the others.
func violation(limits []limit, s *sheet) (sum float64) {
	for _, l := range limits {
		margin := l.margin(s.quantities[l.quantity])
		if math.IsNaN(margin) {
			return math.Inf(1)
		}
		if margin < 0 {
			sum += math.Log1p(-margin / l.scale)
		}
	}
	return sum
}

// addLimit takes the limit's scale from its bounds or, where they are 0, from
// the size that the quantity usually has.
func (d *Design) addLimit(l limit) {
	for _, bound := range []float64{l.low, l.high} {
		if isFinite(bound) {
			l.scale = max(l.scale, math.Abs(bound))
		}
	}
	s := d.newSheet(nil, []limit{l})
	cheap := len(d.simulated(s)) == 0
	if l.scale == 0 && cheap {
		l.scale = d.usualSize(s, l.quantity)
	}
	if l.scale == 0 {
		l.scale = 1
	}
	d.limits = append(d.limits, l)
	if cheap {
		d.cheap = append(d.cheap, l)
	}
}

// usualSize is the median size of quantity q over a fixed sample of designs.
func (d *Design) usualSize(s *sheet, q int) float64 {
	rng := rand.New(rand.NewPCG(1, 1))
	x := make([]float64, len(d.variables))
	var sizes []float64
	for range 15 {
		for i, v := range d.variables {
			x[i] = v.settle(v.Min + rng.Float64()*(v.Max-v.Min))
		}
		d.calculate(s, x)
		if size := math.Abs(s.quantities[q]); isFinite(size) && size > 0 {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// settle returns the nearest gene that v allows.
func (v *variable) settle(gene float64) float64 {
	if v.Kind != problems.Real {
		gene = math.Round(gene)
	}
	return min(max(gene, v.Min), v.Max)
}

// repairChecks is the most limit checks spent on one design.
const repairChecks = 60

// Repair implements problems.Repairer. It climbs towards the limits that
// formulas alone decide, so that the simulator is seldom asked about a design
// that was never going to do.
func (d *Design) Repair(rng *rand.Rand, x []float64) (checks int) {
	if len(d.cheap) == 0 {
		return 0
	}
	s := d.newSheet(nil, d.cheap)
	d.calculate(s, x)
	best := violation(d.cheap, s)
	for checks = 1; best > 0 && checks < repairChecks; checks++ {
		i := rng.IntN(len(x))
		old := x[i]
		// Steps begin short, to keep what the design had going for it.
		reach := math.Exp2(1-5*rng.Float64()) * float64(checks) / repairChecks
		x[i] = d.variables[i].step(rng, old, reach)
		d.calculate(s, x)
		if now := violation(d.cheap, s); now < best {
			best = now
		} else {
			x[i] = old
		}
	}
	return checks
}

// step moves the gene by about reach, a share of the variable's range.
func (v *variable) step(rng *rand.Rand, gene, reach float64) float64 {
	if v.Kind == problems.Choice {
		return float64(rng.IntN(len(v.words)))
	}
	move := rng.NormFloat64() * reach * (v.Max - v.Min)
	if v.Kind == problems.Integer {
		move += math.Copysign(0.5, move)
	}
	return v.settle(gene + move)
}
