package engine

import (
	"cmp"

	"tacit/problems"
)

// stage is a stretch of the search: before the first question, between two, or after the last.
type stage int

const (
	first stage = iota
	between
	last
)

// stretch is the work planned for a stage.
type stretch struct {
	generations int
	// look is how many of the best members are then evaluated on every objective.
	look int
}

// schedule says what a method would do in a stage if no budget held it back.
type schedule func(e *Engine, at stage) stretch

// paperSchedule runs the paper's 500 generations when the number of rounds is known.
func paperSchedule(e *Engine, at stage) stretch {
	const before, total, least, openEnded = 200, 500, 30, 150
	gap := cmp.Or(e.cfg.Generations, least)
	switch {
	case at == first:
		return stretch{generations: before}
	case at == between:
		return stretch{generations: gap}
	case e.cfg.Rounds == 0:
		return stretch{openEnded, e.cfg.Show}
	}
	return stretch{max(total-before-gap*(e.cfg.Rounds-1), least), e.cfg.Show}
}

func goldenSchedule(e *Engine, at stage) stretch {
	if at != last {
		return stretch{}
	}
	return stretch{cmp.Or(e.cfg.Generations, 500), 1}
}

// thrifty reports whether a short search of a small population will do, because
// the problem brings operators that suit it, or must do, because each solution
// takes a simulation or a classifier's training.
func thrifty(p problems.Problem) bool {
	_, ownOperators := p.(problems.Breeder)
	return ownOperators || p.Info().Slow || p.Info().Kind == problems.Features
}

const (
	thriftyPopulation = 40
	plainSize         = 40
)

var (
	// thriftyAllowance is the objective evaluations that each stage spends on
	// generations, for a problem of up to plainSize variables.
	thriftyAllowance = [...]int{first: 1500, between: 7000, last: 24000}
	// thoroughGenerations is what general operators need on a rugged landscape.
	thoroughGenerations = [...]int{first: 50, between: 60, last: 400}
)

// bayesSchedule holds a thrifty search's cost level: the fewer objectives are
// active, the more generations it runs.
func bayesSchedule(e *Engine, at stage) stretch {
	generations := thoroughGenerations[at]
	if thrifty(e.counter.Problem) {
		allowance := thriftyAllowance[at] * min(max(len(e.info.Variables), plainSize), 5*plainSize) / plainSize
		generations = max(allowance/(thriftyPopulation*max(len(e.Active), 3)), 1)
	}
	if at == between {
		generations = cmp.Or(e.cfg.Generations, generations)
	}
	return stretch{generations, thriftyPopulation}
}

// plannedRounds is how many rankings a budget is spread over if the person has not said.
const plannedRounds = 6

// plan returns the stretch for a stage. Under a budget, it and the stages
// still to come shrink alike; past the planned rounds, one more is always allowed for.
func (e *Engine) plan(at stage) stretch {
	wanted := e.how.schedule(e, at)
	ahead := e.cost(wanted)
	if at != last {
		questions := max(cmp.Or(e.cfg.Rounds, plannedRounds)-len(e.Answers), 1)
		ahead += (questions-1)*e.cost(e.how.schedule(e, between)) + e.cost(e.how.schedule(e, last))
		ahead += questions * e.cfg.Show * len(e.objectives)
	}
	if e.counter.Left() >= ahead {
		return wanted
	}
	share := float64(e.counter.Left()) / float64(ahead)
	look := max(int(share*float64(wanted.look)), min(wanted.look, e.cfg.Show))
	spare := int(share*float64(e.cost(wanted))) - e.cost(stretch{look: look})
	return stretch{max(spare, 0) / e.cost(stretch{generations: 1}), look}
}

// cost is the most objective evaluations that a stretch takes.
func (e *Engine) cost(s stretch) int {
	return s.generations*e.size*len(e.Active) + s.look*(len(e.objectives)-len(e.Active))
}

// fitted returns the size of a population, cut so that a budget pays for some generations of it.
func (c *Config) fitted(size, objectives, generations int) int {
	if c.Budget > 0 {
		size = min(size, max(c.Budget/(generations*objectives), 2*c.Show))
	}
	return cmp.Or(c.Population, size)
}
