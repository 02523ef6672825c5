package e2e

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

const (
	patience = 2 * time.Minute
	// everybodyIsLocal raises the limits on one address.
	everybodyIsLocal = "--limit-factor=100"
)

var friendlyGomoku = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 30}}

// visit is one test's dealings with a hall.
type visit struct {
	testing.TB
	ctx       context.Context
	newSite   func() *hallclient.Site
	transport hallclient.Transport
}

func visitHall(t testing.TB, url string, transport hallclient.Transport) *visit {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return &visit{TB: t, ctx: ctx, transport: transport, newSite: func() *hallclient.Site { return hallclient.NewSite(url) }}
}

func (v *visit) must(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v *visit) refused(want wire.Code, err error) {
	v.Helper()
	if !errors.Is(err, want) {
		v.Errorf("got %v, want %s", err, want)
	}
}

func (v *visit) fetch(url string) string {
	v.Helper()
	request, err := http.NewRequestWithContext(v.ctx, http.MethodGet, url, http.NoBody)
	v.must(err)
	response, err := http.DefaultClient.Do(request)
	v.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		v.Fatalf("%s answers %s (%v)", url, response.Status, err)
	}
	return string(body)
}

func (v *visit) member() *hallclient.Site {
	v.Helper()
	site := v.newSite()
	v.must(site.SignUp(v.ctx, "p"+strings.ToLower(rand.Text()[:8]), rand.Text()))
	return site
}

func (v *visit) tab(site *hallclient.Site) *hallclient.Client {
	v.Helper()
	client, err := hallclient.Connect(v.ctx, site, hallclient.Options{Transport: v.transport, Follow: true, Timeout: patience})
	v.must(err)
	v.Cleanup(client.Close)
	return client
}

func (v *visit) guest() *hallclient.Client {
	v.Helper()
	return v.tab(v.newSite())
}

// match is a running game, with its players in the order in which they open.
type match struct {
	*visit
	table         int
	first, second *hallclient.Client
}

func (v *visit) startGame(a, b *hallclient.Client, settings wire.Settings) *match {
	v.Helper()
	table, err := hallclient.StartGame(v.ctx, a, b, settings)
	v.must(err)
	if table.Turn != a.Nick() {
		a, b = b, a
	}
	return &match{v, table.Table, a, b}
}

func (g *match) state() wire.Table {
	g.Helper()
	table, err := g.first.State(g.ctx, g.table)
	g.must(err)
	return table
}

// play makes moves, and choices such as =black, each as whoever must decide.
func (g *match) play(script string) wire.Table {
	g.Helper()
	for word := range strings.FieldsSeq(script) {
		table, player := g.state(), g.first
		if table.Turn != player.Nick() {
			player = g.second
		}
		command := wire.Command{Op: "move", Table: g.table, Step: &table.Step, At: word}
		if choice, ok := strings.CutPrefix(word, "="); ok {
			command.Op, command.At, command.Choice = "choose", "", choice
		}
		g.must(player.Do(g.ctx, command, nil))
	}
	return g.state()
}

// playAGame has two guests play to a five, which the loser must hear of.
func (v *visit) playAGame() {
	v.Helper()
	g := v.startGame(v.guest(), v.guest(), friendlyGomoku)
	g.play("h8 a1 i8 a3 j8 a5 k8 a7 l8")
	_, err := g.second.WaitTable(v.ctx, g.table, func(t wire.Table) bool { return t.Result == "black" && t.End == "five" })
	v.must(err)
}

// run runs a program to a good end, and returns its output.
func run(t testing.TB, dir string, argv ...string) string {
	t.Helper()
	program, err := scratch.Program(argv[0])
	testenv.Check(t, err)
	cmd := exec.CommandContext(t.Context(), program, argv[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(argv, " "), err, output)
	}
	return string(output)
}

func checkout(t testing.TB) string {
	root, err := testenv.Root()
	testenv.Check(t, err)
	return root
}
