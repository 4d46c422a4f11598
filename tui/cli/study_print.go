package cli

import (
	"fmt"
	"strings"
	"time"

	"tacit/problems"
	"tacit/sessions/report"
	"tacit/sessions/study"
	"tacit/tui/look"
	"tacit/tui/plot"
)

const proseWidth = 79

// studyBar shows a study's progress on standard error: in place on a terminal,
// and otherwise as a line now and then.
type studyBar struct {
	*app
	inPlace bool
	last    study.Progress
	next    time.Duration
}

func (a *app) newStudyBar() *studyBar {
	return &studyBar{app: a, inPlace: !a.plain && isTerminal(a.err)}
}

func (b *studyBar) show(p study.Progress) {
	if b.last = p; p.Elapsed < b.next || p.Done == p.Total {
		return
	}
	text := fmt.Sprintf("%s of %s", report.Count(p.Done), report.Plural(p.Total, "run"))
	if p.Left > 0 {
		text += ", about " + roughly(p.Left) + " left"
	}
	if !b.inPlace {
		b.next = p.Elapsed + 30*time.Second
		b.note("%s", text)
		return
	}
	b.next = p.Elapsed + 100*time.Millisecond
	fmt.Fprintf(b.err, "\r%s %s\x1b[K", plot.Bar(float64(p.Done)/float64(p.Total), 20, b.ascii), text)
}

func (b *studyBar) clear() {
	if b.inPlace {
		fmt.Fprint(b.err, "\r\x1b[K")
	}
}

func roughly(d time.Duration) string {
	switch {
	case d < 100*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.1f h", d.Hours())
}

// studyDocument is what tacit study writes with --json.
type studyDocument struct {
	Runs    int      `json:"runs"`
	LeftOut []string `json:"left_out,omitempty"`
	Report  string   `json:"report,omitempty"`
}

func (a *app) printCount(plan *study.Plan, runs int, state string) error {
	if a.json {
		return a.printJSON(studyDocument{Runs: runs, LeftOut: plan.LeftOut})
	}
	return a.printStudyLines(append(leftOutLines(plan.LeftOut), report.Plural(runs, "run")+" "+state+"."))
}

func (a *app) printStudy(s *study.Summary, page string) error {
	if a.json {
		return a.printJSON(studyDocument{len(s.Runs), s.LeftOut, page})
	}
	lines := look.Wrap(report.Safe(s.Title), proseWidth)
	lines = append(lines, report.Plural(len(s.Runs), "simulated run")+". Figures are means ± the reach of a 95% interval.")
	for _, section := range s.Sections {
		lines = append(lines, "", fmt.Sprintf("== %s (%s) ==", report.Safe(section.Name), report.Plural(section.Seeds, "seed")))
		if section.About != "" {
			lines = append(lines, look.Wrap(report.Safe(section.About), proseWidth)...)
		}
		if len(section.Tables) > study.MostTables {
			lines = append(lines, sheetLines(section.Overview()...)...)
			continue
		}
		for _, table := range section.Tables {
			lines = append(lines, sheetLines(section.Means(table.Title(), table.Rows), section.Tests(table))...)
		}
	}
	if isTerminal(a.out) {
		// Times would make the output of two identical studies differ in a file.
		lines = append(lines, sheetLines(s.Waits())...)
	}
	lines = append(append(lines, ""), leftOutLines(s.LeftOut)...)
	return a.printStudyLines(append(lines, "The report is "+report.Safe(page)+", with the CSV files beside it."))
}

func (a *app) printStudyLines(lines []string) error {
	text := strings.Join(lines, "\n")
	if a.ascii {
		text = strings.ReplaceAll(text, " ± ", "+/-")
	}
	_, err := fmt.Fprintln(a.out, text)
	return err
}

func leftOutLines(leftOut []string) (lines []string) {
	for _, part := range leftOut {
		lines = append(lines, look.Wrap(report.Safe(part), proseWidth)...)
	}
	return lines
}

func sheetLines(sheets ...study.Sheet) (lines []string) {
	const unbounded = 1 << 16
	for _, sheet := range sheets {
		if len(sheet.Rows) == 0 {
			continue
		}
		for _, row := range sheet.Rows {
			row[0] = report.Safe(row[0])
		}
		lines = append(lines, "", report.Safe(sheet.Title))
		for _, line := range look.Grid(sheet.Rows, unbounded, problems.All(len(sheet.Rows[0]))[1:]...) {
			lines = append(lines, strings.TrimRight("  "+line, " "))
		}
	}
	return lines
}
