// Setup starts one of the tested set-ups, prints the hall's address or its first
// admin's link, and runs until it is signalled or its standard input ends.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/herna-hall/herna/e2e/internal/setups"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: setup NAME [FLAG of herna serve...], where NAME is one of", setups.All)
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "setup:", err)
		os.Exit(1)
	}
}

func run(name string, flags []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	hall, err := setups.Start(ctx, name, flags...)
	if err != nil {
		return err
	}
	defer hall.Close()
	fmt.Println(cmp.Or(hall.AdminLink, hall.URL))
	<-ctx.Done()
	fmt.Fprint(os.Stderr, hall.Output())
	return nil
}
