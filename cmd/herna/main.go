// Command herna runs an online hall for gomoku, renju, pente, Reversi and Go.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	_ "time/tzdata" // Windows and bare containers have no zone files

	"github.com/alecthomas/kong"
)

// commands is the list of subcommands. Each is a struct of flags that can be run.
type commands struct {
	Admin      adminCommand   `cmd:"" help:"Make the first admin, ban, mute, annul a game or reset a password."`
	Analyse    analyseCommand `cmd:"" help:"Ask the computer for its best move in any game."`
	Backup     backupCommand  `cmd:"" help:"Copy the database to a file, while games go on."`
	Bench      benchCommand   `cmd:"" help:"Measure a hall under load."`
	BenchFloor floorCommand   `cmd:"" help:"Serve the bare relay that bench --floor starts."`
	Bot        botCommand     `cmd:"" help:"Let a Gomocup, GTP or NBoard program take challenges in a hall."`
	Convert    convertCommand `cmd:"" help:"Convert game records between formats."`
	Doctor     doctorCommand  `cmd:"" help:"Check a configuration, as the referee and a browser would."`
	Engine     engineCommand  `cmd:"" help:"Play by the Gomocup, NBoard or Go Text Protocol on standard input and output."`
	Import     importCommand  `cmd:"" help:"Load members from a CSV file, or games for the opening explorer."`
	Judge      judgeCommand   `cmd:"" help:"Rule on a position or a game."`
	Migrate    migrateCommand `cmd:"" help:"Bring the database's schema up to date."`
	Move       moveCommand    `cmd:"" help:"Move a stopped hall to another database, and close the old one."`
	Play       playCommand    `cmd:"" help:"Play a game in the terminal."`
	Referee    refereeCommand `cmd:"" help:"Run the referees alone, or stand by for another's."`
	Restore    restoreCommand `cmd:"" help:"Load a backup into an empty database of either kind."`
	Serve      serveCommand   `cmd:"" help:"Run the whole hall."`
	Version    versionCommand `cmd:"" help:"Tell which build this is."`
	Web        webCommand     `cmd:"" help:"Run the site alone."`
}

func main() {
	args := os.Args[1:]
	// Piskvork runs programs named pbrain-*, and passes them no arguments.
	if len(args) == 0 && strings.HasPrefix(strings.ToLower(filepath.Base(os.Args[0])), "pbrain-") {
		args = []string{"engine"}
	}
	err := run(watchSignals(), args)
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
	return kong.New(&commands{},
		kong.Name("herna"),
		kong.Description("An online hall for gomoku, renju, pente, Reversi and Go. Start with: herna serve"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.BindToProvider(func() context.Context {
			stopsItself.Store(true)
			return ctx
		}),
	)
}
