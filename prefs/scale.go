package prefs

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Column lists objective j's loss for every option of every interaction.
func Column(data []Interaction, j int) []float64 {
	var column []float64
	for _, interaction := range data {
		for _, losses := range interaction.Losses {
			column = append(column, losses[j])
		}
	}
	return column
}

// Scale measures an objective in standard deviations from a sample's mean.
// The zero Scale, which is that of a constant sample, maps everything to 0.
type Scale struct{ mean, perDeviation float64 }

// NewScale returns the Scale of a sample of finite values.
func NewScale(sample []float64) Scale {
	// A constant's computed deviation can be rounding error instead of 0.
	if len(sample) == 0 || slices.Min(sample) == slices.Max(sample) {
		return Scale{}
	}
	mean, deviation := stat.PopMeanStdDev(sample, nil)
	if !(deviation > 0) {
		return Scale{}
	}
	return Scale{mean, 1 / deviation}
}

// Standard returns how many standard deviations v is above the mean.
func (s Scale) Standard(v float64) float64 { return (v - s.mean) * s.perDeviation }
