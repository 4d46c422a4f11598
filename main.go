// Tacit finds out what a person cares about from how they rank a few options,
// and searches for that. This file holds only signals and the exit status.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"tacit/tui/cli"
)

const (
	// grace is how long tacit has to tidy up before a further signal kills it. A
	// closing terminal sends several at once.
	grace = 2 * time.Second
	// patience ends work that is too deep in a calculation to see the signal.
	// Journals and studies are safe against that at any moment.
	patience = 15 * time.Second
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		time.AfterFunc(grace, stop)
		time.AfterFunc(patience, func() { os.Exit(1) })
	})
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
