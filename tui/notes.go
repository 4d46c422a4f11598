package tui

import (
	"slices"

	"tacit/problems"
	"tacit/sessions/report"
	"tacit/tui/look"
)

// notes tells how a problem's files were read, and credits its data.
type notes struct {
	app    *look.App
	info   problems.Info
	scroll look.Scroll
}

func (n *notes) Keys() []look.Key {
	return append([]look.Key{{Keys: []string{"enter", "esc"}, Does: "go on", Do: n.app.Pop}, look.Bind("q", "quit", "", n.app.Quit)}, n.scroll.Keys()...)
}

func (n *notes) View(w look.Window) look.Page {
	width := min(w.Width, readable)
	var lines []string
	if len(n.info.Notes) > 0 {
		lines = []string{"", look.Heading("How it was read", width)}
	}
	for _, note := range n.info.Notes {
		lines = append(lines, look.Beside([]string{look.Dot}, 2, paragraph(width-2, report.Sentence(note)))...)
	}
	if n.info.Credit != "" {
		lines = slices.Concat(lines, []string{"", look.Heading("The data", width)}, paragraph(width, report.Safe(n.info.Credit)))
	}
	return look.Page{Title: report.Safe(n.info.Title), Body: n.scroll.Clip(lines, w.Height)}
}
