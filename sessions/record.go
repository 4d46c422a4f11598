package sessions

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"tacit/engine"
	"tacit/problems"
	"tacit/problems/open"
)

// Format is the version of the journal that is written, and the newest that can be read.
const Format = 1

type recordType string

// A journal begins with a header, the problem's files and the problem.
const (
	headerRecord   recordType = "tacit-session"
	fileRecord     recordType = "file"
	problemRecord  recordType = "problem"
	questionRecord recordType = "question"
	actionRecord   recordType = "action"
	verdictRecord  recordType = "verdict"
	// An exhausted record says that nothing more could be asked.
	exhaustedRecord recordType = "exhausted"
	resultRecord    recordType = "result"
	branchRecord    recordType = "branch"
	// A summary ends each write, so that a list need read only a journal's last line.
	summaryRecord recordType = "summary"
)

// record is one line of a journal. Its Type says which other fields it has.
type record struct {
	Type     recordType       `json:"type"`
	Format   int              `json:"format,omitempty"`
	Time     time.Time        `json:"time,omitzero"`
	Name     string           `json:"name,omitempty"`
	Message  string           `json:"message,omitempty"`
	Info     *problems.Info   `json:"info,omitempty"`
	Config   *engine.Config   `json:"config,omitempty"`
	Spec     *open.Spec       `json:"spec,omitempty"`
	Question *engine.Question `json:"question,omitempty"`
	Action   *Action          `json:"action,omitempty"`
	Verdict  *engine.Verdict  `json:"verdict,omitempty"`
	Spent    *problems.Tally  `json:"spent,omitempty"`
	Option   *engine.Option   `json:"option,omitempty"`
	Result   *engine.Result   `json:"result,omitempty"`
	Summary  *Summary         `json:"summary,omitempty"`

	// blob is a piece of a file, or the engine's snapshot. It is most of a
	// journal's bytes, so it ends the line, where it can bypass the JSON parser.
	blob []byte
}

// Every line ends `,"crc":"01234567"}`, after `,"blob":"BASE64"` if it has one.
const (
	blobKey = `,"blob":"`
	sumKey  = `,"crc":"`
	sumSize = len(sumKey) + len(`01234567"}`)
)

// appendLine adds r to buffer as a line. Its checksum goes on from that of the
// line before, so a missing or doubled line is noticed too.
func appendLine(buffer []byte, r record, before uint32) ([]byte, uint32, error) {
	fields, err := json.Marshal(r)
	if err != nil {
		return nil, 0, fmt.Errorf("the %s cannot be saved: %w", r.Type, err)
	}
	start := len(buffer)
	buffer = append(buffer, fields[:len(fields)-1]...)
	if len(r.blob) > 0 {
		buffer = append(base64.StdEncoding.AppendEncode(append(buffer, blobKey...), r.blob), '"')
	}
	sum := crc32.Update(before, crc32.IEEETable, buffer[start:])
	return append(appendSum(buffer, sum), '\n'), sum, nil
}

func appendSum(buffer []byte, sum uint32) []byte {
	return fmt.Appendf(buffer, `%s%08x"}`, sumKey, sum)
}

var errCutShort = errors.New("it is cut short")

// cutSum returns a line without its checksum, or errCutShort if it has none.
func cutSum(line []byte) ([]byte, error) {
	end := len(line) - sumSize
	if end <= 0 || !bytes.HasPrefix(line[end:], []byte(sumKey)) || !bytes.HasSuffix(line, []byte(`"}`)) {
		return nil, errCutShort
	}
	return line[:end], nil
}

// verify returns a line without its checksum, if that follows from the one before.
func verify(line []byte, before uint32) (body []byte, sum uint32, err error) {
	if body, err = cutSum(line); err != nil {
		return nil, 0, err
	}
	sum = crc32.Update(before, crc32.IEEETable, body)
	if !bytes.Equal(line[len(body):], appendSum(nil, sum)) {
		return nil, 0, errors.New("it has been changed, or a line before it is missing")
	}
	return body, sum, nil
}

// parseBody reads a line without its checksum, and its blob only if asked to.
func parseBody(body []byte, withBlob bool) (r record, err error) {
	if quoted, ok := bytes.CutSuffix(body, []byte(`"`)); ok {
		start := bytes.LastIndexByte(quoted, '"') + 1
		if fields, ok := bytes.CutSuffix(quoted[:start], []byte(blobKey)); ok {
			body = fields
			if withBlob {
				if r.blob, err = base64.StdEncoding.AppendDecode(nil, quoted[start:]); err != nil {
					return r, err
				}
			}
		}
	}
	err = json.Unmarshal(append(bytes.Clone(body), '}'), &r)
	return r, err
}
