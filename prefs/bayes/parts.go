package bayes

import "sync"

// parts is how many pieces a long job is cut into. It does not follow the
// number of cores, so that a seed gives the same result on any number of them.
const parts = 8

// inParts cuts the range from 0 to n into parts, and works on them at once.
func inParts(n int, work func(part, from, to int)) {
	var group sync.WaitGroup
	var panics [parts]any
	for part := range parts {
		group.Go(func() {
			defer func() { panics[part] = recover() }()
			work(part, part*n/parts, (part+1)*n/parts)
		})
	}
	group.Wait()
	// The caller has a terminal to restore, which it can do only on its own goroutine.
	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
}
