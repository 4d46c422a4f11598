// Package cart is a classification tree (Breiman et al., 1984): Gini impurity,
// thresholds halfway between values, grown until its leaves are pure. It is made
// to be fitted many times to different columns of the same rows.
package cart

import "slices"

// MaxClasses and MaxRows are what an entry has room for.
const (
	MaxClasses = 1 << 8
	MaxRows    = 1 << 24
)

// entry is one row of one feature: the rank of its value, the row, and its class.
type entry uint64

func (e entry) rank() uint32 { return uint32(e >> 32) }
func (e entry) row() uint32  { return uint32(e) >> 8 }
func (e entry) class() uint8 { return uint8(e) }

// counts holds a number of rows for each class. As an array that any uint8 can
// index, it needs no bounds checks.
type counts [MaxClasses]int32

// node is a split, whose left child follows it, or a leaf if right is 0.
type node struct {
	threshold      float64
	feature, right int32
	class          uint8
}

// lane is one feature's rows, in order within each node. A node reads them from
// one buffer and deals them out to its children in the other.
type lane struct {
	feature int
	buffers [2][]entry
}

// Tree is a classifier and the room in which to fit it again. It is not safe
// for concurrent use.
type Tree struct {
	data  *Data
	nodes []node
	lanes []lane
	room  []entry
	// goesLeft holds 1 for each row on the left of the split in hand.
	goesLeft    []uint8
	total, left counts
}

// NewTree returns a tree that is yet to be fitted to d.
func NewTree(d *Data) *Tree {
	return &Tree{data: d, goesLeft: make([]uint8, len(d.inverse)-1)}
}

// Fit grows the tree on one or more features. Once it has seen as many, it allocates nothing.
func (t *Tree) Fit(features []int) {
	rows := len(t.goesLeft)
	t.room = slices.Grow(t.room[:0], 2*rows*len(features))[:2*rows*len(features)]
	t.nodes, t.lanes = slices.Grow(t.nodes[:0], 2*rows), t.lanes[:0]
	for i, f := range features {
		room := t.room[2*rows*i:]
		t.lanes = append(t.lanes, lane{f, [2][]entry{room[:rows], room[rows : 2*rows]}})
		copy(room, t.data.sorted[f])
	}
	t.grow(t.lanes, 0, 0, rows)
}

// Predict returns the class of a row, given its value of every feature.
func (t *Tree) Predict(row []float64) uint8 {
	for at := int32(0); ; {
		switch n := &t.nodes[at]; {
		case n.right == 0:
			return n.class
		case row[n.feature] <= n.threshold:
			at++
		default:
			at = n.right
		}
	}
}

// grow adds the subtree for the rows from:to of the lanes' buffer side.
func (t *Tree) grow(lanes []lane, side, from, to int) {
	total := t.total[:t.data.classes]
	clear(total)
	for _, e := range lanes[0].buffers[side][from:to] {
		t.total[e.class()]++
	}
	commonest := node{class: uint8(slices.Index(total, slices.Max(total)))}
	if lanes = varying(lanes, side, from, to); len(lanes) == 0 || int(total[commonest.class]) == to-from {
		t.nodes = append(t.nodes, commonest)
		return
	}

	var squares int64
	for _, n := range total {
		squares += int64(n) * int64(n)
	}
	var chosen *lane
	best, cut := -1.0, 0
	for i := range lanes {
		if purity, at := t.bestCut(lanes[i].buffers[side][from:to], squares, best); at > 0 {
			chosen, best, cut = &lanes[i], purity, at
		}
	}
	rows := chosen.buffers[side][from:to]
	column := t.data.columns[chosen.feature]
	self := len(t.nodes)
	t.nodes = append(t.nodes, node{feature: int32(chosen.feature), threshold: halfway(column[rows[cut-1].row()], column[rows[cut].row()])})

	leftClass, leftPure := t.mark(rows[:cut], 1)
	rightClass, rightPure := t.mark(rows[cut:], 0)
	if !leftPure || !rightPure {
		for i := range lanes {
			deal(lanes[i].buffers[1-side][from:to], lanes[i].buffers[side][from:to], t.goesLeft, cut)
		}
	}
	if leftPure {
		t.nodes = append(t.nodes, node{class: leftClass})
	} else {
		t.grow(lanes, 1-side, from, from+cut)
	}
	t.nodes[self].right = int32(len(t.nodes))
	if rightPure {
		t.nodes = append(t.nodes, node{class: rightClass})
	} else {
		t.grow(lanes, 1-side, from+cut, to)
	}
}

// varying moves the lanes that are not constant to the front, and returns those.
func varying(lanes []lane, side, from, to int) []lane {
	for i := len(lanes) - 1; i >= 0; i-- {
		if rows := lanes[i].buffers[side]; rows[from].rank() == rows[to-1].rank() {
			last := len(lanes) - 1
			lanes[i], lanes[last] = lanes[last], lanes[i]
			lanes = lanes[:last]
		}
	}
	return lanes
}

// bestCut returns the purest split of rows and the number on its left, or 0 if
// none is purer than toBeat. Purity is Σ left²/n_left + Σ right²/n_right over the
// classes' counts, which is greatest where Gini impurity is least. squares is Σ total².
func (t *Tree) bestCut(rows []entry, squares int64, toBeat float64) (purity float64, cut int) {
	clear(t.left[:t.data.classes])
	inverse := t.data.inverse[:len(rows)+1]
	leftSquares, rightSquares := int64(0), squares
	last := rows[len(rows)-1].rank()
	for n := 0; rows[n].rank() != last; {
		e := rows[n]
		n++
		left := int64(t.left[e.class()])
		t.left[e.class()]++
		leftSquares += 2*left + 1
		rightSquares -= 2*(int64(t.total[e.class()])-left) - 1
		// The conversions forbid fused multiply-adds, so every machine breaks ties alike.
		p := float64(float64(leftSquares)*inverse[n]) + float64(float64(rightSquares)*inverse[len(rows)-n])
		if p > toBeat {
			if e.rank() != rows[n].rank() {
				toBeat, cut = p, n
			}
		} else if p < toBeat-2*leastLeap {
			// A row that crosses adds less than 2 to the purity, so no cut among
			// the next rows can win, and they need only be counted.
			next := n + int((toBeat-p)/2)
			if next >= len(rows) {
				break
			}
			leftSquares, rightSquares = t.leap(rows[n:next])
			n = next
		}
	}
	return toBeat, cut
}

// leastLeap is the fewest rows that are worth leaping over.
const leastLeap = 12

// leap moves rows to the left, and returns the sum of squared counts on each side.
func (t *Tree) leap(rows []entry) (leftSquares, rightSquares int64) {
	for _, e := range rows {
		t.left[e.class()]++
	}
	for class, total := range t.total[:t.data.classes] {
		left, right := int64(t.left[class]), int64(total-t.left[class])
		leftSquares, rightSquares = leftSquares+left*left, rightSquares+right*right
	}
	return leftSquares, rightSquares
}

// mark notes the side to which rows go, and says whether they are of one class.
func (t *Tree) mark(rows []entry, left uint8) (class uint8, pure bool) {
	class = rows[0].class()
	var others uint8
	for _, e := range rows {
		t.goesLeft[e.row()] = left
		others |= e.class() ^ class
	}
	return class, others == 0
}

// deal copies the rows that go left to the start of to, and the others to
// to[cut:], in order. It has no branch, which would be taken at random.
// Inlined, it would run short of registers.
//
//go:noinline
func deal(to, rows []entry, goesLeft []uint8, cut int) {
	left, right := 0, cut
	for _, e := range rows {
		goes := int(goesLeft[e.row()])
		to[right^((left^right)&-goes)] = e
		left, right = left+goes, right+1-goes
	}
}

// halfway returns a threshold that is at least low and below high.
func halfway(low, high float64) float64 {
	if middle := low/2 + high/2; low <= middle && middle < high {
		return middle
	}
	return low
}
