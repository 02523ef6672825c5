package bot

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestABotInAHall(t *testing.T) {
	hall := newHall(t)
	for _, test := range []struct {
		name string
		run  func(*member)
	}{
		{"every opening", everyOpening}, {"no SWAP2BOARD", withoutSwap2}, {"reversi", reversi}, {"rules", ownersRules},
		{"faults", faults}, {"proposals", proposals}, {"bad start", badStart}, {"revoked", revoked}, {"signal", signalled},
		{"gnugo", gnuGo}, {"dispute", dispute}, {"bare GTP", bareGTP}, {"two at once", twoAtOnce}, {"cut link", cutLink},
		{"invitations", invitations}, {"bad invitations", badInvitations}, {"more time", moreTime}, {"stand-in", standIn},
		{"own words", ownWords}, {"pente", pente}, {"dialect", dialect}, {"rhino", rhino}, {"restarts", restarts},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(newMember(t, hall)) })
	}
}

var plainGomoku = friendly("gomoku", "none", "")

func everyOpening(m *member) {
	m.run(Config{Command: m.herna("engine", "--level", "2")})
	m.begin(plainGomoku)
	m.playOn(225)
	for _, name := range []string{"gomoku", "renju"} {
		module, _ := games.Find(name)
		for _, opening := range module.Openings {
			m.send(wire.Command{Op: "settings", Settings: new(friendly(name, opening, ""))})
			for range 2 { // the rematch changes who opens
				m.rematch()
				m.playOn(8)
			}
		}
	}
}

func withoutSwap2(m *member) {
	m.run(Config{Command: newScript(m.T).command()})
	m.begin(friendly("freestyle", "swap2", ""))
	m.playOn(8)
	m.rematch()
	m.playOn(8)
}

func reversi(m *member) {
	m.run(Config{Protocol: "nboard", Command: m.herna("engine", "--protocol", "nboard"), MoveTime: time.Millisecond, Allow: []string{"takeback"}})
	m.begin(friendly("reversi", "balanced", ""))
	m.playTo(14)
	m.takeBack()
	m.playOn(200)
}

func (m *member) propose(kind string) wire.Table {
	m.send(wire.Command{Op: "propose", Kind: kind})
	return m.wait(func(t wire.Table) bool { return t.Proposal == nil })
}

func (m *member) takeBack() {
	if before, after := m.turn(), m.propose("takeback"); len(after.Moves) >= len(before.Moves) {
		m.Fatalf("nothing of %v was taken back", before.Moves)
	}
}

func ownersRules(m *member) {
	if reason := m.challenge(plainGomoku); reason != wire.BotAway {
		m.Errorf("a bot that is not there: %q", reason)
	}
	stranger := newMember(m.T, m.hall)
	stranger.bot = m.bot
	m.run(Config{
		Protocol: "gtp", Command: newScript(m.T).command(), Except: []string{strings.ToLower(stranger.tab.Nick())},
		Terms: wire.Terms{Options: map[string][]string{"size": {"9"}}, MinMinutes: 5, MaxMinutes: 20},
	})
	small := friendly("go", "none", `{"size":9}`)
	rated, quick, slow, byDays := small, small, small, small
	rated.Rated, quick.Minutes, slow.Increment, byDays.Days = true, 4, 30, 3
	for s, want := range map[wire.Settings]string{
		plainGomoku: wire.BotGame, friendly("go", "none", ""): wire.BotGame,
		rated: wire.BotFriendly, byDays: wire.BotFriendly, quick: wire.BotClock, slow: wire.BotClock,
	} {
		if reason := m.challenge(s); reason != want {
			m.Errorf("%+v: %q, want %s", s, reason, want)
		}
	}
	if reason := stranger.challenge(small); reason != wire.BotPlayer {
		m.Errorf("somebody barred: %q", reason)
	}
	m.begin(small)
	for range 11 { // more than a member may be asked in a day
		if reason := m.challenge(small); reason != wire.BotBusy {
			m.Errorf("a second game: %q", reason)
		}
	}
	fixedForm := map[string]any{"op": "challenge", "nick": m.bot, "days": 3, "game": "go", "size": 9}
	if err := m.tab.Do(m.ctx, fixedForm, nil); !errors.Is(err, wire.Declined.Because(wire.BotFriendly)) {
		m.Errorf("a challenge by days, without a clock: %v", err)
	}
	m.send(wire.Command{Op: "resign"})
	m.send(wire.Command{Op: "settings", Settings: &quick})
	m.send(wire.Command{Op: "start"})
	m.wantDeclined(wire.BotClock)
}

func twoAtOnce(m *member) {
	m.run(Config{Command: newScript(m.T).command(), MaxGames: 2})
	players := []*member{m}
	for range 4 {
		other := newMember(m.T, m.hall)
		other.bot, players = m.bot, append(players, other)
	}
	// Each stays at the table after the game, so that the fifth finds the bot with no table free.
	for i, p := range players {
		if i >= 2 {
			if reason := p.challenge(plainGomoku); reason != wire.BotBusy {
				m.Fatalf("a third game: %q", reason)
			}
			players[i-2].playOn(4)
		}
		p.begin(plainGomoku)
		p.move("a1")
	}
}

func faults(m *member) {
	program := newScript(m.T)
	m.run(Config{Command: program.command(), Patience: 3 * time.Second})
	m.begin(plainGomoku)
	for i, fault := range []string{"crash", "illegal", "chatter", "hang"} {
		before := m.turn()
		program.commit(fault)
		t := m.move(game.Point(2*i, 0))
		if want := game.Point(2*((len(before.Moves)+1)/2), 14); t.Status != wire.Playing || t.Moves[len(t.Moves)-1] != want {
			m.Fatalf("after %s the game is %s with %v, want %s", fault, t.Status, t.Moves, want)
		}
	}
	program.commit("crash", "crash2", "crash3")
	if t := m.move("o1"); t.End != "resign" || (t.Result == "black") != (t.Black == m.tab.Nick()) {
		m.Errorf("three crashes ended in %q, %q", t.End, t.Result)
	}
	m.wantNoProcess(program)
	m.rematch()
	m.playOn(4)
}

func proposals(m *member) {
	program := newScript(m.T)
	m.run(Config{Command: program.command(), Allow: []string{"takeback", "time"}, MoveTime: 5 * time.Second})
	m.begin(plainGomoku)
	first := len(m.move("a1").Moves)
	m.takeBack()
	if t := m.move("c1"); len(t.Moves) != first || slices.Contains(t.Moves, "a1") || t.Moves[first-1] != game.Point(2*(first-2), 14) {
		m.Errorf("after a take-back the game is %v", t.Moves)
	}
	if t := m.propose("draw"); t.Declined == nil || t.Status != wire.Playing {
		m.Errorf("a draw was not declined: %+v", t)
	}
	m.propose("time")
	m.move("e1")
	if heard := program.read("heard"); !regexp.MustCompile(`(?s)timeout_match 600000\n.*timeout_turn 5000\nINFO time_left (6[1-9]|7[01])\d{4}\nTURN 4,14`).MatchString(heard) {
		m.Errorf("the program was not told its clock:\n%s", heard)
	}

	program.commit("hang") // so that it is thinking
	m.send(commandFor(m.turn(), "g1"))
	m.until("the program hangs", func() bool { return program.read("grandchild") != "" })
	if t := m.propose("takeback"); slices.Contains(t.Moves, "g1") || m.move("i1").Status != wire.Playing {
		m.Errorf("a take-back during a thought left %v", t.Moves)
	}
}

func restarts(m *member) {
	config := Config{Command: m.herna("engine", "--level", "1")}
	stop := m.run(config)
	m.begin(friendly("renju", "soosorv-8", ""))
	m.playTo(3)
	stop()
	m.awaitBot(false)
	m.run(config)
	m.playTo(6)
	m.hall.Kill()
	m.must(m.hall.Start(m.ctx))
	m.awaitBot(true)
	m.playOn(10)
	m.begin(plainGomoku)
}

// cutLink has the bot come through a proxy, which drops every connection.
func cutLink(m *member) {
	target, err := url.Parse(m.hall.URL)
	m.must(err)
	var links sync.Map
	proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(target))
	proxy.Config.ConnState = func(link net.Conn, _ http.ConnState) { links.Store(link, true) }
	proxy.Start()
	m.Cleanup(proxy.Close)
	program := newScript(m.T)
	m.run(Config{Hall: proxy.URL, Command: program.command()})
	m.begin(plainGomoku)
	m.move("a1")
	for link := range links.Range {
		_ = link.(net.Conn).Close()
	}
	if t := m.move("c1"); t.Status != wire.Playing {
		m.Errorf("the game ended by %s", t.End)
	}
	m.awaitBot(true)
}

func badStart(m *member) {
	gomocup, gtp := m.herna("engine"), m.herna("engine", "--protocol", "gtp")
	for want, c := range map[string]Config{
		"does not know this key":                {Command: gomocup, Key: "herna_WRONG"},
		"no bot's key":                          {Command: gomocup, Key: "secret"},
		"no such room":                          {Command: gomocup, Room: "attic"},
		`"START 15".*does it speak gomocup`:     {Command: gtp},
		"refused.*does it speak gtp":            {Command: gomocup, Protocol: "gtp"},
		"refused.*does it speak nboard":         {Command: gtp, Protocol: "nboard"},
		"did not answer in time.*--patience":    {Command: m.herna("engine", "--protocol", "nboard"), Patience: 200 * time.Millisecond},
		`ended \(exit status 2\).*unknown flag`: {Command: m.herna("engine", "--nonsense")},
		`"go" is not played by gomocup`:         {Command: gomocup, Terms: wire.Terms{Games: []string{"go"}}},
		`option "size" with the value "10"`:     {Command: gtp, Protocol: "gtp", Terms: wire.Terms{Options: map[string][]string{"size": {"10"}}}},
	} {
		c = m.config(c)
		if said := fmt.Sprint(Run(m.ctx, c)); !regexp.MustCompile(want).MatchString(said) || strings.Contains(said, "\n") || strings.Contains(said, c.Key) {
			m.Errorf("got %s\nwant %s", said, want)
		}
	}
}

func revoked(m *member) {
	ended := make(chan error)
	go func() { ended <- Run(m.ctx, m.config(Config{Command: newScript(m.T).command()})) }()
	m.awaitBot(true)
	page := m.post("/account/bots", url.Values{"nick": {m.bot}}) // which is taken, but lists the bot
	m.post(regexp.MustCompile(`/account/bots/\d+/revoke`).FindString(page), nil)
	if err := <-ended; err == nil || !strings.Contains(err.Error(), "key") {
		m.Errorf("the bot ended with %v", err)
	}
}
