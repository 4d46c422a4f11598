package cli

import (
	"fmt"
	"time"

	"tacit/sessions/report"
	"tacit/tui/plot"
)

// progressBar shows a long job on standard error: in place on a terminal, and
// otherwise as a line now and then.
type progressBar struct {
	*app
	inPlace bool
	next    time.Duration
}

func (a *app) newProgressBar() progressBar {
	return progressBar{app: a, inPlace: !a.plain && isTerminal(a.err)}
}

// due reports whether it is time to draw again.
func (b *progressBar) due(elapsed time.Duration) bool {
	if elapsed < b.next {
		return false
	}
	if b.next = elapsed + 30*time.Second; b.inPlace {
		b.next = elapsed + 100*time.Millisecond
	}
	return true
}

// draw shows the share that is done and, if it is above 0, the time left.
func (b *progressBar) draw(share float64, left time.Duration, text string) {
	if left > 0 {
		text += ", " + report.Remaining(left.Seconds())
	}
	if b.inPlace {
		fmt.Fprintf(b.err, "\r%s %s\x1b[K", plot.Bar(share, 20, b.ascii), text)
	} else {
		b.note("%s", text)
	}
}

func (b *progressBar) clear() {
	if b.inPlace {
		fmt.Fprint(b.err, "\r\x1b[K")
	}
}
