package design

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	exprfile "github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"tacit/problems"
)

// The limits of one formula.
const (
	maxDepth = 50
	maxTerms = 5000
	maxBytes = 50_000
)

// formula works out one figure from those on the sheet. A condition is 1 or 0.
type formula func(s *sheet) float64

// compiler turns expr's syntax tree into closures. That leaves out all of expr
// but arithmetic, and keeps to floating point where expr would use integers.
type compiler struct {
	variables []variable
	// names holds the variables' names and then every quantity's, of which the
	// first above may be used.
	names []string
	above int
	// mentions holds the name that starts at each position of the text.
	mentions map[int]string
	uses     []int
	terms    int
}

var errTooLong = fmt.Errorf("the formula is past the limit of %d terms or %d bytes; split it into several quantities", maxTerms, maxBytes)

// compile returns the formula and the quantities that it reads.
func compile(text string, variables []variable, names []string, above int) (formula, []int, error) {
	if len(text) > maxBytes {
		return nil, nil, errTooLong
	}
	if text = tidy(text); text == "" {
		return nil, nil, errors.New("the formula is empty; fill it in, or remove it to ask the simulator")
	}
	c := compiler{variables: variables, names: names, above: above, mentions: map[int]string{}}
	masked, err := c.mask(text)
	if err != nil {
		return nil, nil, err
	}
	tree, err := parser.Parse(masked)
	if bad, ok := errors.AsType[*exprfile.Error](err); ok {
		if strings.Contains(bad.Message, "exceeds maximum") {
			return nil, nil, errTooLong
		}
		runes := []rune(text)
		at := min(max(bad.From, 0), len(runes))
		return nil, nil, fmt.Errorf("the formula cannot be read near %q; look for a missing bracket or operator (write 2.5 * x, not 2,5 x)",
			string(runes[max(at-12, 0):min(at+12, len(runes))]))
	}
	if err != nil {
		return nil, nil, err
	}
	f, err := c.node(tree.Node)
	return f, c.uses, err
}

func (c *compiler) node(node ast.Node) (formula, error) {
	if c.terms++; c.terms > maxTerms {
		return nil, errTooLong
	}
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value)), nil
	case *ast.FloatNode:
		return constant(n.Value), nil
	case *ast.IdentifierNode:
		return c.name(c.mention(n))
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.CallNode:
		return c.call(c.mention(n.Callee), n.Arguments)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.StringNode:
		return nil, fmt.Errorf("the text %q can only be compared with a variable that has choices, as in material == %[1]q", n.Value)
	}
	return nil, errors.New("a formula may hold only numbers, names, arithmetic, comparisons and functions such as sqrt")
}

func (c *compiler) nodes(nodes ...ast.Node) (formulas []formula, err error) {
	formulas = make([]formula, len(nodes))
	for i, n := range nodes {
		if formulas[i], err = c.node(n); err != nil {
			return nil, err
		}
	}
	return formulas, nil
}

func constant(v float64) formula { return func(*sheet) float64 { return v } }

// mention returns the name that node stands for, if it is one.
func (c *compiler) mention(node ast.Node) string {
	if _, ok := node.(*ast.IdentifierNode); !ok {
		return ""
	}
	return c.mentions[node.Location().From]
}

func (c *compiler) name(name string) (formula, error) {
	// Letter case matters here: t and T are often two things.
	i := slices.Index(c.names, name)
	switch q := i - len(c.variables); {
	case i < 0 && (name == "pi" || name == "π"):
		return constant(math.Pi), nil
	case i < 0:
		return nil, fmt.Errorf("the formula uses %q, which is no variable or quantity; did you mean %q?", name, problems.Nearest(name, c.names))
	case q >= c.above:
		return nil, fmt.Errorf("the formula uses %q, which is not above it; a formula may use only the variables and earlier quantities", name)
	case q >= 0:
		if !slices.Contains(c.uses, q) {
			c.uses = append(c.uses, q)
		}
		return func(s *sheet) float64 { return s.quantities[q] }, nil
	case c.variables[i].words != nil:
		return nil, fmt.Errorf("%s is a word, not a number; compare it, as in %[1]s == %q ? 1 : 2", name, c.variables[i].words[0])
	}
	return func(s *sheet) float64 { return s.variables[i] }, nil
}

func (c *compiler) unary(n *ast.UnaryNode) (formula, error) {
	a, err := c.node(n.Node)
	switch n.Operator {
	case "+":
		return a, err
	case "-":
		return func(s *sheet) float64 { return -a(s) }, err
	}
	return condition(conditions["=="], a, constant(0)), err
}

var conditions = map[string]func(a, b float64) bool{
	"<":   func(a, b float64) bool { return a < b },
	"<=":  func(a, b float64) bool { return a <= b },
	">":   func(a, b float64) bool { return a > b },
	">=":  func(a, b float64) bool { return a >= b },
	"==":  func(a, b float64) bool { return a == b },
	"!=":  func(a, b float64) bool { return a != b },
	"and": both, "&&": both,
	"or": either, "||": either,
}

func both(a, b float64) bool   { return a != 0 && b != 0 }
func either(a, b float64) bool { return a != 0 || b != 0 }

// condition passes NaN on, where a plain comparison would hide it.
func condition(holds func(a, b float64) bool, left, right formula) formula {
	return func(s *sheet) float64 {
		switch a, b := left(s), right(s); {
		case math.IsNaN(a) || math.IsNaN(b):
			return math.NaN()
		case holds(a, b):
			return 1
		}
		return 0
	}
}

func (c *compiler) binary(n *ast.BinaryNode) (formula, error) {
	if n.Operator == "==" || n.Operator == "!=" {
		for _, pair := range [][2]ast.Node{{n.Left, n.Right}, {n.Right, n.Left}} {
			i := slices.Index(c.names, c.mention(pair[0]))
			if word, ok := pair[1].(*ast.StringNode); ok && i >= 0 && i < len(c.variables) {
				choice, err := problems.Find("choice", word.Value, c.variables[i].words)
				gene := func(s *sheet) float64 { return s.variables[i] }
				return condition(conditions[n.Operator], gene, constant(float64(choice))), err
			}
		}
	}
	sides, err := c.nodes(n.Left, n.Right)
	if err != nil {
		return nil, err
	}
	a, b := sides[0], sides[1]
	switch n.Operator {
	case "+":
		return func(s *sheet) float64 { return a(s) + b(s) }, nil
	case "-":
		return func(s *sheet) float64 { return a(s) - b(s) }, nil
	case "*":
		return func(s *sheet) float64 { return a(s) * b(s) }, nil
	case "/":
		return func(s *sheet) float64 { return a(s) / b(s) }, nil
	case "%":
		return func(s *sheet) float64 { return math.Mod(a(s), b(s)) }, nil
	case "^", "**":
		return func(s *sheet) float64 { return math.Pow(a(s), b(s)) }, nil
	}
	if holds, ok := conditions[n.Operator]; ok {
		return condition(holds, a, b), nil
	}
	return nil, fmt.Errorf("%q is not arithmetic; use + - * / %% ^ or a comparison", n.Operator)
}

func (c *compiler) conditional(n *ast.ConditionalNode) (formula, error) {
	parts, err := c.nodes(n.Cond, n.Exp1, n.Exp2)
	return func(s *sheet) float64 {
		switch test := parts[0](s); {
		case math.IsNaN(test):
			return test
		case test != 0:
			return parts[1](s)
		}
		return parts[2](s)
	}, err
}

// function has one of its fields set. Those of two numbers that chain take any more.
type function struct {
	ofOne  func(float64) float64
	ofTwo  func(a, b float64) float64
	chains bool
}

var functions = map[string]function{
	"abs": {ofOne: math.Abs}, "sqrt": {ofOne: math.Sqrt}, "cbrt": {ofOne: math.Cbrt},
	"exp": {ofOne: math.Exp}, "ln": {ofOne: math.Log}, "log": {ofOne: math.Log},
	"log10": {ofOne: math.Log10}, "log2": {ofOne: math.Log2},
	"sin": {ofOne: math.Sin}, "cos": {ofOne: math.Cos}, "tan": {ofOne: math.Tan},
	"asin": {ofOne: math.Asin}, "acos": {ofOne: math.Acos}, "atan": {ofOne: math.Atan},
	"sinh": {ofOne: math.Sinh}, "cosh": {ofOne: math.Cosh}, "tanh": {ofOne: math.Tanh},
	"floor": {ofOne: math.Floor}, "ceil": {ofOne: math.Ceil}, "round": {ofOne: math.Round},
	"pow": {ofTwo: math.Pow}, "atan2": {ofTwo: math.Atan2}, "hypot": {ofTwo: math.Hypot, chains: true},
	"min": {ofTwo: math.Min, chains: true}, "max": {ofTwo: math.Max, chains: true},
}

func (c *compiler) call(name string, arguments []ast.Node) (formula, error) {
	f, ok := functions[strings.ToLower(name)]
	if !ok && slices.Contains(c.names, name) {
		return nil, fmt.Errorf("%s is not a function; to multiply, write %[1]s * (...)", name)
	}
	if !ok {
		_, err := problems.Find("function", name, slices.Sorted(maps.Keys(functions)))
		return nil, err
	}
	args, err := c.nodes(arguments...)
	switch {
	case err != nil:
		return nil, err
	case f.ofOne != nil && len(args) != 1:
		return nil, fmt.Errorf("%s takes one number, not %d", name, len(args))
	case f.ofOne != nil:
		return func(s *sheet) float64 { return f.ofOne(args[0](s)) }, nil
	case len(args) < 2 || len(args) > 2 && !f.chains:
		return nil, fmt.Errorf("%s takes two numbers, not %d", name, len(args))
	}
	return func(s *sheet) float64 {
		result := args[0](s)
		for _, arg := range args[1:] {
			result = f.ofTwo(result, arg(s))
		}
		return result
	}, nil
}
