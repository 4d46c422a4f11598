// Package child runs a program so that neither it nor anything that it starts
// outlives this process, even if this process is killed. What each operating
// system needs for that belongs here.
package child

import (
	"io"
	"os/exec"
	"time"
)

// linger is how long a program has to leave by itself once it is stopped.
const linger = 200 * time.Millisecond

// Child is a running program.
type Child struct {
	cmd *exec.Cmd
	// lifeline ends the program when it closes, as it does when this process dies.
	lifeline io.Closer
}

// Start starts cmd, whose Path must be resolved. The caller must call Stop.
func Start(cmd *exec.Cmd) (*Child, error) {
	lifeline, err := start(cmd)
	if err != nil {
		return nil, err
	}
	return &Child{cmd, lifeline}, nil
}

// Stop ends the program and its descendants, and returns as Cmd.Wait does.
func (c *Child) Stop() error {
	_ = c.lifeline.Close() // Nothing was written that could be lost.
	return c.cmd.Wait()
}
