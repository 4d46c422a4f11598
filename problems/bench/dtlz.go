package bench

import (
	"context"
	"fmt"
	"math"

	"tacit/problems"
)

type dtlz struct {
	benchmark
	number, m int
	// A variable x enters the formulas as x*scale + offset.
	scale, offset float64
}

// DTLZ returns one of the seven problems of Deb, Thiele, Laumanns and Zitzler
// (2005), with m objectives and the number of variables that they suggest.
//
// The narrow form, of Shavarani, López-Ibáñez and Allmendinger (2023), keeps
// the front from collapsing when only some objectives are optimised: DTLZ1's
// variables are bounded to [0.25, 0.75], and DTLZ2's are mapped there, as are
// those of its relatives, 3 to 6. DTLZ7 needs no change and gets none.
func DTLZ(number, m int, narrow bool) (problems.Problem, error) {
	if err := checkRange("the number of a DTLZ problem", number, 1, 7); err != nil {
		return nil, err
	}
	if err := checkObjectives(m); err != nil {
		return nil, err
	}
	d := &dtlz{number: number, m: m, scale: 1}
	title := fmt.Sprintf("DTLZ%d with %d objectives", number, m)
	variable := problems.Variable{Kind: problems.Real, Max: 1}
	if narrow && number != 7 {
		title += ", narrow"
		if number == 1 {
			variable.Min, variable.Max = 0.25, 0.75
		} else {
			d.scale, d.offset = 0.5, 0.25
		}
	}
	distanceVariables := [...]int{1: 5, 10, 10, 10, 10, 10, 20}[number]
	d.benchmark = newBenchmark(title, m, problems.Min, m-1+distanceVariables, variable)
	return d, nil
}

// Evaluate implements problems.Problem.
func (d *dtlz) Evaluate(_ context.Context, x []float64, want []int, values []float64) (float64, error) {
	if len(want) == d.m {
		d.all(x, values)
		return 0, nil
	}
	// The objectives are one running product, so it costs little to make them all.
	var all [MaxObjectives]float64
	d.all(x, all[:d.m])
	for _, j := range want {
		values[j] = all[j]
	}
	return 0, nil
}

func (d *dtlz) all(x, f []float64) {
	last := d.m - 1
	position, g := x[:last], d.distance(x[last:])
	switch d.number {
	case 1:
		product := (1 + g) / 2
		for i, v := range position {
			f[last-i] = product * (1 - v)
			product *= v
		}
		f[0] = product
	case 7:
		f[last] = (1 + g) * float64(d.m)
		for i, v := range position {
			f[i] = v
			f[last] -= v * (1 + cosTurns(1.5*v-0.25))
		}
	default:
		product := 1 + g
		for i, v := range position {
			if d.number == 4 {
				v = math.Pow(v, 100)
			}
			v = v*d.scale + d.offset
			if d.number >= 5 && i > 0 {
				v = (1 + 2*g*v) / (2 * (1 + g))
			}
			f[last-i] = product * sinQuarters(v)
			product *= sinQuarters(1 - v)
		}
		f[0] = product
	}
}

// distance is the function g, which is least on the Pareto front.
func (d *dtlz) distance(x []float64) (g float64) {
	scale, offset := d.scale, d.offset
	switch d.number {
	case 1, 3:
		for _, v := range x {
			v = v*scale + offset - 0.5
			g += 1 + v*v - min(cosTurns(10*v), 1)
		}
		return 100 * g
	case 6:
		for _, v := range x {
			g += math.Pow(v*scale+offset, 0.1)
		}
	case 7:
		for _, v := range x {
			g += v
		}
		return 1 + 9*g/float64(len(x))
	default:
		for _, v := range x {
			v = v*scale + offset - 0.5
			g += v * v
		}
	}
	return g
}

// sinQuarters returns sin(xπ/2) for x in [-1, 1], by its Taylor series. It is
// within 1e-15, and several times quicker than math.Sin, which has to reduce
// its argument.
func sinQuarters(x float64) float64 {
	const (
		h  = math.Pi / 2
		c0 = h
		c1 = -c0 * h * h / (2 * 3)
		c2 = -c1 * h * h / (4 * 5)
		c3 = -c2 * h * h / (6 * 7)
		c4 = -c3 * h * h / (8 * 9)
		c5 = -c4 * h * h / (10 * 11)
		c6 = -c5 * h * h / (12 * 13)
		c7 = -c6 * h * h / (14 * 15)
		c8 = -c7 * h * h / (16 * 17)
		c9 = -c8 * h * h / (18 * 19)
	)
	s := x * x
	q := s * s
	return x * (c0 + q*(c2+q*(c4+q*(c6+q*c8))) + s*(c1+q*(c3+q*(c5+q*(c7+q*c9)))))
}

// cosTurns returns cos(2πx).
func cosTurns(x float64) float64 {
	return sinQuarters(1 - 4*math.Abs(x-math.RoundToEven(x)))
}
