package sessions

import (
	"context"
	"errors"

	"tacit/problems"
)

// allow says why this session cannot take a.
func (s *Session) allow(a Action) error {
	if !s.undoable && (a.Kind == Undo || a.Kind == Edit) {
		return errors.New("this session keeps no earlier state, so it cannot undo or edit")
	}
	return s.checkAction(a)
}

// take does to the engine what must succeed before a is saved, and returns its
// record. A ranking is the other way round: it is saved first, and learned from after.
func (s *Session) take(ctx context.Context, a Action) (r record, err error) {
	r = record{Type: actionRecord, Action: &a}
	switch a.Kind {
	case Undo:
		r.Spent = new(s.engine.Spent())
		err = s.rewind(ctx, s.undone(*r.Spent))
		r.Verdict = new(s.engine.Verdict())
	case Overrule:
		err = s.tell(ctx, a)
		r.Verdict = new(s.engine.Verdict())
	case Edit, Offer:
		err = s.tell(ctx, a)
	case UndoEdit:
		err = s.tell(ctx, s.lastEditUndone())
	case Keep:
		switch a.Choice {
		case Recommended:
			r.Option = &s.Result.Best
		case Favourite:
			r.Option = s.Result.Favourite
		case Own:
			own, err := s.engine.Offer(ctx, a.X)
			r.Option = &own
			return r, err
		}
	}
	return r, err
}

// tell gives the engine one of the actions that change it.
func (s *Session) tell(ctx context.Context, a Action) (err error) {
	switch a.Kind {
	case Rank:
		_, err = s.engine.Tell(ctx, a.Ranking)
	case Undo:
		s.engine.SetSpent(a.spent)
	case Overrule:
		_, err = s.engine.Overrule(a.Objective, a.Stance)
	case Offer:
		_, err = s.engine.Offer(ctx, a.X)
	case Edit:
		editable, ok := s.problem.(problems.Editable)
		if !ok {
			return errors.New("only a menu has dishes to pin or ban")
		}
		if err = editable.SetEdits(a.Edits); err == nil {
			err = s.engine.Refresh(ctx)
		}
		if err == nil && a.X != nil {
			_, err = s.engine.Offer(ctx, a.X)
		}
	}
	return err
}

// rewind puts the engine and the problem at a position. Resuming, undoing and
// recovering from a refused action are all this.
func (s *Session) rewind(ctx context.Context, to position) error {
	if to.snapshot == nil {
		return nil
	}
	if editable, ok := s.problem.(problems.Editable); ok {
		if err := editable.SetEdits(to.edits); err != nil {
			return err
		}
	}
	if err := s.engine.Restore(to.snapshot); err != nil {
		return err
	}
	for _, a := range to.since {
		if err := s.tell(ctx, a); err != nil {
			return err
		}
	}
	return nil
}
