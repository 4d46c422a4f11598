package sessions

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"tacit/engine"
	"tacit/problems"
	"tacit/problems/open"
)

// pieceSize is the most of a problem's file in one line, so that a large table
// is saved and read without a second copy in memory.
const pieceSize = 192 << 10

// Session is a search that can be run, and the journal that it is saved in.
// Its field History is not to be read while Run goes on: the events carry
// copies. Close it afterwards.
type Session struct {
	state
	problem problems.Problem
	engine  *engine.Engine
	// journal is nil for a session that is not saved.
	journal *journal
	// undoable says that snapshots are taken.
	undoable bool
	// owner says that the session opened the problem, and so closes it.
	owner bool
}

// Create starts a session, saved at path or, if that is empty, in Folder. It
// never replaces a file that holds anything.
func Create(path string, spec open.Spec, cfg engine.Config) (*Session, error) {
	p, err := spec.Open(cfg.Workers)
	if err != nil {
		return nil, err
	}
	s, err := saved(path, spec, p, cfg, true)
	if err != nil {
		_ = closeProblem(p)
		return nil, err
	}
	s.owner = true
	return s, nil
}

// Record is Create for studies: p is spec already opened, and stays open, and
// writes do not wait for the disk.
func Record(path string, spec open.Spec, p problems.Problem, cfg engine.Config) (*Session, error) {
	return saved(path, spec, p, cfg, false)
}

// Unsaved starts a session with no journal on a problem that stays open. Unless
// undoable, it takes no snapshots either, and refuses Undo and edits.
func Unsaved(p problems.Problem, cfg engine.Config, undoable bool) (*Session, error) {
	e, err := engine.New(p, cfg)
	if err != nil {
		return nil, err
	}
	s := &Session{problem: p, engine: e, undoable: undoable}
	s.apply(record{Type: headerRecord, Time: time.Now(), Info: p.Info(), Config: new(e.Config()), Verdict: new(e.Verdict())})
	// Golden mode knows the answers, so it asks nothing.
	s.finishing = cfg.Oracle != nil
	return s, nil
}

func saved(path string, spec open.Spec, p problems.Problem, cfg engine.Config, durable bool) (*Session, error) {
	s, err := Unsaved(p, cfg, true)
	if err != nil {
		return nil, err
	}
	if s.journal, err = createAt(path, spec.Name); err != nil {
		return nil, err
	}
	s.Path, s.journal.durable = s.journal.path, durable
	if err := s.writePreface(spec); err != nil {
		s.journal.discard()
		return nil, err
	}
	trust(s.Info.Command, spec.Dir)
	return s, nil
}

func (s *Session) writePreface(spec open.Spec) error {
	records := []record{{Type: headerRecord, Format: Format, Time: s.Created, Info: &s.Info, Config: &s.Config, Verdict: &s.Start}}
	for _, name := range slices.Sorted(maps.Keys(spec.Files)) {
		data := spec.Files[name]
		// Even an empty file has one piece.
		for at := 0; at == 0 || at < len(data); at += pieceSize {
			records = append(records, record{Type: fileRecord, Name: name, blob: data[at:min(at+pieceSize, len(data))]})
		}
	}
	for _, r := range records {
		if err := s.journal.write(r); err != nil {
			return err
		}
	}
	spec.Files = nil
	return s.journal.save(record{Type: problemRecord, Spec: &spec}, s.summaryLine())
}

// Options are what Resume needs that is not in a journal.
type Options struct {
	Workers int
	// Trust says that the person agrees to run the session's command.
	Trust bool
}

// Resume opens a saved session to go on with it. If that would run a command
// that is new to this user, the error is an *UntrustedError.
func Resume(path string, opts Options) (*Session, error) {
	j, err := openJournal(path, 0)
	if err != nil {
		return nil, err
	}
	s := &Session{journal: j, undoable: true, owner: true}
	if err := s.resume(opts); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) resume(opts Options) (err error) {
	r := reader{withBlobs: true}
	if err := r.read(s.journal.path, s.journal.file); err != nil {
		return err
	}
	s.state = r.state
	s.Config.Workers = opts.Workers
	if s.problem, err = r.spec.Open(opts.Workers); err != nil {
		return s.cannotResume(err)
	}
	// The command is the one that the problem would run, whatever the header says.
	info := s.problem.Info()
	if !opts.Trust && !isTrusted(info.Command, r.spec.Dir) {
		return &UntrustedError{info.Command, r.spec.Dir}
	}
	if err := s.checkProblem(info); err != nil {
		return s.cannotResume(err)
	}
	s.Info = *info
	if s.engine, err = engine.New(s.problem, s.Config); err != nil {
		return s.cannotResume(err)
	}
	trust(info.Command, r.spec.Dir)
	return s.journal.goOnFrom(&r)
}

// cannotResume does not wrap its cause, which is no mistake of this command line's.
func (s *Session) cannotResume(cause error) error {
	return fmt.Errorf("cannot go on with %s (%s); tacit replay and tacit export still read it", s.Path, cause.Error())
}

// Problem returns what the session searches, for a screen that edits solutions.
func (s *Session) Problem() problems.Problem { return s.problem }

// Handle is the shortest way to name the session on the command line.
func (h History) Handle() string {
	if filepath.Dir(h.Path) == Folder() {
		return h.Name()
	}
	return h.Path
}

// Close releases the journal and stops any simulator. Call it once Run has returned.
func (s *Session) Close() error {
	var saving, stopping error
	if s.journal != nil {
		saving = s.journal.close()
	}
	if s.owner {
		stopping = closeProblem(s.problem)
	}
	return cmp.Or(saving, stopping)
}

func closeProblem(p problems.Problem) error {
	if closer, ok := p.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
