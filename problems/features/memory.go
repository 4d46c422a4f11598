package features

import (
	"slices"
	"sync"
)

// mostRemembered bounds the memory, which starts afresh when it is full.
const mostRemembered = 20_000

// memory keeps the counts of recent subsets. A search comes back to many, and a
// table with few columns has few subsets in all.
type memory struct {
	mu     sync.Mutex
	counts map[string][]confusion
}

// recall fills in counts if the subset is known.
func (m *memory) recall(subset []byte, counts []confusion) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return copy(counts, m.counts[string(subset)]) > 0
}

func (m *memory) keep(subset []byte, counts []confusion) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.counts == nil || len(m.counts) == mostRemembered {
		m.counts = map[string][]confusion{}
	}
	m.counts[string(subset)] = slices.Clone(counts)
}
