package study

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestWilcoxonAndHolmAgreeWithSciPy(t *testing.T) {
	var reference struct {
		Cases []struct {
			Name  string
			X, Y  []float64
			P     float64
			Plus  float64 `json:"w_plus"`
			Minus float64 `json:"w_minus"`
		}
		Holm []struct{ P, Adjusted []float64 }
	}
	data, err := os.ReadFile("testdata/wilcoxon.json")
	if err == nil {
		err = json.Unmarshal(data, &reference)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Cases {
		floats.Sub(c.X, c.Y)
		if p, positive := wilcoxon(c.X); !(math.Abs(p/c.P-1) < 1e-9) || positive != (c.Plus > c.Minus) {
			t.Errorf("%s: p = %v and positive is %v, want %v with the sums %v and %v", c.Name, p, positive, c.P, c.Plus, c.Minus)
		}
	}
	for _, c := range reference.Holm {
		if got := holm(c.P); !floats.EqualApprox(got, c.Adjusted, 1e-12) {
			t.Errorf("Holm turns %v into %v, want %v", c.P, got, c.Adjusted)
		}
	}
	if p, _ := wilcoxon([]float64{0, 0}); p != 1 {
		t.Errorf("no difference at all gives p = %v", p)
	}
}

func TestIntervals(t *testing.T) {
	// The standard error is √½, and Student's t at 4 degrees of freedom is 2.776445.
	if got := interval([]float64{1, 2, 3, 4, 5}, nil); got.Mean != 3 || math.Abs(got.High-3-2.776445*math.Sqrt(0.5)) > 1e-6 {
		t.Errorf("the interval is %+v", got)
	}
	if got := interval([]float64{1, 0}, []float64{9, 1}); got.Mean != 0.9 {
		t.Errorf("nine hits and a miss pool to %v", got.Mean)
	}
	if got := interval([]float64{7}, nil); got.Mean != 7 || !math.IsNaN(got.Low) {
		t.Errorf("one value gives %+v", got)
	}
}
