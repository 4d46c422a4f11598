// Package pareto holds the mathematics of trade-offs: dominance and sorting
// into fronts, the measures of a set of solutions, and the conflict between
// objectives. A point is one loss for each objective, so lower is better. The
// package knows nothing of problems or of how points are found.
package pareto

import "math"

// covers reports whether a is nowhere worse than b. NaN is worse than any number.
func covers(a, b []float64) bool {
	b = b[:len(a)]
	for j, v := range a {
		if v > b[j] || math.IsNaN(v) && !math.IsNaN(b[j]) {
			return false
		}
	}
	return true
}
