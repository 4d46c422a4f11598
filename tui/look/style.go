// Package look holds what every screen shares: styles, text layout, the frame
// that fits a view to the window, key bindings with the key bar and help made
// from them, and the one way to run screens in a terminal. It knows nothing of
// any one screen.
//
// Screens draw with the glyphs named here. The frame swaps each for a 7-bit
// character of the same width when the window asks for ASCII.
package look

import (
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
)

// The styles use the terminal's own foreground and 16 colours, so they read on
// light and dark, even where the background is misjudged, as it is under tmux.
// That rules out yellow. They vanish without colour: never let one carry a meaning alone.
var (
	Strong = paint(lipgloss.NewStyle().Bold(true))
	Faint  = paint(lipgloss.NewStyle().Faint(true))
	Accent = paint(lipgloss.NewStyle().Foreground(accent).Bold(true))
	Good   = paint(lipgloss.NewStyle().Foreground(lipgloss.Color("2")))
	Warn   = paint(lipgloss.NewStyle().Foreground(lipgloss.Color("5")))
	Bad    = paint(lipgloss.NewStyle().Foreground(lipgloss.Color("1")).Bold(true))
	// Chosen is for the one thing that the keys act on.
	Chosen = paint(lipgloss.NewStyle().Foreground(accent).Bold(true).Reverse(true))

	accent = lipgloss.AdaptiveColor{Light: "4", Dark: "6"}
)

// paint renders a style once, for its codes: a table has thousands of cells,
// and rendering each would be most of the time that a view takes.
func paint(style lipgloss.Style) func(string) string {
	codes := sync.OnceValues(func() (before, after string) {
		before, after, _ = strings.Cut(style.Render("\x00"), "\x00")
		return before, after
	})
	return func(text string) string {
		if text == "" {
			return ""
		}
		before, after := codes()
		return before + text + after
	}
}

// The glyphs, each one cell wide.
const (
	Pointer  = "▸"
	On       = "●"
	Trying   = "○"
	Dot      = "·"
	Tick     = "✓"
	Cross    = "✗"
	Up       = "↑"
	Down     = "↓"
	Left     = "←"
	Right    = "→"
	Ellipsis = "…"
	Line     = "─"
	Bar      = "│"
	Full     = "█"
	Empty    = "░"
)

// toASCII covers the glyphs, asciigraph's lines and the signs common in units.
// The letters of people's own names stay as they are.
var toASCII = strings.NewReplacer(
	Pointer, ">", On, "*", Trying, "o", Dot, ".", Tick, "+", Cross, "x",
	Up, "^", Down, "v", Left, "<", Right, ">", Ellipsis, "~",
	Line, "-", Bar, "|", Full, "#", Empty, ".",
	"┤", "|", "┼", "+", "╭", ".", "╮", ".", "╰", "'", "╯", "'", "╶", "-", "╴", "-",
	"≤", "<", "≥", ">", "×", "x", "–", "-", "−", "-", "’", "'",
	"µ", "u", "μ", "u", "²", "2", "³", "3", "°", "o", "ρ", "p", "τ", "t",
)
