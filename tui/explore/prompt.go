package explore

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"tacit/sessions/report"
	"tacit/tui/look"
)

// prompt is a question on the screen's last line. The zero value asks nothing.
type prompt struct {
	question string
	// usual is the answer if nothing is typed.
	usual string
	typed []rune
	// One of these is set: answer for a line of text, agree for yes or no.
	answer func(text string)
	agree  func()
}

func (p *prompt) ask(question, usual string, answer func(text string)) {
	*p = prompt{question: question, usual: usual, answer: answer}
}

func (p *prompt) confirm(question string, agree func()) {
	*p = prompt{question: question, agree: agree}
}

func (p *prompt) asking() bool { return p.question != "" }

// answerKeys close the prompt before they act, so that an answer can ask again.
func (p *prompt) answerKeys() []look.Key {
	asked := *p
	closing := func(do func()) func() {
		return func() {
			*p = prompt{}
			do()
		}
	}
	if p.agree != nil {
		return []look.Key{look.Bind("y", "yes", "", closing(asked.agree)),
			{Keys: []string{"n", "esc", "enter"}, Does: "no", Do: closing(func() {})}}
	}
	text := cmp.Or(strings.TrimSpace(string(p.typed)), p.usual)
	return []look.Key{look.Bind("enter", "done", "", closing(func() { asked.answer(text) })),
		look.Bind("esc", "cancel", "", closing(func() {}))}
}

// Type implements look.Typist.
func (p *prompt) Type(key tea.KeyMsg) bool {
	switch {
	case p.answer == nil:
		return false
	case key.Type == tea.KeyRunes || key.Type == tea.KeySpace:
		p.typed = append(p.typed, []rune(report.Safe(string(key.Runes)))...)
	case key.Type == tea.KeyBackspace || key.Type == tea.KeyCtrlH:
		p.typed = p.typed[:max(len(p.typed)-1, 0)]
	case key.Type == tea.KeyCtrlU:
		p.typed = nil
	default:
		return false
	}
	return true
}

// questionLine keeps the end in view, where the typing is.
func (p *prompt) questionLine(width int) string {
	line := look.Warn(p.question) + " "
	switch {
	case p.agree != nil:
		line += "(y/n)"
	case len(p.typed) == 0:
		line += look.Full + look.Faint(p.usual)
	default:
		line += string(p.typed) + look.Full
	}
	if over := look.Width(line) - width; over > 0 {
		return ansi.TruncateLeft(line, over+2, look.Ellipsis)
	}
	return line
}
