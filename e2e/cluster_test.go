package e2e

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// TestCluster runs two machines' worth of hall: each has an ejabberd node, a
// web process and the referee of one room, and they share one MySQL.
func TestCluster(t *testing.T) {
	t.Parallel()
	database, nodes := "--db="+testenv.NewDatabase(t, scratch.MySQL), testenv.NewEjabberdCluster(t)
	rooms, components := [2]string{"east", "west"}, [2]string{scratch.Component, scratch.StandbyComponent}
	roomFlag := func(i int) string { return "--xmpp-room=" + rooms[i] + "@" + scratch.RoomService }
	var webs [2]*scratch.Herna
	for i, node := range nodes {
		other := nodes[1-i]
		testenv.NewHerna(t, scratch.HernaOptions{Command: "referee", Flags: []string{
			database, roomFlag(i), "--xmpp-anonymous-domain=" + scratch.AnonymousDomain,
			"--xmpp-component", "--xmpp-jid=" + components[i], "--xmpp-password=" + scratch.Password,
			"--xmpp-addr=" + balance(t, node.ComponentAddr, other.ComponentAddr),
		}})
		front := balance(t, node.HTTPAddr, other.HTTPAddr)
		webs[i] = testenv.NewHerna(t, scratch.HernaOptions{Command: "web", ReadyPath: "/healthz", Flags: []string{
			database, roomFlag(0), roomFlag(1), "--xmpp-anonymous-domain=" + scratch.AnonymousDomain, everybodyIsLocal,
			"--xmpp-bosh-url=http://" + front + "/http-bind", "--xmpp-websocket-url=ws://" + front + "/xmpp-websocket",
		}})
	}

	// One person comes through each machine, and they meet in both rooms at once.
	v := visitHall(t, webs[0].URL, hallclient.WebSocket)
	people := [2]*hallclient.Site{v.member(), visitHall(t, webs[1].URL, hallclient.WebSocket).member()}
	rated := friendlyGomoku
	rated.Rated = true
	var games [2]*match
	var tabs [2][2]*clusterTab // by room and person
	for r, room := range rooms {
		for p, site := range people {
			tabs[r][p] = v.clusterTab(site, room)
		}
		games[r] = v.startGame(tabs[r][0].Client, tabs[r][1].Client, rated)
		games[r].play("h8 a1 i8 a3")
	}

	killed := time.Now()
	nodes[1].Kill()
	for r, g := range games {
		v.receive(tabs[r][1].hellos, "the return of the lost node's player")
		g.playThroughFaults(4, "j8 a5 k8 a7")
		t.Logf("the game in %s went on %.1f s after the kill", rooms[r], time.Since(killed).Seconds())
	}
	// The first person wins both games, each of which another referee rates.
	for r, g := range games {
		ending := "l8"
		if g.first != tabs[r][0].Client {
			ending = "o15 a2 o13 a4"
		}
		g.playThroughFaults(8, ending)
		_, err := g.second.WaitTable(v.ctx, g.table, func(t wire.Table) bool { return t.End == "five" })
		v.must(err)
	}
	for p, want := range [2]int{1231, 1169} {
		ratings, err := people[1-p].Ratings(v.ctx, tabs[0][p].Nick())
		if v.must(err); ratings["overall"] != want {
			t.Errorf("person %d has %d, want %d", p, ratings["overall"], want)
		}
	}
	for r := range rooms {
		for _, tab := range tabs[r] {
			for len(tab.lobby) > 0 {
				<-tab.lobby
			}
			v.receive(tab.lobby, "lobby news after the kill")
		}
	}
}

type clusterTab struct {
	*hallclient.Client
	hellos, lobby chan struct{}
}

func (v *visit) clusterTab(site *hallclient.Site, room string) *clusterTab {
	tab := &clusterTab{hellos: make(chan struct{}, 1), lobby: make(chan struct{}, 1)}
	note := func(c chan struct{}) {
		select {
		case c <- struct{}{}:
		default:
		}
	}
	var err error
	tab.Client, err = hallclient.Connect(v.ctx, site, hallclient.Options{
		Room: room, Reconnect: true, Follow: true,
		OnHello: func(wire.Welcome) { note(tab.hellos) }, OnLobby: func([]byte) { note(tab.lobby) },
	})
	v.must(err)
	v.Cleanup(tab.Close)
	<-tab.hellos
	return tab
}

func (v *visit) receive(signal <-chan struct{}, what string) {
	v.Helper()
	select {
	case <-signal:
	case <-v.ctx.Done():
		v.Fatalf("waited in vain for %s", what)
	}
}

// playThroughFaults plays on from so many moves, sending each again until it is answered.
func (g *match) playThroughFaults(played int, script string) {
	g.Helper()
	for at := range strings.FieldsSeq(script) {
		player := [2]*hallclient.Client{g.first, g.second}[played%2]
		table, err := player.WaitTable(g.ctx, g.table, func(t wire.Table) bool { return len(t.Moves) >= played })
		g.must(err)
		for err = player.Move(g.ctx, table, at); errors.Is(err, hallclient.ErrDisconnected); {
			err = player.Move(g.ctx, table, at)
		}
		g.must(err)
		played++
	}
}

// balance stands for a TCP load balancer: it forwards to the first backend that answers.
func balance(t *testing.T, backends ...string) string {
	listener, err := net.Listen("tcp", scratch.FreeAddr())
	testenv.Check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	forward := func(front net.Conn) {
		defer front.Close()
		for _, backend := range backends {
			if back, err := net.Dial("tcp", backend); err == nil {
				ended, end := context.WithCancel(t.Context())
				go func() { _, _ = io.Copy(back, front); end() }()
				go func() { _, _ = io.Copy(front, back); end() }()
				<-ended.Done()
				_ = back.Close()
				return
			}
		}
	}
	go func() {
		for front, err := listener.Accept(); err == nil; front, err = listener.Accept() {
			go forward(front)
		}
	}()
	return listener.Addr().String()
}
