package endtoend

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkLargeTable ranks 100,000 rows of 30 numbers through the real
// program, journal included, with short numbers and with all 17 digits.
func BenchmarkLargeTable(b *testing.B) {
	const rounds = 8
	for _, digits := range []int{5, 17} {
		b.Run(fmt.Sprint(digits, " digits"), func(b *testing.B) {
			dir := b.TempDir()
			path := filepath.Join(dir, "options.csv")
			if err := writeLargeTable(path, digits); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				cmd := exec.Command("tacit", "run", path, "--json", "--seed", "1", "--rounds", fmt.Sprint(rounds))
				cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dir)
				cmd.Stdin = strings.NewReader(strings.Repeat("B A C\n", rounds))
				out, err := cmd.StdoutPipe()
				since := time.Now()
				if err != nil || cmd.Start() != nil {
					b.Fatal("tacit did not start")
				}
				var waits []time.Duration
				for events := bufio.NewScanner(out); events.Scan(); {
					if strings.HasPrefix(events.Text(), `{"event":"question"`) {
						waits, since = append(waits, time.Since(since)), time.Now()
					}
				}
				if err := cmd.Wait(); err != nil || len(waits) != rounds {
					b.Fatalf("%d questions, %v", len(waits), err)
				}
				b.ReportMetric(float64(waits[0].Milliseconds()), "ms-first")
				b.ReportMetric(float64(slices.Max(waits[1:]).Milliseconds()), "ms-worst-later")
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "MB-peak")
			}
		})
	}
}

// writeLargeTable streams, because a child's peak memory starts from its parent's.
func writeLargeTable(path string, digits int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w, rng := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	fmt.Fprint(w, "name")
	for j := range 30 {
		fmt.Fprint(w, ",c", j)
	}
	for row := range 100_000 {
		fmt.Fprint(w, "\nOption ", row)
		for range 30 {
			fmt.Fprintf(w, ",%.*g", digits, 1000*rng.Float64())
		}
	}
	return errors.Join(w.Flush(), file.Close())
}
