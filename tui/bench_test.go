package tui

import (
	"testing"

	"tacit/engine"
)

// BenchmarkKey times a key and the frame after it, on a question in a large window.
func BenchmarkKey(b *testing.B) {
	for _, problem := range []string{"lunch", "lunch:weeks=6", "dtlz2:m=50"} {
		b.Run(problem, func(b *testing.B) {
			inScratch(b)
			cfg := quick
			cfg.Show = engine.MaxShow
			d := run(b, problem, cfg)
			d.resize(200, 50)
			d.see("Type their letters")
			for b.Loop() {
				d.press("right")
			}
		})
	}
}
