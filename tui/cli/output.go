package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// output is a file that a command writes, named by -o. One that exists is
// replaced only with --force, and only once the new one is whole.
type output struct {
	path  string
	force bool
}

// addFlags gives cmd the flags -o and --force. The help says what is written.
func (o *output) addFlags(cmd *cobra.Command, help string) {
	cmd.Flags().StringVarP(&o.path, "output", "o", "", help)
	cmd.Flags().BoolVar(&o.force, "force", false, "replace the output file if it exists")
}

// check reports what would stop write, so that a long job can fail before it starts.
func (o output) check() error {
	draft, err := o.draft()
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// write fills the file.
func (o output) write(fill func(io.Writer) error) error {
	draft, err := o.draft()
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone if all went well
	buffer := bufio.NewWriter(draft)
	if err = fill(buffer); err == nil {
		err = buffer.Flush()
	}
	if closing := draft.Close(); err == nil {
		err = closing
	}
	if err != nil {
		return o.failure(err)
	}
	// Filling may have taken long enough for the name to be taken.
	if err := o.vacant(); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), o.path); err != nil {
		return o.failure(err)
	}
	return nil
}

// draft makes the file that takes the output's place when it is whole.
func (o output) draft() (*os.File, error) {
	if err := o.vacant(); err != nil {
		return nil, err
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(o.path); err == nil {
		mode = old.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(o.path), fmt.Sprintf(".tacit-%d.tmp", os.Getpid()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, o.failure(err)
	}
	return draft, nil
}

func (o output) vacant() error {
	old, err := os.Lstat(o.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return o.failure(err)
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s exists and is not an ordinary file; choose another name", o.path)
	case !o.force:
		return fmt.Errorf("%s already exists; choose another name, or add --force to replace it", o.path)
	}
	return nil
}

func (o output) failure(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w; choose a folder that exists, has room and can be written", o.path, cause.Err)
	}
	return fmt.Errorf("cannot write %s: %w", o.path, err)
}
