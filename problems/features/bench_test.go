package features

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tacit/problems/table"
)

// uci reads one of the paper's data sets, which are kept beside the checkout.
func uci(t testing.TB, name string) *table.Table {
	t.Helper()
	data := Sonar
	if name != "sonar.csv" {
		var err error
		if data, err = os.ReadFile(filepath.Join("../../../shared/data/uci", name)); err != nil {
			t.Skipf("%s is not ours to include: %v", name, err)
		}
	}
	return read(t, string(data))
}

func read(t testing.TB, text string) *table.Table {
	t.Helper()
	parsed, err := table.Read("data.csv", []byte(text), table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func newProblem(t testing.TB, data *table.Table, opts Options) *Problem {
	t.Helper()
	p, err := New(data, "class", opts)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func everything(p *Problem) []float64 { return slices.Repeat([]float64{1}, len(p.info.Variables)) }

func BenchmarkFitAndPredict(b *testing.B) {
	for _, name := range []string{"sonar.csv", "satimage.csv.gz", "dna.csv.gz"} {
		b.Run(name, func(b *testing.B) {
			p := newProblem(b, uci(b, name), Options{Paper: true})
			c := p.classifier(everything(p))
			for b.Loop() {
				c.score(p.testing)
			}
		})
	}
}
