package menu

import (
	"bytes"
	_ "embed"
	"fmt"
	"text/template"

	"tacit/problems"
)

var (
	//go:embed lunch/lunch.toml
	lunchTemplate string
	//go:embed lunch/dishes.csv
	lunchDishes []byte
	//go:embed lunch/CREDIT.md
	lunchCredit []byte
)

// lunchLimits fills in the template. Energy is in kcal and sodium in mg.
type lunchLimits struct {
	Grades                         string
	Weeks                          int
	LeastEnergy, MostEnergy        int
	Sodium, SodiumNow, SodiumLater int
}

// Lunch returns the files of the built-in problem: lunch.toml, its dishes and
// their credit. grades is "K-5" or "6-8". sodium is "current", for the limit in
// force until July 2027, or "2027" for the one after it.
func Lunch(grades string, weeks int, sodium string) (map[string][]byte, error) {
	groups := []lunchLimits{
		{Grades: "K-5", LeastEnergy: 550, MostEnergy: 650, SodiumNow: 1110, SodiumLater: 935},
		{Grades: "6-8", LeastEnergy: 600, MostEnergy: 700, SodiumNow: 1225, SodiumLater: 1035},
	}
	group, err := problems.Find("grade group", grades, []string{groups[0].Grades, groups[1].Grades})
	if err != nil {
		return nil, err
	}
	period, err := problems.Find("sodium limit", sodium, []string{"current", "2027"})
	if err != nil {
		return nil, err
	}
	if weeks < 1 || weeks > maxWeeks {
		return nil, fmt.Errorf("weeks must be from 1 to %d, not %d", maxWeeks, weeks)
	}
	limits := groups[group]
	limits.Weeks, limits.Sodium = weeks, []int{limits.SodiumNow, limits.SodiumLater}[period]
	var text bytes.Buffer
	if err := template.Must(template.New("").Parse(lunchTemplate)).Execute(&text, limits); err != nil {
		return nil, err
	}
	return map[string][]byte{"lunch.toml": text.Bytes(), "dishes.csv": lunchDishes, "CREDIT.md": lunchCredit}, nil
}
