package endtoend

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// dialogue is a running tacit --json.
type dialogue struct {
	*exec.Cmd
	answers io.WriteCloser
	events  *bufio.Reader
	errors  strings.Builder
}

func talk(t *testing.T, args ...string) *dialogue {
	d := &dialogue{Cmd: exec.CommandContext(t.Context(), "tacit", append(args, "--json")...)}
	d.Stderr = &d.errors
	d.answers, _ = d.StdinPipe()
	events, _ := d.StdoutPipe()
	d.events = bufio.NewReader(events)
	if err := d.Start(); err != nil {
		t.Fatal(err)
	}
	return d
}

type event struct {
	Event, line string
	Round       int
}

// next returns the next whole event, or false at the end.
func (d *dialogue) next() (e event, ok bool) {
	line, err := d.events.ReadString('\n')
	e.line = line
	return e, err == nil && json.Unmarshal([]byte(line), &e) == nil
}

// answerAll answers each question according to its round, and returns the events after the start.
func (d *dialogue) answerAll() (events []event) {
	for e, ok := d.next(); ok; e, ok = d.next() {
		if e.Event == "question" {
			fmt.Fprintln(d.answers, []string{"B A C", "E=D A", "C B A D E"}[e.Round%3])
		}
		if e.Event != "start" {
			events = append(events, e)
		}
	}
	return events
}

var (
	kills  = flag.Int("kills", 8, "how often TestKills kills tacit")
	victim = flag.String("victim", "car", "the problem that TestKills runs")
)

// TestKills kills tacit at random moments. No answer that it acknowledged may be
// lost, and every session must end as the uninterrupted one does.
func TestKills(t *testing.T) {
	run := []string{"run", *victim, "--seed", "3", "--rounds", "3", "--session"}
	began := time.Now()
	whole := talk(t, append(run, filepath.Join(t.TempDir(), "whole.jsonl"))...)
	want := whole.answerAll()
	if err := whole.Wait(); err != nil || len(want) != 7 {
		t.Fatalf("%d events, %v: %s", len(want), err, &whole.errors)
	}
	span, rng := time.Since(began), rand.New(rand.NewPCG(1, 1))
	killed, sessions := 0, 0
	for ; killed < *kills; sessions++ {
		path := filepath.Join(t.TempDir(), "killed.jsonl")
		args, acknowledged, window := slices.Concat(run, []string{path}), 0, span/4
		for {
			d := talk(t, args...)
			// Until its start event, a new session has promised nothing.
			if args[0] == "run" {
				d.next()
			}
			timer := time.AfterFunc(time.Duration(rng.Int64N(int64(window))), func() { _ = d.Process.Kill() })
			if killed == *kills {
				timer.Stop()
			}
			// The window widens until the session gets on, however busy the machine becomes.
			window += window / 2
			for _, e := range d.answerAll() {
				if !slices.Contains(want, e) || e.Event == "question" && e.Round <= acknowledged {
					t.Fatalf("after %d kills, with round %d acknowledged: %s", killed, acknowledged, e.line)
				}
				if e.Event == "detection" {
					acknowledged, window = e.Round, span/4
				}
			}
			err := d.Wait()
			if stopped := timer.Stop(); err == nil {
				break
			} else if stopped || killed == *kills {
				t.Fatalf("%v: %s", err, &d.errors)
			}
			killed++
			args = []string{"resume", path}
		}
		replay := talk(t, "replay", path)
		if got := replay.answerAll(); replay.Wait() != nil || !slices.Equal(got, want) {
			t.Fatalf("after %d kills the journal holds %d events: %s", killed, len(got), &replay.errors)
		}
	}
	t.Logf("%d kills in %d sessions", killed, sessions)
}

func TestSecondWriterIsRefusedAndSignalsLeaveASession(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	path := filepath.Join(t.TempDir(), "s.jsonl")
	args := []string{"run", "car", "--method", "learn", "--population", "8", "--session", path}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		first := talk(t, args...)
		first.next()
		if e, _ := first.next(); e.Event != "question" {
			t.Fatalf("no question: %s", e.line)
		}
		args = []string{"resume", path}
		if second := talk(t, args...); second.Wait() == nil || !strings.Contains(second.errors.String(), "in use by another tacit") {
			t.Errorf("a second writer is told: %s", &second.errors)
		}
		_ = first.Process.Signal(signal)
		if _ = first.Wait(); first.ProcessState.ExitCode() != 1 || !strings.Contains(first.errors.String(), "tacit resume "+path) {
			t.Errorf("%v: %v, %s", signal, first.ProcessState, &first.errors)
		}
	}
}
