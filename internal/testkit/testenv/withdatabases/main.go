// Withdatabases runs a command beside one MariaDB and one MySQL, which all the tests under it share.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: withdatabases COMMAND [ARGUMENT...]")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "withdatabases:", err)
		os.Exit(1)
	}
}

func run(command string, arguments []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	kinds := []scratch.DatabaseKind{scratch.MariaDB, scratch.MySQL}
	servers := make([]*scratch.DatabaseServer, len(kinds))
	var starting errgroup.Group
	for i, kind := range kinds {
		starting.Go(func() (err error) {
			servers[i], err = testenv.StartSharedDatabaseServer(ctx, kind)
			if errors.Is(err, scratch.ErrNoMySQL) {
				return nil // each test that needs it will say so
			}
			return err
		})
	}
	err := starting.Wait()

	cmd := exec.CommandContext(ctx, command, arguments...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = os.Stdin, os.Stdout, os.Stderr, os.Environ()
	for i, server := range servers {
		if server.Process != nil {
			defer server.Close()
			cmd.Env = append(cmd.Env, testenv.DatabaseEnv(kinds[i])+"="+server.Addr)
		}
	}
	if err != nil {
		return err
	}
	return cmd.Run()
}
