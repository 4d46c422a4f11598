package problems

import "encoding/json"

// Solution is a solution in the person's terms. It is saved in the journal, so
// screens and reports show it without the problem.
type Solution struct {
	// Data is the "solution" field of the JSON output.
	Data json.RawMessage `json:"data"`
	// Label names the solution in a few words, if it has a name.
	Label string `json:"label,omitempty"`
	// Header and Rows are the solution as a grid whose first column names each
	// row: days by courses, variables with their values, chosen features.
	Header []string   `json:"header,omitempty"`
	Rows   [][]string `json:"rows,omitempty"`
	Limits []Limit    `json:"limits,omitempty"`
}

// Limit is how one solution stands against one hard limit.
type Limit struct {
	Name string `json:"name"`
	// Scope is where the limit is checked, such as "week 2". It may be empty.
	Scope   string   `json:"scope,omitempty"`
	Unit    string   `json:"unit,omitempty"`
	Value   float64  `json:"value"`
	AtLeast *float64 `json:"at_least,omitempty"`
	AtMost  *float64 `json:"at_most,omitempty"`
	// Strict says that AtMost itself is too much.
	Strict bool `json:"strict,omitempty"`
	// Margin is the distance to the nearer bound, negative when the limit is broken.
	Margin float64 `json:"margin"`
}
