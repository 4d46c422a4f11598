package tui

import (
	"fmt"
	"slices"

	"tacit/sessions"
	"tacit/tui/look"
)

// consent asks before a session from elsewhere runs its command.
type consent struct {
	app    *look.App
	to     *sessions.UntrustedError
	agree  func()
	scroll look.Scroll
}

func (c *consent) Keys() []look.Key {
	return append([]look.Key{
		{Keys: []string{"n", "esc", "enter", "q"}, Does: "no", Help: "leave the session as it is", Do: c.app.Pop},
		look.Bind("y", "yes, run it", "run the command, and do not ask about it again", func() {
			c.app.Pop()
			c.agree()
		}),
	}, c.scroll.Keys()...)
}

func (c *consent) View(w look.Window) look.Page {
	// Quoting shows where each word ends, and any character that would not print.
	command := fmt.Sprintf("%q", c.to.Command)
	lines := slices.Concat(
		[]string{""}, paragraph(w.Width, "This session runs a command that you have not run with tacit before:"),
		[]string{""}, look.Paint(look.Accent, look.Wrap(command[1:len(command)-1], w.Width)),
		[]string{""}, look.Wrap(fmt.Sprintf("in the folder %q", c.to.Dir), w.Width),
		[]string{""}, paragraph(w.Width, "It can do anything that you can. Replaying or exporting the session runs nothing."),
		[]string{"", look.Strong("Run it?")})
	return look.Page{Title: "A session from elsewhere", Body: c.scroll.Clip(lines, w.Height)}
}
