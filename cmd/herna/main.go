// Command herna runs an online hall for gomoku, renju and pente.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	_ "time/tzdata" // Windows and bare containers have no zone files

	"github.com/alecthomas/kong"
)

// command is one of herna's subcommands: a struct of flags that can be run.
type command struct {
	name, help string
	flags      any
}

var commands []command

// register adds a subcommand; each calls it from its own file.
func register(name, help string, flags any) {
	commands = append(commands, command{name, help, flags})
}

func main() {
	err := run(watchSignals(), os.Args[1:])
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "herna:", err)
	if _, usage := errors.AsType[*kong.ParseError](err); usage {
		os.Exit(2)
	}
	os.Exit(1)
}

func run(ctx context.Context, args []string) error {
	parser, err := newParser(ctx)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	chosen, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w; see herna --help", err)
	}
	return chosen.Run()
}

func newParser(ctx context.Context) (*kong.Kong, error) {
	options := []kong.Option{
		kong.Name("herna"),
		kong.Description("An online hall for gomoku, renju and pente. Start with: herna serve"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.BindToProvider(func() context.Context {
			stopsItself.Store(true)
			return ctx
		}),
	}
	slices.SortFunc(commands, func(a, b command) int { return cmp.Compare(a.name, b.name) })
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags))
	}
	return kong.New(&struct{}{}, options...)
}
