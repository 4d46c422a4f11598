package menu

import "math/rand/v2"

// Breed implements problems.Breeder.
func (m *Menu) Breed(rng *rand.Rand, mother, father, daughter, son []float64) {
	m.breed(rng, mother, father, daughter)
	m.breed(rng, father, mother, son)
}

var Cross, Days, Mut, Graft, Swap, Near, Second = 30, 30, 50, 30, 5, 0, 20

func (m *Menu) breed(rng *rand.Rand, parent, other, child []float64) {
	p := m.plan(parent)
	defer m.plans.Put(p)
	p.seed(rng)
	n := len(m.courses)
	if p.below(100) < Cross {
		for day := range m.days() {
			if p.below(100) < Days {
				for _, c := range p.order {
					p.put(day, c, int(other[day*n+c]))
				}
			}
		}
	}
	for {
		for range 10 {
			if p.mutate(other) {
				break
			}
		}
		if p.below(100) >= Second {
			break
		}
	}
	p.write(child)
}

func (p *plan) put(day, c, d int) bool {
	var next plate
	if !p.with(&next, day, c, d) {
		return false
	}
	copy(p.plate(day), next[:])
	return true
}

func (p *plan) mutate(other []float64) bool {
	n := len(p.courses)
	day, c := p.below(p.days()), p.wheel[p.below(len(p.wheel))]
	r := p.below(Mut + Graft + Swap)
	switch {
	case r < Mut:
		return p.put(day, c, p.offered[c][p.below(len(p.offered[c]))])
	case r < Mut+Graft:
		return p.put(day, c, int(other[p.below(p.days())*n+c]))
	}
	week := p.around(overWeek, day)
	a, b := p.plate(day), p.plate(week.first+p.below(week.end-week.first))
	for c := range a {
		a[c], b[c] = b[c], a[c]
	}
	return &a[0] != &b[0]
}
