package problems

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"golang.org/x/sync/errgroup"
)

// ErrBudget is returned for work that would exceed the budget. None of it is done.
var ErrBudget = errors.New("the budget of objective evaluations is spent")

// Tally is what a search has cost.
type Tally struct {
	// Evaluations counts objective values, and ByObjective splits that count.
	Evaluations int   `json:"evaluations"`
	ByObjective []int `json:"by_objective,omitempty"`
	LimitChecks int   `json:"limit_checks"`
	// Failures counts solutions that could not be evaluated.
	Failures    int    `json:"failures,omitempty"`
	LastFailure string `json:"last_failure,omitempty"`
}

// Job asks for some objectives of one solution.
type Job struct {
	X    []float64
	Want []int
	// Loss has an entry for each potential objective. The wanted ones are
	// filled in, signed so that lower is better.
	Loss []float64
	// Violation is filled in too. It is +Inf for a solution that failed.
	Violation float64
}

// Counter is the one way in which a search evaluates a problem. It counts,
// keeps to the budget, rejects NaN and Inf, and turns "max" into "min".
type Counter struct {
	Problem Problem
	Tally
	// Budget is the most evaluations allowed, or 0 for no limit.
	Budget int
	// Workers is how many evaluations of a slow problem run at once.
	Workers int
	// OnJob, if set, is called after each evaluation of a slow problem, never concurrently.
	OnJob func()

	info  *Info
	signs []float64
	gaps  bool
}

// NewCounter returns a Counter for p with no budget and one worker.
func NewCounter(p Problem) *Counter {
	c := &Counter{Problem: p, Workers: 1, info: p.Info()}
	_, c.gaps = p.(Catalog)
	c.ByObjective = make([]int, len(c.info.Objectives))
	for _, o := range c.info.Objectives {
		c.signs = append(c.signs, o.Goal.Sign())
	}
	return c
}

// Left returns how many evaluations the budget still allows.
func (c *Counter) Left() int {
	if c.Budget == 0 {
		return math.MaxInt
	}
	return c.Budget - c.Evaluations
}

// Run does the jobs. Their results do not depend on the number of workers.
func (c *Counter) Run(ctx context.Context, jobs []Job) error {
	cost := 0
	for i := range jobs {
		cost += len(jobs[i].Want)
	}
	if cost > c.Left() {
		return ErrBudget
	}
	if c.info.Slow {
		return c.runInParallel(ctx, jobs)
	}
	for i := range jobs {
		if err := c.count(&jobs[i], c.evaluate(ctx, &jobs[i])); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *Counter) runInParallel(parent context.Context, jobs []Job) error {
	group, ctx := errgroup.WithContext(parent)
	group.SetLimit(max(c.Workers, 1))
	var counting sync.Mutex
	for i := range jobs {
		group.Go(func() (err error) {
			// A panic here would be out of reach of the caller, who has a terminal to restore.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error while evaluating: %v", cause)
				}
			}()
			if err := ctx.Err(); err != nil {
				return err
			}
			err = c.evaluate(ctx, &jobs[i])
			counting.Lock()
			defer counting.Unlock()
			if err = c.count(&jobs[i], err); err == nil && c.OnJob != nil {
				c.OnJob()
			}
			return err
		})
	}
	return group.Wait()
}

func (c *Counter) evaluate(ctx context.Context, job *Job) (err error) {
	if job.Violation, err = c.Problem.Evaluate(ctx, job.X, job.Want, job.Loss); err != nil {
		return err
	}
	for _, j := range job.Want {
		v := job.Loss[j]
		if math.IsNaN(v-v) && !c.gaps {
			return Failure(fmt.Sprintf("%s came out as %v", c.info.Objectives[j].Name, v))
		}
		job.Loss[j] = v * c.signs[j]
	}
	if math.IsNaN(job.Violation) {
		return Failure("a hard limit came out as NaN")
	}
	return nil
}

// count records a job and its outcome, and returns the error if it is fatal.
func (c *Counter) count(job *Job, outcome error) error {
	c.Evaluations += len(job.Want)
	for _, j := range job.Want {
		c.ByObjective[j]++
	}
	if c.info.Limited {
		c.LimitChecks++
	}
	if outcome == nil {
		return nil
	}
	if _, ok := errors.AsType[Failure](outcome); !ok {
		return outcome
	}
	c.Failures++
	c.LastFailure = outcome.Error()
	job.Violation = math.Inf(1)
	for _, j := range job.Want {
		job.Loss[j] = math.Inf(1)
	}
	return nil
}
