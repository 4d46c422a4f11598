package tui

import (
	"tacit/engine"
	"tacit/tui/look"
)

// editKeys returns the bindings that change an option by hand, if the problem
// allows that. The ranking and result screens offer them for the option in focus.
func (l *live) editKeys(_ engine.Option) []look.Key {
	return nil
}
