package tui

import (
	"slices"

	"tacit/sessions"
	"tacit/sessions/report"
	"tacit/tui/look"
)

// result is the outcome with a person at the keys, who keeps a candidate or goes on ranking.
type result struct {
	*outcome
	live *live
}

func newResult(l *live) *result {
	r := &result{live: l}
	r.refresh()
	return r
}

// refresh takes in what the person has kept.
func (r *result) refresh() {
	r.outcome = newOutcome(r.live.history)
	r.pointer = true
}

func (r *result) Keys() []look.Key {
	l, n := r.live, len(r.candidates)
	var keys []look.Key
	if n > 1 {
		keys = append(keys, look.Key{Keys: []string{"left", "right"}, Label: look.Left + look.Right, Does: "choose",
			Help: "choose between the recommendation and your own favourite",
			Pick: func(i int) { r.focus = (r.focus + n + 2*i - 1) % n }})
	}
	keys = append(keys, look.Bind("enter", "keep it", "keep the chosen one: it is the one that is exported", r.keep))
	keys = slices.Concat(keys, r.outcome.Keys(), []look.Key{
		l.move("n", "more rounds", "go on ranking", sessions.More),
		look.Bind("p", "plot", "see them in parallel coordinates, among other good "+plural(r.history.Info), func() { l.app.Push(&overlay{l.app, r.plot()}) }),
	}, l.editKeys(r.candidates[r.focus].Option))
	return append(keys, l.learnedKey().Quietly(), l.undoKey().Quietly())
}

func (r *result) keep() {
	c := r.candidates[r.focus]
	action := sessions.Action{Kind: sessions.Keep, Choice: c.choice}
	if c.choice == sessions.Own {
		action.X = c.X
	}
	r.live.do(action, func() { r.live.app.Say("Kept and saved. Press q to leave.") })
}

func (r *result) View(w look.Window) look.Page {
	h := r.live.history
	if h.Kept != r.history.Kept && h.Result == r.of {
		r.refresh()
	}
	var closing []string
	if h.Path != "" {
		closing = []string{look.Faint("Saved. To print or share: ") + exportCommand(h)}
		if w.Height > 30 {
			closing = append(closing, look.Faint("The session is in "+report.Safe(h.Path)))
		}
	}
	return look.Page{Status: "Result", Body: r.body(w, closing...),
		About: "The recommendation is the best " + report.Safe(h.Info.Noun) + " that the search found for what your rankings showed. " +
			"You have not ranked it, so it stands beside your own last favourite, and you may keep either. " +
			"The session is saved in " + report.Safe(h.Path) + "."}
}
