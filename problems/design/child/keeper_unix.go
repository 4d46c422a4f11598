//go:build unix

package child

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// A process that is killed cannot tidy up, so each program runs under a keeper:
// this same executable, started under keeperName, that holds the other end of
// the lifeline.
const (
	keeperName = "tacit-keeper"
	lifelineFD = 3
	// grace is the time between SIGTERM and SIGKILL, in which srun or a
	// container's client can cancel its job.
	grace = 2 * time.Second
)

// The keeper takes over before main, so that any executable that imports this
// package, a test included, can serve as one.
func init() {
	if len(os.Args) > 1 && os.Args[0] == keeperName {
		syscall.Exit(keep(os.Args[1:]))
	}
}

func start(cmd *exec.Cmd) (io.Closer, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close() //nolint:errcheck
	cmd.Args = append([]string{keeperName, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = self
	cmd.ExtraFiles = []*os.File{theirs}
	// In a session of its own, the program can neither draw on the terminal nor read its keys.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		_ = ours.Close()
		return nil, err
	}
	return ours, nil
}

// keep runs the command until it ends or the lifeline closes, clears away what
// is left of it, and returns its exit status.
func keep(command []string) int {
	syscall.CloseOnExec(lifelineFD)
	dismissed := make(chan os.Signal, 1)
	signal.Notify(dismissed, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		dismissed <- syscall.SIGHUP
	}()

	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	adopt(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 126
	}
	_, _ = os.Stdin.Close(), os.Stdout.Close()
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended.
		close(ended)
	}()

	group := -cmd.Process.Pid
	select {
	case <-ended:
	case <-dismissed:
		select {
		case <-ended:
		case <-time.After(linger):
		}
	}
	// A signal fails only when there is no one left to receive it.
	_ = syscall.Kill(group, syscall.SIGTERM)
	for deadline := time.Now().Add(grace); syscall.Kill(group, 0) == nil && time.Now().Before(deadline); {
		select {
		case <-ended:
			reap()
		default:
		}
		time.Sleep(2 * time.Millisecond)
	}
	_ = syscall.Kill(group, syscall.SIGKILL)
	_ = cmd.Process.Kill()
	<-ended
	killOrphans()

	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return cmd.ProcessState.ExitCode()
}

// reap collects the adopted processes that have ended.
func reap() {
	for {
		if pid, _ := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); pid <= 0 {
			return
		}
	}
}
