package bench

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tacit/problems"
)

// maxAmount keeps a knapsack's sums exact in floating point.
const maxAmount = 1_000_000_000

// ReadRMNK reads a landscape in mocobench's format. Its objectives are
// maximised, as that format defines them.
func ReadRMNK(name string, data []byte) (problems.Problem, error) {
	r := newReader(name, data)
	for strings.EqualFold(r.peek(), "c") {
		r.skipLine()
	}
	r.expect("p", "rMNK")
	rho := r.real("the correlation ρ")
	m, n, k := r.whole("the number of objectives", maxAmount), r.whole("the number of bits", maxAmount), r.whole("the number of links", maxAmount)
	if r.err != nil {
		return nil, r.err
	}
	l, err := newLandscape(m, n, k, rho, problems.Max)
	if err != nil {
		return nil, fmt.Errorf("%s, line %d: %w", name, r.line, err)
	}
	// The slices grow as they are read, so a false header costs no memory.
	r.expect("p", "links")
	for at := 0; at < m*n*(k+1) && r.err == nil; at++ {
		l.links[at%m] = append(l.links[at%m], int32(r.whole("the position of a bit", n-1)))
	}
	r.expect("p", "tables")
	for at := 0; at < m*n<<(k+1) && r.err == nil; at++ {
		l.tables[at%m] = append(l.tables[at%m], r.real("a contribution"))
	}
	if r.expectEnd(); r.err != nil {
		return nil, r.err
	}
	for j := range l.links {
		if slices.Equal(l.links[j], l.links[0]) {
			l.links[j] = l.links[0]
		}
	}
	return l, nil
}

// ReadKnapsack reads an instance in Zitzler and Thiele's format.
func ReadKnapsack(name string, data []byte) (problems.Problem, error) {
	r := newReader(name, data)
	r.expect("knapsack", "problem", "specification")
	m := r.whole("the number of knapsacks", maxAmount)
	r.expect("knapsacks,")
	n := r.whole("the number of items", maxAmount)
	if r.expect("items"); r.err != nil {
		return nil, r.err
	}
	if err := checkKnapsack(m, n); err != nil {
		return nil, fmt.Errorf("%s, line %d: %w", name, r.line, err)
	}
	amount := func(label string) float64 {
		r.expect(label)
		return float64(r.whole("a "+label, maxAmount))
	}
	sacks := make([]sack, m)
	for j := range sacks {
		s := &sacks[j]
		r.expect("knapsack", strconv.Itoa(j+1))
		s.capacity = amount("capacity")
		for i := 0; i < n && r.err == nil; i++ {
			r.expect("item", strconv.Itoa(i+1))
			s.weights = append(s.weights, amount("weight"))
			s.profits = append(s.profits, amount("profit"))
		}
	}
	if r.expectEnd(); r.err != nil {
		return nil, r.err
	}
	return newKnapsack(sacks), nil
}

// reader takes an instance file apart into words. After its first error it
// reads nothing more, so a caller need only look at err when it matters.
type reader struct {
	name string
	rest string
	line int
	err  error
}

func newReader(name string, data []byte) *reader {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(bytes.TrimPrefix(data, []byte("\ufeff"))))
	return &reader{name: name, rest: strings.TrimRightFunc(text, separates), line: 1}
}

// separates says what stands between words. A comma does not, so that a decimal one is refused.
func separates(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("=:()", c) }

// peek returns the next word, or "" at the end.
func (r *reader) peek() string {
	rest := strings.TrimLeftFunc(r.rest, separates)
	r.line += strings.Count(r.rest[:len(r.rest)-len(rest)], "\n")
	r.rest = rest
	if end := strings.IndexFunc(rest, separates); end >= 0 {
		return rest[:end]
	}
	return rest
}

func (r *reader) skipLine() {
	_, r.rest, _ = strings.Cut(r.rest, "\n")
	r.line++
}

// take consumes the next word if it fits, and otherwise fails.
func (r *reader) take(fits func(word string) bool, wanted func() string) {
	if r.err != nil {
		return
	}
	switch word := r.peek(); {
	case fits(word):
		r.rest = r.rest[len(word):]
	case word == "":
		r.err = fmt.Errorf("%s ends at line %d, where %s should follow; check that the file is complete", r.name, r.line, wanted())
	default:
		r.err = fmt.Errorf("%s, line %d: found %.40q where %s should be; correct that line or the sizes in the header", r.name, r.line, word, wanted())
	}
}

func (r *reader) expect(words ...string) {
	for _, want := range words {
		r.take(func(word string) bool { return strings.EqualFold(word, want) },
			func() string { return strconv.Quote(strings.Join(words, " ")) })
	}
}

func (r *reader) expectEnd() {
	r.take(func(word string) bool { return word == "" }, func() string { return "the end of the file" })
}

func (r *reader) whole(what string, most int) (value int) {
	r.take(func(word string) bool {
		var err error
		value, err = strconv.Atoi(word)
		return err == nil && value >= 0 && value <= most
	}, func() string { return fmt.Sprintf("%s, a whole number from 0 to %d,", what, most) })
	return value
}

func (r *reader) real(what string) (value float64) {
	r.take(func(word string) bool {
		var err error
		value, err = strconv.ParseFloat(word, 64)
		return err == nil && math.Abs(value) <= maxAmount
	}, func() string { return what + ", a number," })
	return value
}
