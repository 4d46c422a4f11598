package pareto

import "slices"

// slicer computes exact hypervolumes by the WFG algorithm (While, Bradstreet
// and Barone, 2012) down to three objectives, and there by a sweep (Beume et
// al., 2009). It works on boxes: a point's distances from the reference, which
// are all positive, and flat in memory with d numbers to a box.
type slicer struct {
	// work is how many more comparisons of sides are allowed.
	work int
	// levels[d] is the scratch space for boxes of d sides.
	levels  []level
	orderer Orderer
	depths  []float64
	stairs  []stair
}

type level struct {
	order        []int32
	seen, inside []float64
}

// stair is a corner of a two-dimensional front.
type stair struct{ x, y float64 }

// exactVolume returns the hypervolume, or false if it needs more than the given work.
func exactVolume(points [][]float64, reference []float64, work int) (float64, bool) {
	points = inside(points, reference)
	d := max(len(reference), 3)
	boxes := make([]float64, 0, len(points)*d)
	for _, point := range points {
		for j, v := range point {
			boxes = append(boxes, reference[j]-v)
		}
		// A side of 1 makes a length or an area into a volume.
		for range d - len(point) {
			boxes = append(boxes, 1)
		}
	}
	s := slicer{work: work, levels: make([]level, d+1)}
	volume := s.volume(boxes, d)
	return volume, s.work >= 0
}

func product(sides []float64) float64 {
	volume := 1.0
	for _, side := range sides {
		volume *= side
	}
	return volume
}

// volume returns the volume of the union of boxes.
func (s *slicer) volume(boxes []float64, d int) (volume float64) {
	switch len(boxes) {
	case 0:
		return 0
	case d:
		return product(boxes)
	case 2 * d:
		a, b, shared := boxes[:d], boxes[d:], 1.0
		for j, side := range a {
			shared *= min(side, b[j])
		}
		return product(a) + product(b) - shared
	}
	s.depths = s.depths[:0]
	for at := d - 1; at < len(boxes); at += d {
		s.depths = append(s.depths, -boxes[at])
	}
	l := &s.levels[d]
	l.order = s.orderer.Order(l.order, s.depths)
	if d == 3 {
		return s.sweep(boxes, l.order)
	}
	// Deepest first, each box adds its depth times the part of its face that
	// the faces before it leave bare.
	l.seen = l.seen[:0]
	for _, i := range l.order {
		box := boxes[int(i)*d:][:d]
		face := box[:d-1]
		if s.clip(l, face) {
			volume += box[d-1] * (product(face) - s.volume(l.inside, d-1))
		}
		if s.work < 0 {
			break
		}
	}
	return volume
}

// clip leaves in l.inside the largest of the faces seen, cut down to face, and
// adds face to those seen. It reports false if one of them hides face.
func (s *slicer) clip(l *level, face []float64) bool {
	d := len(face)
	seen, kept := l.seen, 0
	inside := slices.Grow(l.inside[:0], len(seen))
	s.work -= len(seen)
	for at := 0; at < len(seen); at += d {
		other, cut := seen[at:][:d], inside[len(inside):][:0:d][:d]
		var wider, narrower uint8
		for j, side := range face {
			cut[j] = min(side, other[j])
			wider |= flag(side > other[j])
			narrower |= flag(side < other[j])
		}
		if wider == 0 {
			// Nothing seen hides another, so none has been dropped for this face.
			return false
		}
		if narrower != 0 {
			if kept != at {
				copy(seen[kept:], other)
			}
			kept += d
		}
		if d == 3 {
			inside = inside[:len(inside)+d] // the sweep passes over hidden boxes faster
		} else {
			s.work -= len(inside)
			inside = admit(inside, cut)
		}
	}
	l.seen, l.inside = append(l.seen[:kept], face...), inside
	return true
}

// admit adds box, which lies just past the end of boxes, unless one of them
// hides it, and drops those that it hides.
func admit(boxes, box []float64) []float64 {
	d, end := len(box), len(boxes)
	for at := end - d; at >= 0; at -= d {
		other := boxes[at:][:d]
		var wider, narrower uint8
		for j, side := range box {
			wider |= flag(side > other[j])
			narrower |= flag(side < other[j])
		}
		if wider == 0 {
			return boxes
		}
		if narrower == 0 {
			end -= d
			copy(other, boxes[end:])
		}
	}
	if end == len(boxes) {
		return boxes[:end+d]
	}
	return append(boxes[:end], box...)
}

// flag compiles to no branch.
func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// sweep returns the volume of three-sided boxes, taken deepest first. The faces
// so far form a staircase, with x rising and y falling.
func (s *slicer) sweep(boxes []float64, order []int32) (volume float64) {
	stairs := s.stairs[:0]
	for _, i := range order {
		box := boxes[3*i:][:3]
		x, y := box[0], box[1]
		right, end := 0, len(stairs)
		for right < end {
			if middle := (right + end) / 2; stairs[middle].x < x {
				right = middle + 1
			} else {
				end = middle
			}
		}
		floor := 0.0
		if right < len(stairs) {
			if floor = stairs[right].y; floor >= y {
				continue
			}
		}
		left, edge, area := right, x, 0.0
		for ; left > 0 && stairs[left-1].y <= y; left-- {
			hidden := stairs[left-1]
			area += (edge - hidden.x) * (y - floor)
			edge, floor = hidden.x, hidden.y
		}
		if left > 0 {
			edge -= stairs[left-1].x
		}
		volume += (area + edge*(y-floor)) * box[2]
		if right < len(stairs) && stairs[right].x == x {
			right++
		}
		stairs = slices.Replace(stairs, left, right, stair{x, y})
	}
	s.stairs = stairs
	return volume
}
