// Package lists holds what several packages do with a slice and the standard
// library does not: picking and ordering by index, and joining names in a
// sentence. Nothing that knows what the items mean belongs here.
package lists

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Indices returns the numbers from 0 to n-1.
func Indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Pick returns the items at the given indices, in that order.
func Pick[T any](items []T, at []int) []T {
	picked := make([]T, len(at))
	for k, i := range at {
		picked[k] = items[i]
	}
	return picked
}

// Sample returns the items, or at most so many of them at even steps.
func Sample[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	picked := make([]T, most)
	for k := range picked {
		picked[k] = items[int(int64(k)*int64(len(items))/int64(most))]
	}
	return picked
}

// Order returns the indices of values, lowest value first. Equal values keep their order.
func Order(values []float64) []int {
	order := Indices(len(values))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
	return order
}

// Resize returns a slice of length n, with whatever contents, reusing s if it can.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// Median returns the middle value, or the mean of the middle two. There must be a value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Consecutive reports whether each value is one more than the last.
func Consecutive(values []float64) bool {
	for i, v := range values {
		if v != values[0]+float64(i) {
			return false
		}
	}
	return true
}

// Join writes names as in "cost, iron and fibre".
func Join(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// JoinFew is Join in at most so many parts, of which the last may count the rest: "cost, iron and 4 more".
func JoinFew(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprintf("%d more", len(names)-most+1))
	}
	return Join(names)
}
