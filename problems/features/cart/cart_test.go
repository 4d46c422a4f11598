package cart

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func rowOf(columns [][]float64, i int) (row []float64) {
	for _, column := range columns {
		row = append(row, column[i])
	}
	return row
}

// gini is the textbook impurity of a split, weighted by the size of each side.
func gini(column []float64, labels []uint8, rows []int, threshold float64) (sum float64, left, right []int) {
	for _, i := range rows {
		if column[i] <= threshold {
			left = append(left, i)
		} else {
			right = append(right, i)
		}
	}
	for _, side := range [][]int{left, right} {
		if len(side) == 0 {
			return math.Inf(1), left, right
		}
		shares := map[uint8]float64{}
		for _, i := range side {
			shares[labels[i]] += 1 / float64(len(side))
		}
		for _, share := range shares {
			sum += float64(len(side)) * share * (1 - share)
		}
	}
	return sum, left, right
}

func TestEverySplitIsTheBestThatBruteForceFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 30).Draw(t, "rows")
		value := rapid.SampledFrom([]float64{-1e300, -1, 0, 1e-12, 1, math.Nextafter(1, 2), 2, 7})
		columns := rapid.SliceOfN(rapid.SliceOfN(value, n, n), 3, 3).Draw(t, "columns")
		columns[0] = rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 1}), n, n).Draw(t, "flag")
		labels := rapid.SliceOfN(rapid.Uint8Range(0, 3), n, n).Draw(t, "labels")
		features := rapid.SliceOfNDistinct(rapid.IntRange(0, 2), 1, 3, rapid.ID).Draw(t, "features")
		tree := NewTree(NewData(columns, labels))
		tree.Fit([]int{2, 0}) // An earlier fit must leave no trace.
		tree.Fit(features)

		var check func(at int32, rows []int)
		check = func(at int32, rows []int) {
			least, votes := math.Inf(1), make([]int, 4)
			for _, i := range rows {
				votes[labels[i]]++
				for _, f := range features {
					impurity, _, _ := gini(columns[f], labels, rows, columns[f][i])
					least = min(least, impurity)
				}
			}
			node := tree.nodes[at]
			if wantLeaf := slices.Max(votes) == len(rows) || math.IsInf(least, 1); wantLeaf != (node.right == 0) {
				t.Fatalf("node %d: leaf should be %v", at, wantLeaf)
			}
			if node.right == 0 {
				if got := tree.Predict(rowOf(columns, rows[0])); votes[got] != slices.Max(votes) {
					t.Fatalf("leaf %d predicts %d against the votes %v", at, got, votes)
				}
				return
			}
			impurity, left, right := gini(columns[node.feature], labels, rows, node.threshold)
			if impurity > least+1e-9 || !slices.Contains(features, int(node.feature)) {
				t.Fatalf("node %d splits on %d with impurity %v; the least is %v", at, node.feature, impurity, least)
			}
			check(at+1, left)
			check(node.right, right)
		}
		all := make([]int, n)
		for i := range all {
			all[i] = i
		}
		check(0, all)
	})
}

func TestThresholdIsHalfwayAndRefittingAllocatesNothing(t *testing.T) {
	tree := NewTree(NewData([][]float64{{0, 2, 6, 9}}, []uint8{0, 0, 1, 1}))
	features := []int{0}
	if n := testing.AllocsPerRun(5, func() { tree.Fit(features) }); n != 0 {
		t.Errorf("%v allocations in a fit", n)
	}
	if tree.Predict([]float64{3.9}) != 0 || tree.Predict([]float64{4.1}) != 1 {
		t.Errorf("the threshold is %v, want 4", tree.nodes[0].threshold)
	}
}

// Leaps happen only in nodes larger than the property test draws.
func TestLeapingMissesNoBetterCut(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		const n = 300
		columns, labels, all := make([][]float64, 3), make([]uint8, n), make([]int, n)
		for i := range n {
			labels[i], all[i] = uint8(rng.IntN(3)), i
			for f := range columns {
				columns[f] = append(columns[f], math.Round(8*(float64(labels[i])+0.3*rng.NormFloat64())))
			}
		}
		tree := NewTree(NewData(columns, labels))
		tree.Fit([]int{0, 1, 2})
		got, _, _ := gini(columns[tree.nodes[0].feature], labels, all, tree.nodes[0].threshold)
		for _, column := range columns {
			for _, v := range slices.Compact(slices.Sorted(slices.Values(column))) {
				if other, _, _ := gini(column, labels, all, v); other < got-1e-9 {
					t.Fatalf("the root has impurity %v, but a cut at %v has %v", got, v, other)
				}
			}
		}
	}
}
