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

// grace is how long tacit has to tidy up before a further signal kills it. A
// closing terminal sends several at once.
const grace = 2 * time.Second

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() { time.AfterFunc(grace, stop) })
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
