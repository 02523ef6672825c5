package xmppd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
)

func TestStanzasKeepTheirOrderAndTrueSender(t *testing.T) {
	onBothTransports(t, func(t *testing.T, transport hallclient.Transport) {
		f := start(t, Config{})
		referee, player := f.referee(), f.player(transport)
		const count = 200
		for i := range count {
			_ = player.write(fmt.Appendf(nil, "<iq xmlns:q='q' q:from='forged' from='forged' to='%s' type='set' id='%d'><a>&lt;ž</a></iq>", refereeJID, i))
		}
		answers := make(chan string, count)
		go func() { // BOSH sends on only while it is read
			defer close(answers)
			for range count {
				e, _ := player.next()
				answers <- string(e.Raw)
			}
		}()
		for i := range count {
			want := fmt.Sprintf("<iq from='%s' to='%s' id='%d' type='set'><a>&lt;ž</a></iq>", player.jid, refereeJID, i)
			referee.expect(want)
			referee.send(iq, player.jid, fmt.Sprintf("type='result' id='%d'", i), "")
		}
		for i := range count {
			mustContain(t, <-answers, "xmlns='jabber:client'", "from='"+refereeJID+"'", fmt.Sprintf("id='%d'", i))
		}
	})
}

func TestPlayersReachOnlyRefereesAndRooms(t *testing.T) {
	f := start(t, Config{})
	sender, other := f.player(hallclient.WebSocket), f.player(hallclient.WebSocket)
	for to, condition := range map[string]string{
		other.jid:                 "service-unavailable",
		"someone@outside.invalid": "remote-server-not-found",
		refereeJID:                "service-unavailable", // none is connected
		roomJID:                   "item-not-found",
	} {
		sender.send(message, to, "", "<body>hello</body>")
		sender.expect("type='error'", condition)
		sender.send(message, to, "type='error'", "")
	}
	sender.expectNothing()
	other.expectNothing()
}

func TestLeavingIsAnnouncedAndLaterMessagesBounce(t *testing.T) {
	onBothTransports(t, func(t *testing.T, transport hallclient.Transport) {
		f := start(t, Config{})
		referee, player := f.referee(), f.player(transport)
		player.send(presence, refereeJID, "", "")
		referee.expect("<presence", player.jid)
		player.close()
		referee.expect("<presence", "from='"+player.jid, "type='unavailable'")
		referee.send(message, player.jid, "", "")
		referee.expect("from='"+player.jid, "type='error'", "service-unavailable")
	})
}

func TestComponentLogin(t *testing.T) {
	f := start(t, Config{})
	f.component(ComponentDomain, "guess").expect("not-authorized")

	first, neighbour := f.referee(), f.component("second."+ComponentDomain, f.Secret())
	neighbour.expect("<handshake/>")
	second := f.referee()
	first.expect("<conflict")
	f.player(hallclient.WebSocket).send(message, refereeJID, "id='for-the-second'", "")
	second.expect("for-the-second")
	neighbour.expectNothing()

	neighbour.jid = refereeJID
	neighbour.send(message, AnonymousDomain, "", "")
	neighbour.expect("invalid-from")
}

func TestBadStanzasEndOnlyTheirSession(t *testing.T) {
	for _, c := range []struct{ name, stanza, webSocket, bosh string }{
		{"large", "<iq>" + strings.Repeat("x", 17<<10) + "</iq>", "size limit", "size limit"},
		{"huge", "<iq>" + strings.Repeat("x", 100<<10) + "</iq>", "size limit", "policy-violation"},
		{"deep", strings.Repeat("<a>", 17) + strings.Repeat("</a>", 17), "too deeply", "policy-violation"},
		{"unbalanced", "<iq><a></iq>", "not-well-formed", "bad-request"},
		{"entity", "<iq>&bomb;</iq>", "not-well-formed", "bad-request"},
		{"no stanza", "<handshake/>", "unsupported-stanza-type", "unsupported-stanza-type"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := start(t, Config{})
			bystander := f.player(hallclient.WebSocket)
			for transport, reason := range map[hallclient.Transport]string{hallclient.WebSocket: c.webSocket, hallclient.BOSH: c.bosh} {
				player := f.player(transport)
				_ = player.write([]byte(c.stanza))
				player.expectEnd(reason)
			}
			bystander.expectNothing()
		})
	}
}

func TestCloseTellsEverybody(t *testing.T) {
	f := start(t, Config{})
	player := f.player(hallclient.WebSocket)
	go f.Close()
	player.expectEnd("system-shutdown")
	if _, err := f.DialComponent(t.Context()); err == nil {
		t.Error("a closed server took a component")
	}
}
