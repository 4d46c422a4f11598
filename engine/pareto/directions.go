package pareto

import "slices"

// Directions returns evenly spread points on the unit simplex of m objectives:
// as many as fit in most, but at least the m corners. Where the finest lattice
// that fits has no interior point, a second one of half the size goes inside it
// (Deb and Jain, 2014).
func Directions(m, most int) [][]float64 {
	if m == 1 {
		return [][]float64{{1}}
	}
	partitions := max(finest(m, most), 1)
	directions := lattice(m, partitions, 1)
	if inner := finest(m, most-len(directions)); partitions < m && inner > 0 {
		directions = append(directions, lattice(m, inner, 0.5)...)
	}
	return directions
}

// finest returns the most partitions whose lattice has at most the given size.
func finest(m, most int) (partitions int) {
	for size := m; size <= most; size = size * (m + partitions) / (partitions + 1) {
		partitions++
	}
	return partitions
}

// lattice returns Das and Dennis's points, whose coordinates are multiples of
// 1/partitions that sum to 1, shrunk by scale towards the centre.
func lattice(m, partitions int, scale float64) (points [][]float64) {
	point := make([]float64, m)
	var fill func(j, left int)
	fill = func(j, left int) {
		for parts := range left + 1 {
			point[j] = scale*float64(parts)/float64(partitions) + (1-scale)/float64(m)
			if j < m-1 {
				fill(j+1, left-parts)
			}
		}
		if j == m-1 {
			points = append(points, slices.Clone(point))
		}
	}
	fill(0, partitions)
	return points
}
