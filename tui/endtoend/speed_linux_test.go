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
			if err := writeTable(path, 100_000, digits); err != nil {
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
				reportPeak(b, cmd)
			}
		})
	}
}

// writeTable streams, because a child's peak memory starts from its parent's.
func writeTable(path string, rows, digits int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w, rng := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	fmt.Fprint(w, "name")
	for j := range 30 {
		fmt.Fprint(w, ",c", j)
	}
	for row := range rows {
		fmt.Fprint(w, "\nOption ", row)
		for range 30 {
			fmt.Fprintf(w, ",%.*g", digits, 1000*rng.Float64())
		}
	}
	return errors.Join(w.Flush(), file.Close())
}

func reportPeak(b *testing.B, done *exec.Cmd) {
	b.ReportMetric(float64(done.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "MB-peak")
}

// BenchmarkCommands times whole commands at a usual size and at ten times it.
// Each question is answered "B A C". Commands on a session follow the run that makes it.
func BenchmarkCommands(b *testing.B) {
	dir := b.TempDir()
	for _, rows := range []int{10_000, 100_000} {
		if err := writeTable(filepath.Join(dir, fmt.Sprint(rows, ".csv")), rows, 5); err != nil {
			b.Fatal(err)
		}
	}
	for _, line := range []string{
		"run lunch --seed 1 --rounds 6", "run lunch --seed 1 --rounds 60",
		"replay lunch-1", "replay lunch-2",
		"export lunch-1 -o a.html --force", "export lunch-2 -o a.html --force",
		"resume lunch-1", "resume lunch-2",
		"run lunch:weeks=6 --seed 1 --rounds 6",
		"run lunch --seed 1 --rounds 6 --population 400",
		"run lunch --seed 1 --rounds 6 --method tau-hd", "run lunch --seed 1 --rounds 60 --method tau-hd",
		"run dtlz2:m=10 --seed 1 --rounds 6", "run dtlz2:m=100 --seed 1 --rounds 6",
		"run ship --seed 1 --rounds 6", "run sonar --seed 1 --rounds 6",
		"run 10000.csv --seed 1 --rounds 6", "run 100000.csv --seed 1 --rounds 6",
		"check 10000.csv", "check 100000.csv",
		"explore 10000.csv --max c0,c1 --top 3", "explore 100000.csv --max c0,c1 --top 3",
		"front 10000.csv --max c0,c1,c2,c3,c4", "front 100000.csv --max c0,c1,c2,c3,c4",
		"front lunch --seed 1", "front lunch --seed 1 --population 1000",
		"front dtlz2:m=10 --seed 1", "front dtlz2:m=100 --seed 1",
		"demo --seed 1", "sessions",
	} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command("tacit", strings.Fields(line)...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_DATA_HOME="+dir)
				if strings.HasPrefix(line, "run") {
					cmd.Stdin = strings.NewReader(strings.Repeat("B A C\n", 60))
				}
				var problem strings.Builder
				cmd.Stderr = &problem
				if err := cmd.Run(); err != nil {
					b.Fatalf("%v: %s", err, &problem)
				}
				reportPeak(b, cmd)
			}
		})
	}
}
