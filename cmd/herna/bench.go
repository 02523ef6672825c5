package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/herna-hall/herna/internal/cli/bench"
	"github.com/herna-hall/herna/internal/platform/collector"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
)

type benchCommand struct {
	Games      int            `default:"100" help:"Games at once, with two connections each (${default})."`
	MoveEvery  time.Duration  `default:"2s" help:"Time between the moves of one game (${default})."`
	Duration   *time.Duration `help:"How long to measure (1m); with --find-limit, at each rate (20s)."`
	WarmUp     time.Duration  `default:"2s" help:"Play before that, not measured (${default})."`
	Spectators int            `help:"People who watch the first game."`
	Browsing   int            `help:"People who sit in the lobby and keep its lists up to date."`
	Rated      bool           `help:"Sign up accounts and play rated games. By default guests play friendly ones."`
	NoLobby    bool           `help:"Keep everybody out of the XMPP room, to show what its news costs."`
	Transport  string         `default:"websocket" enum:"websocket,bosh" help:"One of ${enum}."`
	FindLimit  bool           `help:"Search for the highest rate with p99 under 100 ms, starting from --move-every."`
	Floor      bool           `help:"First measure a bot that only commits and relays moves, on the same servers."`
	Restart    bool           `help:"At the end, kill the hall, start it again and time the players' return."`
	Tournament int            `placeholder:"PLAYERS" help:"Instead, play a Swiss tournament of so many players through the hall."`
	Rounds     int            `default:"7" help:"Rounds of that tournament (${default})."`
	JSON       bool           `help:"Print one JSON object for each XMPP server."`

	Hall     string   `placeholder:"URL" group:"What to measure" help:"A running hall. By default one is started, and removed afterwards."`
	XMPP     []string `default:"builtin" enum:"builtin,prosody,ejabberd" group:"What to measure" help:"XMPP servers to start, one after another: any of ${enum}."`
	Database string   `default:"sqlite" enum:"sqlite,mariadb,mysql" group:"What to measure" help:"Database to start: one of ${enum}."`
	DB       string   `name:"db" placeholder:"DSN" group:"What to measure" help:"A scratch database on a running MySQL server, instead."`
	Flags    []string `arg:"" optional:"" name:"serve-flags" help:"After --, flags for the hall, such as those for a running XMPP server."`
}

// maxBenchConnections is about what one address can open to one port.
const maxBenchConnections = 60_000

func (c *benchCommand) Validate() error {
	switch {
	case c.Games < 1 || min(c.Spectators, c.Browsing) < 0 || max(c.Games, c.Spectators, c.Browsing) > maxBenchConnections ||
		2*c.Games+c.Spectators+c.Browsing > maxBenchConnections:
		return errors.New("--games must be at least 1, and with --spectators and --browsing make at most 60,000 connections")
	case c.MoveEvery < time.Millisecond || c.duration() <= 0 || c.WarmUp < 0:
		return errors.New("--move-every must be at least 1ms, --duration above 0 and --warm-up not negative")
	case c.Hall != "" && !strings.HasPrefix(c.Hall, "http://") && !strings.HasPrefix(c.Hall, "https://"):
		return errors.New("--hall must begin with http:// or https://")
	case c.Hall != "" && (c.Floor || c.Restart || c.DB != "" || c.Database != bench.SQLite || len(c.Flags) > 0 ||
		!slices.Equal(c.XMPP, []string{bench.Builtin})):
		return errors.New("--hall takes a hall as it is: leave out --floor, --restart, --xmpp, --database, --db and the hall's flags")
	}
	return nil
}

func (c *benchCommand) Run(ctx context.Context) error {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	if c.Tournament != 0 {
		return c.runTournament(ctx, setup)
	}
	go collector.Run(ctx, 300) // the generator's own pauses would count against the hall
	plan := bench.Plan{
		Games: c.Games, MoveEvery: c.MoveEvery, WarmUp: c.WarmUp, Duration: c.duration(), Spectators: c.Spectators,
		Browsing: c.Browsing, Rated: c.Rated, NoLobby: c.NoLobby, FindLimit: c.FindLimit, Floor: c.Floor, Restart: c.Restart, Progress: benchProgress,
	}
	var results []*bench.Result
	for _, setup.XMPP = range c.XMPP {
		result, err := bench.Run(ctx, setup, plan)
		if err == nil && c.JSON {
			err = json.NewEncoder(os.Stdout).Encode(result)
		}
		if err != nil {
			return err
		}
		results = append(results, result)
	}
	if c.JSON {
		return nil
	}
	return bench.Print(os.Stdout, results)
}

// duration is by default twice the time after which a hall's chores repeat: a shorter run can fall between them.
func (c *benchCommand) duration() time.Duration {
	switch {
	case c.Duration != nil:
		return *c.Duration
	case c.FindLimit:
		return 20 * time.Second
	}
	return time.Minute
}

func (c *benchCommand) setup() (bench.Setup, error) {
	// An operator's own settings must not lead the benchmark's hall to the real database.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "HERNA_") {
			_ = os.Unsetenv(name)
		}
	}
	binary, err := os.Executable()
	setup := bench.Setup{
		URL: c.Hall, Transport: hallclient.Transport(c.Transport), Binary: binary,
		XMPP: c.XMPP[0], Database: c.Database, DSN: c.DB, Flags: c.Flags,
	}
	if c.DB != "" {
		setup.Database = "mysql"
	}
	return setup, err
}

// benchProgress draws only on a terminal.
func benchProgress(doing string, total int) *progressbar.ProgressBar {
	out := io.Discard
	if term.IsTerminal(int(os.Stderr.Fd())) {
		out = os.Stderr
	}
	return progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(doing),
		progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish())
}
