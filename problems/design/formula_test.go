package design

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tacit/problems"
)

const variables = `
variable = [
  {name = "x", min = 0, max = 9},
  {name = "wall  thickness", min = 0, max = 9},
  {name = "मोटाई", min = 0, max = 9},
  {name = "L/D", min = 0, max = 9, integer = true},
  {name = "in", choices = [16, 8, 12.5]},
  {name = "material", choices = ["steel", "chêne"]},
]
`

var point = []float64{2, 3, 5, 7, 1, 1}

func load(text string) (*Design, error) { return Load("d.toml", []byte(text), "", 1) }

func withFormula(text string) string {
	return fmt.Sprintf("%s[[quantity]]\nname = 'q'\ngoal = 'min'\nformula = %q\n[[quantity]]\nname = 'later'\nformula = '1'\n", variables, text)
}

func TestFormulas(t *testing.T) {
	for text, want := range map[string]float64{
		"-x^2 + 2^3^2 - 7/2":                       -4 + 512 - 3.5,
		"x**-1 + 7.5 % 2 + 1e-3 + .5":              0.5 + 1.5 + 0.001 + 0.5,
		"4000000000 * 4000000000":                  1.6e19,
		"wall thickness*मोटाई + `L/D` - in":        15 + 7 - 12.5,
		"3·x − 1\n + 2×x":                          9,
		"max(x, 1, wall thickness) + sqrt(x*8)":    7,
		"cos(pi) + ln(exp(x)) + pow(x, 3)":         9,
		`material == "chêne" ? x : 100`:            2,
		`('steel' != material) * मोटाई`:            5,
		"x > 1 and not (wall thickness < x) or 0":  1,
		"if 1 < x < 2 { 1 } else { 10 }":           10,
		strings.Repeat("x + ", 999) + "x":          2000,
		strings.Repeat("(", 50) + "x" + closed(50): 2,
	} {
		d, err := load(withFormula(text))
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		got := []float64{0}
		if _, err := d.Evaluate(t.Context(), point, []int{0}, got); err != nil || math.Abs(got[0]-want) > 1e-12*math.Abs(want) {
			t.Errorf("%s = %v, %v; want %v", text, got[0], err, want)
		}
	}
}

func closed(n int) string { return strings.Repeat(")", n) }

func TestMistakesAreNamed(t *testing.T) {
	const one = "[[variable]]\nname = 'x'\n"
	const ranged = one + "min = 0\nmax = 1\n[[quantity]]\nname = 'q'\n"
	for text, want := range map[string]string{
		withFormula("2 * wall thicknes"):                        `quantity "q": the formula uses "wall thicknes", which is no variable or quantity; did you mean "wall thickness"?`,
		withFormula("X"):                                        `did you mean "x"`,
		withFormula("later"):                                    "not above it",
		withFormula("q + 1"):                                    "not above it",
		withFormula("sqr(x)"):                                   `did you mean "sqrt"`,
		withFormula("x(1 + x)"):                                 "to multiply",
		withFormula("sqrt(x, x)"):                               "takes one number",
		withFormula("मोटाई + 2,5"):                              `near "मोटाई + 2,5"`,
		withFormula("x // 2"):                                   "floor(a / b)",
		withFormula("material * 2"):                             "a word, not a number",
		withFormula("material == 'steal'"):                      `did you mean "steel"`,
		withFormula("1..1000000000"):                            "not arithmetic",
		withFormula("[x][0]"):                                   "only numbers",
		withFormula(strings.Repeat("(", 51) + "x" + closed(51)): "limit of 50",
		withFormula(strings.Repeat("-", 20000) + "x"):           "past the limit",
		// Each chain mentions its middle twice, so this would compile to 2^40 terms.
		withFormula(strings.Repeat("(0<", 40) + "x" + strings.Repeat("<1)", 40)): "past the limit",
		"":                                   "add a [[variable]]",
		one + "[[quantity]]":                 "quantity number 1 has no name",
		one + "min = 1":                      "both min and max",
		one + "min=2\nmax=1":                 "swap them",
		one + "min=0\nmax=inf":               "finite",
		one + "min=0.5\nmax=3\ninteger=true": "whole numbers",
		one + "choices = ['a', 1]":           "all words in quotes, or all numbers",
		one + "choices = ['a', 'a']":         "twice",
		one + "choices = []":                 "empty",
		one + one:                            "used twice",
		ranged + "formula = 'x'":             "there is no objective",
		ranged + "goal = 'min'":              `quantity "q" has no formula`,
		ranged + "goal = 'minimum'":          `did you mean "min"`,
		ranged + "active = true":             "has no goal",
		ranged + "at_least = 2\nat_most = 1": "no design can meet",
		ranged + "atmost = 1":                `line 7: there is no key "atmost"; did you mean "at_most"`,
		"command=['a']\ntimeout=0\n" + ranged + "goal = 'min'\n": "timeout must be",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
	}
}

func TestOnlyWhatIsWantedIsComputedAndNaNNamesItsSource(t *testing.T) {
	d, err := load(variables + `quantity = [
		{name = "root", formula = "sqrt(1 - x)"},
		{name = "bad", formula = "root > 0 ? 1 : 2", goal = "min"},
		{name = "x", formula = "x", goal = "max", at_least = 1},
	]`)
	if err != nil {
		t.Fatal(err)
	}
	values := []float64{-1, -1}
	if violation, err := d.Evaluate(t.Context(), point, []int{1}, values); err != nil || violation != 0 || values[0] != -1 || values[1] != 2 {
		t.Errorf("got %v, violation %v, %v", values, violation, err)
	}
	_, err = d.Evaluate(t.Context(), point, []int{0}, values)
	if failure, _ := errors.AsType[problems.Failure](err); failure != "the formula of root came out as NaN" {
		t.Errorf("got %v", err)
	}
	solution, err := d.Describe(t.Context(), point)
	if want := `{"x":2,"wall thickness":3,"मोटाई":5,"L/D":7,"in":12.5,"material":"chêne"}`; err != nil || string(solution.Data) != want || solution.Limits[0].Margin != 1 {
		t.Errorf("got %s with limits %v, %v", solution.Data, solution.Limits, err)
	}
}

func TestViolationDoesNotDependOnUnits(t *testing.T) {
	var violations []float64
	for _, unit := range []float64{1, 1e-12, 1e12} {
		d, err := load(fmt.Sprintf(`%squantity = [
			{name = "a", formula = "x * %[2]e", at_most = %[2]e, goal = "min"},
			{name = "b", formula = "(x - 8) * %[2]e", at_least = 0},
		]`, variables, unit))
		if err != nil {
			t.Fatal(err)
		}
		violation, _ := d.Evaluate(t.Context(), point, nil, nil)
		if violations = append(violations, violation); violation <= math.Ln2 || math.Abs(violation-violations[0]) > 1e-9 {
			t.Errorf("violations %v", violations)
		}
	}
}

func TestRepairMakesMostRandomShipsFeasible(t *testing.T) {
	d, rng := loadBuiltin(t, "ship"), rand.New(rand.NewPCG(1, 2))
	var before, after int
	for range 400 {
		var x []float64
		for _, v := range d.variables {
			x = append(x, v.Min+rng.Float64()*(v.Max-v.Min))
		}
		first, _ := d.Evaluate(t.Context(), x, nil, nil)
		checks := d.Repair(rng, x)
		second, _ := d.Evaluate(t.Context(), x, nil, nil)
		if second > first || first == 0 && checks != 1 {
			t.Fatalf("violation went from %v to %v in %d checks", first, second, checks)
		}
		if first == 0 {
			before++
		}
		if second == 0 {
			after++
		}
	}
	if t.Log(before, after); before > 30 || after < 200 {
		t.Errorf("of 400 ships, %d were feasible and then %d", before, after)
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"x + 1", "`L/D` ^ -wall thickness", `material == "steel" ? min(x, in) : not x`, "1 < x < 3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { exercise(t, withFormula(text)) })
}

func FuzzLoad(f *testing.F) {
	f.Add(withFormula("x") + "at_least = 0\n")
	f.Add(string(Builtin("simulator")["simulator.toml"]))
	f.Fuzz(exercise)
}

// exercise checks that a file that loads gives finite figures or a Failure.
func exercise(t *testing.T, text string) {
	d, err := load(text)
	if err != nil {
		return
	}
	var x []float64
	for _, v := range d.variables {
		x = append(x, v.Max)
	}
	d.Repair(rand.New(rand.NewPCG(1, 2)), x)
	if d.simulator != nil {
		return // A fuzzed command is never run.
	}
	values := []float64{0}
	violation, err := d.Evaluate(t.Context(), x, []int{0}, values)
	if _, failed := errors.AsType[problems.Failure](err); !failed && (err != nil || !isFinite(values[0]) || !(violation >= 0)) {
		t.Errorf("got %v, violation %v, %v", values, violation, err)
	}
	if _, err := d.Describe(t.Context(), x); err != nil {
		t.Error(err)
	}
}
