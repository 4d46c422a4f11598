package look

import (
	"errors"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

type sample struct {
	page Page
	keys []Key
}

func (s *sample) Keys() []Key      { return s.keys }
func (s *sample) View(Window) Page { return s.page }

func open(s Screen, width, height int) *App {
	a := New(false)
	a.Push(s)
	a.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return a
}

func typed(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

func TestFrameFitsAnyPageToAnyWindow(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab 界─")), 0, 150, -1)
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 120).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		s := &sample{Page{Title: text.Draw(t, "title"), Status: text.Draw(t, "status"), Body: rapid.SliceOfN(text, 0, 50).Draw(t, "body")},
			[]Key{Bind("x", text.Draw(t, "does"), "", nil)}}
		a := open(s, width, height)
		a.Say(text.Draw(t, "notice"))
		if lines := strings.Split(a.View(), "\n"); len(lines) != height || Widest(lines) > width {
			t.Fatalf("a view of %dx%d", Widest(lines), len(lines))
		}
	})
}

func TestBindingsMakeTheBarTheHelpAndTheHandling(t *testing.T) {
	pressed := ""
	note := func(key string) Key { return Bind(key, "does "+key, "more on "+key, func() { pressed += key }) }
	a := open(&sample{keys: []Key{note("a"), note("b").Quietly(), note("c").Unless(true, "Not now."), note("d"), note("e")}}, 34, 20)
	if view := a.View(); !strings.HasSuffix(view, "\n a does a  d does d  ? help") {
		t.Errorf("the key bar should drop e and keep the help:\n%s", view)
	}
	a.Update(typed("aBec"))
	if pressed != "abe" || !strings.Contains(a.View(), "Not now.") {
		t.Errorf("pressed %q, with the view\n%s", pressed, a.View())
	}
	a.Update(typed("?a"))
	if view := a.View(); pressed != "abe" || strings.Count(view, "more on ") != 5 {
		t.Errorf("pressed %q, with the help\n%s", pressed, view)
	}
}

func TestCtrlZSuspendsAndCtrlCQuits(t *testing.T) {
	a := open(&sample{}, 80, 24)
	if _, cmd := a.Update(tea.KeyMsg{Type: tea.KeyCtrlZ}); cmd() != tea.Suspend() {
		t.Error("Ctrl-Z does not suspend")
	}
	if _, cmd := a.Update(tea.KeyMsg{Type: tea.KeyCtrlC}); cmd() != tea.Quit() {
		t.Error("Ctrl-C does not quit")
	}
}

func TestListKeepsItsCursorInView(t *testing.T) {
	lines := strings.Split("0123456789", "")
	var list List
	for _, c := range []struct {
		at   int
		want []string
	}{
		{0, []string{"0", "1", "2", "↓ 7 more below"}},
		{5, []string{"3", "4", "5", "↑ 3 more above  ↓ 4 more below"}},
		{4, []string{"3", "4", "5", "↑ 3 more above  ↓ 4 more below"}},
		{9, []string{"7", "8", "9", "↑ 7 more above  "}},
	} {
		if list.At = c.at; !slices.Equal(list.Clip(lines, 4), c.want) {
			t.Errorf("at %d: got %q, want %q", c.at, list.Clip(lines, 4), c.want)
		}
	}
}

func TestGridNarrowsItsWidestColumn(t *testing.T) {
	got := Grid([][]string{{"a long name", "1"}, {"東京", "250"}}, 12, 1)
	if want := []string{"a long…    1", "東京     250"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPanicRestoresTheScreenAndIsAnError(t *testing.T) {
	a := open(&sample{keys: []Key{Bind("x", "fail", "", func() { panic("a fault of our own") })}}, 80, 24)
	var out strings.Builder
	err := a.Run(t.Context(), strings.NewReader("x"), &out)
	if !errors.Is(err, tea.ErrProgramPanic) || !strings.Contains(out.String(), ansi.ResetModeAltScreenSaveCursor) {
		t.Errorf("got %v after %q", err, out.String())
	}
}
