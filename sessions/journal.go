package sessions

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// A journal holds a person's files and preferences, so only they may read it.
const (
	privateFile   = 0o600
	privateFolder = 0o700
)

// answerRoom is ample for an answer and its summary.
const answerRoom = 4 << 10

// errTaken marks a name that another session has.
var errTaken = errors.New("choose another name with --session")

// journal is a session's file, locked for writing.
type journal struct {
	path string
	file *os.File
	lock *flock.Flock
	end  mark
	// durable says whether sync waits for the disk.
	durable bool
	buffer  []byte
}

// createJournal starts a journal where there is no file, or an empty one.
func createJournal(path string) (*journal, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		return nil, existsError(path)
	}
	j, err := openJournal(path, os.O_CREATE)
	if err != nil {
		return nil, err
	}
	// Only under the lock is it certain that nobody else has begun to write.
	if info, err := j.file.Stat(); err != nil || info.Size() > 0 {
		_ = j.close()
		return nil, cmp.Or(err, existsError(path))
	}
	// Neither is possible on every file system, and the session works without them.
	_ = j.file.Chmod(privateFile)
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return j, nil
}

func existsError(path string) error {
	return fmt.Errorf("%s already exists and is left as it is; go on with it by tacit resume, or %w", path, errTaken)
}

func openJournal(path string, flag int) (*journal, error) {
	file, err := openRegular(path, os.O_RDWR|flag)
	switch {
	case err != nil && flag&os.O_CREATE != 0:
		return nil, createError(path, err)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, errIrregular):
		return nil, readError(path, err)
	case err != nil:
		return nil, fmt.Errorf("cannot write the session %s: %w; go on with a copy in a folder of your own", path, err)
	}
	j := &journal{path: path, file: file, durable: true}
	j.lock = flock.New(lockPath(path), flock.SetFlag(os.O_RDWR|os.O_CREATE))
	switch locked, err := j.lock.TryLock(); {
	case err != nil:
		_ = file.Close()
		return nil, fmt.Errorf("cannot lock the session %s: %w; keep it on a local disk", path, withoutPath(err))
	case !locked:
		_ = file.Close()
		return nil, busyError(path)
	}
	return j, nil
}

func createError(path string, cause error) error {
	return fmt.Errorf("cannot save the session in %s: %w; name a file in a writable folder with --session", path, withoutPath(cause))
}

// busyError is the path of a journal that another process is writing.
type busyError string

func (e busyError) Error() string {
	return fmt.Sprintf("the session %s is in use by another tacit; leave that one first", string(e))
}

func (busyError) Unwrap() error { return errTaken }

// lockPath is the journal itself, except on Windows, where a locked file cannot even be read.
func lockPath(path string) string {
	if runtime.GOOS == "windows" {
		return path + ".lock"
	}
	return path
}

// write adds records at the end, all of them or none.
func (j *journal) write(records ...record) (err error) {
	j.buffer = j.buffer[:0]
	sum := j.end.sum
	for _, r := range records {
		if j.buffer, sum, err = appendLine(j.buffer, r, sum); err != nil {
			return err
		}
	}
	if _, err := j.file.WriteAt(j.buffer, j.end.offset); err != nil {
		return j.failure(err)
	}
	j.end = mark{j.end.offset + int64(len(j.buffer)), sum}
	return nil
}

// save writes records and waits until they are on the disk.
func (j *journal) save(records ...record) error {
	if err := j.write(records...); err != nil || !j.durable {
		return err
	}
	if err := j.file.Sync(); err != nil {
		return j.failure(err)
	}
	return nil
}

// checkRoom tries the disk, so that nobody ranks in vain. It writes spaces,
// which a reader passes over should the process die before taking them back.
func (j *journal) checkRoom() error {
	_, err := j.file.WriteAt(bytes.Repeat([]byte(" "), answerRoom), j.end.offset)
	if err = cmp.Or(err, j.file.Truncate(j.end.offset)); err != nil {
		return j.failure(err)
	}
	return j.checkNamed()
}

// checkNamed notices a journal that was deleted or replaced, where writes still succeed.
func (j *journal) checkNamed() error {
	held, _ := j.file.Stat()
	if named, err := os.Stat(j.path); err != nil || !os.SameFile(held, named) {
		return fmt.Errorf("the session %s was moved or deleted while in use; resume it where it is now", j.path)
	}
	return nil
}

// goOnFrom drops whatever follows the last sound line that r read.
func (j *journal) goOnFrom(r *reader) error {
	j.end = r.end
	if err := j.file.Truncate(j.end.offset); err != nil {
		return j.failure(err)
	}
	if r.unended {
		if _, err := j.file.WriteAt([]byte("\n"), j.end.offset); err != nil {
			return j.failure(err)
		}
		j.end.offset++
	}
	return nil
}

// failure takes back a partial write and explains it.
func (j *journal) failure(cause error) error {
	_ = j.file.Truncate(j.end.offset) // If this fails too, the next reader drops the torn line.
	return fmt.Errorf("cannot write the session %s: %w; what was saved before is safe, so make room on the disk and try again", j.path, withoutPath(cause))
}

func (j *journal) close() error {
	err := cmp.Or(j.file.Close(), j.lock.Close())
	if j.lock.Path() != j.path {
		_ = os.Remove(j.lock.Path()) // It stays if another process has taken it.
	}
	return err
}

// discard removes a journal that could not be started.
func (j *journal) discard() {
	_, _ = j.close(), os.Remove(j.path)
}
