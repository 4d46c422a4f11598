// Package cart is a classification tree (Breiman et al., 1984): Gini impurity,
// thresholds halfway between values, grown until its leaves are pure. It is made
// to be fitted many times to different columns of the same rows.
package cart

import "slices"

// MaxClasses is what an entry has room for, beside the number of one of 2^24 rows.
const MaxClasses = 1 << 8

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
	flag    *flag
	buffers [2][]entry
}

// Tree is a classifier and the room in which to fit it again. It is not safe
// for concurrent use.
type Tree struct {
	data  *Data
	nodes []node
	// rows is a lane in no order, which holds every row of a node.
	rows  [2][]entry
	lanes []lane
	room  []entry
	// goesLeft holds 1 for each row on the left of the split in hand.
	goesLeft    []uint8
	total, left counts
}

// NewTree returns a tree that is yet to be fitted to d.
func NewTree(d *Data) *Tree {
	n := len(d.rows)
	return &Tree{data: d, rows: [2][]entry{make([]entry, n), make([]entry, n)}, goesLeft: make([]uint8, n)}
}

// Fit grows the tree on one or more features. Once it has seen as many, it allocates nothing.
func (t *Tree) Fit(features []int) {
	rows := len(t.goesLeft)
	t.room = slices.Grow(t.room[:0], 2*rows*len(features))[:2*rows*len(features)]
	t.nodes, t.lanes = slices.Grow(t.nodes[:0], 2*rows), t.lanes[:0]
	for i, f := range features {
		room := t.room[2*rows*i:]
		t.lanes = append(t.lanes, lane{f, t.data.flags[f], [2][]entry{room[:rows], room[rows : 2*rows]}})
		copy(room, t.data.sorted[f])
	}
	copy(t.rows[0], t.data.rows)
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
	for _, e := range t.rows[side][from:to] {
		t.total[e.class()]++
	}
	commonest := node{class: uint8(slices.Index(total, slices.Max(total)))}
	if lanes = varying(lanes, side, from, to); len(lanes) == 0 || int(total[commonest.class]) == to-from {
		t.nodes = append(t.nodes, commonest)
		return
	}

	self := len(t.nodes)
	split, cut := t.split(lanes, side, from, to)
	t.nodes = append(t.nodes, split)
	dealt := t.rows[1-side][from:to]
	deal(dealt, t.rows[side][from:to], t.goesLeft, cut)
	// Most splits near the leaves end the tree, and then the lanes need no dealing.
	if !pure(dealt[:cut]) || !pure(dealt[cut:]) {
		for i := range lanes {
			lanes[i].deal(side, from, to, t.goesLeft, cut)
		}
	}
	for child, span := range [2][2]int{{from, from + cut}, {from + cut, to}} {
		if child == 1 {
			t.nodes[self].right = int32(len(t.nodes))
		}
		if rows := t.rows[1-side][span[0]:span[1]]; pure(rows) {
			t.nodes = append(t.nodes, node{class: rows[0].class()})
		} else {
			t.grow(lanes, 1-side, span[0], span[1])
		}
	}
}

// split finds the node's best split, sets goesLeft, and returns the number of rows that do.
func (t *Tree) split(lanes []lane, side, from, to int) (split node, cut int) {
	var squares int64
	for _, n := range t.total[:t.data.classes] {
		squares += int64(n) * int64(n)
	}
	var chosen *lane
	best := -1.0
	for i := range lanes {
		clear(t.left[:t.data.classes])
		rows := lanes[i].buffers[side][from:to]
		if lanes[i].flag == nil {
			if p, at := t.bestCut(rows, squares, best); at > 0 {
				chosen, best, cut = &lanes[i], p, at
			}
			continue
		}
		few := rare(rows)
		left, right := t.leap(few)
		if p := purity(t.data.inverse[:len(rows)+1], len(few), left, right); p > best {
			chosen, best, cut = &lanes[i], p, len(few)
		}
	}
	rows := chosen.buffers[side][from:to]
	split.feature = int32(chosen.feature)
	first, goes := rows[:cut], uint8(1)
	if chosen.flag == nil {
		column := t.data.columns[chosen.feature]
		split.threshold = halfway(column[rows[cut-1].row()], column[rows[cut].row()])
	} else if split.threshold = chosen.flag.threshold; !chosen.flag.rareIsLow {
		goes, cut = 0, len(rows)-cut
	}
	for _, e := range t.rows[side][from:to] {
		t.goesLeft[e.row()] = 1 - goes
	}
	for _, e := range first {
		t.goesLeft[e.row()] = goes
	}
	return split, cut
}

func pure(rows []entry) bool {
	return !slices.ContainsFunc(rows, func(e entry) bool { return e.class() != rows[0].class() })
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

// purity is Σ left²/n_left + Σ right²/n_right over the classes' counts, which is
// greatest where Gini impurity is least. inverse ends at the node's number of rows.
func purity(inverse []float64, left int, leftSquares, rightSquares int64) float64 {
	// The conversions forbid fused multiply-adds, so every machine breaks ties alike.
	return float64(float64(leftSquares)*inverse[left]) + float64(float64(rightSquares)*inverse[len(inverse)-1-left])
}

// bestCut returns the greatest purity of a split of rows and the number on its
// left, or 0 if none is purer than toBeat. squares is Σ total².
func (t *Tree) bestCut(rows []entry, squares int64, toBeat float64) (best float64, cut int) {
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
		p := purity(inverse, n, leftSquares, rightSquares)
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

// deal hands the lane's rows to a node's children. Of a flag it deals only the
// rare rows, and marks where they end and that the last row is not one of them.
func (l *lane) deal(side, from, to int, goesLeft []uint8, cut int) {
	rows, dealt := l.buffers[side][from:to], l.buffers[1-side][from:to]
	if l.flag != nil {
		rows = rare(rows)
	}
	left, right := deal(dealt, rows, goesLeft, cut)
	if left < cut {
		dealt[left], dealt[cut-1] = common, common
	}
	if right < len(dealt) {
		dealt[right], dealt[len(dealt)-1] = common, common
	}
}

// deal copies the rows that go left to the start of to, and the others to
// to[cut:], in order, and returns where each ends. It has no branch, which would
// be taken at random. Inlined, it would run short of registers.
//
//go:noinline
func deal(to, rows []entry, goesLeft []uint8, cut int) (left, right int) {
	right = cut
	for _, e := range rows {
		goes := int(goesLeft[e.row()])
		to[right^((left^right)&-goes)] = e
		left, right = left+goes, right+1-goes
	}
	return left, right
}

// halfway returns a threshold that is at least low and below high.
func halfway(low, high float64) float64 {
	if middle := low/2 + high/2; low <= middle && middle < high {
		return middle
	}
	return low
}
