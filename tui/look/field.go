package look

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"tacit/sessions/report"
)

// Field is a line of text that the person types. Make one with NewField.
type Field struct{ input textinput.Model }

// NewField returns an empty Field that has the keyboard.
func NewField() Field {
	input := textinput.New()
	input.Prompt = ""
	// A blinking cursor would keep the program awake.
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	return Field{input}
}

// Text returns what is typed.
func (f *Field) Text() string { return f.input.Value() }

// Set replaces the text, and puts the cursor at its end.
func (f *Field) Set(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
}

// Edit takes any key of a line editor, those that move the cursor included.
func (f *Field) Edit(key tea.KeyMsg) { f.input, _ = f.input.Update(key) }

// EditEnd takes only the keys that add to the end of the text or delete from
// it, which leaves the arrows to the screen. It reports whether it took the key.
func (f *Field) EditEnd(key tea.KeyMsg) bool {
	switch key.Type {
	case tea.KeyRunes, tea.KeySpace:
		f.Set(f.Text() + report.Safe(string(key.Runes)))
	case tea.KeyBackspace, tea.KeyCtrlH, tea.KeyCtrlU:
		f.Edit(tea.KeyMsg{Type: key.Type})
	default:
		return false
	}
	return true
}

// View shows the cursor, and as much of the text around it as width cells hold.
func (f *Field) View(width int) string {
	f.input.Width = max(width, 1)
	f.input.SetCursor(f.input.Position())
	return f.input.View()
}
