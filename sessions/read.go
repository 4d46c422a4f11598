package sessions

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"

	"tacit/problems/open"
)

// longestLine bounds the memory that reading a foreign file can take.
const longestLine = 256 << 20

// opening is how a journal of any format begins.
var opening = regexp.MustCompile(`^\x{feff}?\s*\{\s*"type"\s*:\s*"` + string(headerRecord) + `"\s*,\s*"format"\s*:\s*(\d{1,9})`)

// Read returns the session in a journal. It changes nothing, opens no problem
// and runs no command.
func Read(path string) (History, error) {
	var r reader
	if err := r.readFile(path); err != nil {
		return History{}, err
	}
	return r.History, nil
}

// Replay shows a journal's events in the order in which they happened, with the
// questions that were skipped and the rankings that were undone. It shows none
// unless the whole journal is sound.
func Replay(path string, show func(Event) error) error {
	var events []Event
	r := reader{show: func(e []Event) { events = append(events, e...) }}
	if err := r.readFile(path); err != nil {
		return err
	}
	for _, e := range events {
		if err := show(e); err != nil {
			return err
		}
	}
	return nil
}

// mark is a place between two lines of a journal.
type mark struct {
	offset int64
	sum    uint32
}

// reader adds up a journal's records.
type reader struct {
	// withBlobs asks for the problem's files and the engine's state, which only going on needs.
	withBlobs bool
	show      func([]Event)

	state
	spec  *open.Spec
	files map[string][]byte
	// end follows the last sound line. If unended, that line lacks its line break.
	end     mark
	unended bool
	// answers holds, for each round, the offset of its ranking.
	answers []int64
}

func (r *reader) readFile(path string) error {
	file, err := openRegular(path, os.O_RDONLY)
	if err != nil {
		return readError(path, err)
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return r.read(path, file)
}

func (r *reader) read(path string, file io.Reader) error {
	r.Path, r.files = path, map[string][]byte{}
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(128) // A short file is no journal, and a failing one fails again below.
	match := opening.FindSubmatch(head)
	if match == nil {
		return fmt.Errorf("%s is not a tacit session; tacit sessions lists those that are saved", path)
	}
	if format, _ := strconv.Atoi(string(match[1])); format > Format {
		return fmt.Errorf("%s is in the newer session format %d, and this tacit reads up to format %d; install a newer tacit", path, format, Format)
	}

	lines := bufio.NewScanner(buffered)
	lines.Buffer(make([]byte, 64<<10), longestLine)
	lines.Split(wholeLines)
	number, torn, offset := 0, 0, int64(0)
	for lines.Scan() {
		number++
		raw := lines.Bytes()
		offset += int64(len(raw))
		line := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		if torn > 0 {
			return r.damage(torn, errCutShort)
		}
		sum, err := r.take(line)
		switch {
		case errors.Is(err, errCutShort):
			torn = number
		case err != nil:
			return r.damage(number, err)
		default:
			r.end, r.unended = mark{offset, sum}, raw[len(raw)-1] != '\n'
		}
	}
	switch err := lines.Err(); {
	case err != nil:
		return r.damage(number+1, err)
	case r.spec == nil:
		return fmt.Errorf("%s ends before its session had begun, so it holds no answers; start a new session", path)
	case torn > 0:
		message := fmt.Sprintf("Line %d, the last of %s, was only partly written and is dropped; every line before it is sound.", torn, path)
		r.notice(message)
		if r.show != nil {
			r.show([]Event{{Kind: Noticed, History: r.History, Message: message}})
		}
	}
	return nil
}

// wholeLines is bufio.ScanLines with the line breaks left on, to count bytes by.
func wholeLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexByte(data, '\n'); i >= 0 {
		return i + 1, data[:i+1], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// take adds one line and returns its checksum.
func (r *reader) take(line []byte) (uint32, error) {
	body, sum, err := verify(line, r.end.sum)
	if err != nil {
		return 0, err
	}
	rec, err := parseBody(body, r.withBlobs)
	if err != nil {
		return 0, err
	}
	if preface := rec.Type == headerRecord || rec.Type == fileRecord || rec.Type == problemRecord; preface != (r.spec == nil) {
		return 0, fmt.Errorf("this %q record is out of place", rec.Type)
	}
	if err := r.check(rec); err != nil {
		return 0, err
	}
	switch {
	case rec.Type == fileRecord:
		r.files[rec.Name] = append(r.files[rec.Name], rec.blob...)
	case rec.Type == problemRecord:
		r.spec = rec.Spec
		r.spec.Files = r.files
	case rec.Type == actionRecord && rec.Action.Kind == Rank:
		r.answers = append(r.answers[:len(r.Rounds)], r.end.offset)
	}
	r.apply(rec)
	if r.show != nil {
		r.show(r.events(rec))
	}
	return sum, nil
}

func (r *reader) damage(line int, cause error) error {
	remedy := "restore it from a backup"
	if r.spec != nil {
		remedy += fmt.Sprintf(", or copy its first %d lines to a new file and go on from that", line-1)
	}
	return fmt.Errorf("line %d of %s is damaged (%w), and the file is left as it is; %s", line, r.Path, cause, remedy)
}

func readError(path string, cause error) error {
	return fmt.Errorf("cannot read the session %s: %w; tacit sessions lists those that are saved", path, cause)
}

var errIrregular = errors.New("it is not an ordinary file")

// openRegular refuses folders, pipes and devices, which could block or swallow a session.
func openRegular(path string, flag int) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	file, err := os.OpenFile(path, flag, privateFile)
	return file, withoutPath(err)
}

// withoutPath returns the cause of a file error, for a sentence that names the file itself.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
