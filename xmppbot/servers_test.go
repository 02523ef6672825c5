package xmppbot

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// promises are what the link keeps on every server, as an account and as a component.
var promises = map[string]func(*testing.T, venue){
	"commands keep their order and their text": commandsKeepOrder,
	"pings and probes":                         pingsAndProbes,
	"leaving is noticed":                       leavingIsNoticed,
	"the room admits members only":             roomAdmitsMembersOnly,
	"a rush of admissions is heeded whole":     rushIsHeeded,
	"a member who speaks is removed":           speakerIsRemoved,
	"a successor sweeps the room":              successorSweeps,
	"a crashed referee's seat is cleared":      crashedSeatIsCleared,
	"a destroyed room is rebuilt":              destroyedRoomIsRebuilt,
	"awkward stanzas cost only themselves":     awkwardStanzas,
}

func TestOnBuiltInServer(t *testing.T) {
	t.Parallel()
	for name, promise := range promises {
		t.Run(name, func(t *testing.T) { promise(t, builtIn(t)) })
	}
}

func TestOnOutsideServers(t *testing.T) {
	t.Parallel()
	for _, kind := range []scratch.XMPPKind{scratch.Prosody, scratch.Prosody13, scratch.Ejabberd} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: kind, DirectTLS: true})
			for name, promise := range promises {
				t.Run("account/"+name, func(t *testing.T) { promise(t, asAccount(server)) })
				t.Run("component/"+name, func(t *testing.T) { promise(t, asComponent(server)) })
			}
			t.Run("account/crowd", func(t *testing.T) { aCrowdHearsDirectly(t, asAccount(server)) })
			t.Run("component/crowd", func(t *testing.T) { aCrowdHearsDirectly(t, asComponent(server)) })
			t.Run("account/players", func(t *testing.T) { playersDomainMustExist(t, asAccount(server)) })
			t.Run("component/players", func(t *testing.T) { playersDomainMustExist(t, asComponent(server)) })
			t.Run("new rooms", func(t *testing.T) { newRoomsPassTheCheck(t, server) })
			t.Run("lasting faults", func(t *testing.T) { lastingFaults(t, server) })
			t.Run("SRV", func(t *testing.T) { everySRVTargetIsTried(t, server) })
			t.Run("direct TLS", func(t *testing.T) { directTLSIsSpoken(t, server) })
			t.Run("redirects", func(t *testing.T) { redirectsAreFollowed(t, server) })
			t.Run("standby", func(t *testing.T) { standbyOwnsTheRoomToo(t, server) })
			t.Run("squatting", func(t *testing.T) { playersCreateNoRooms(t, server) })
			t.Run("pace", func(t *testing.T) { paceSuitsTheServer(t, server, kind) })
			t.Run("restart", func(t *testing.T) { outlivesTheServer(t, server) })
		})
	}
}

// On ejabberd a few in a hundred entries meet the room as it closes.
func newRoomsPassTheCheck(t *testing.T, server *scratch.XMPPServer) {
	for range 100 {
		bot, err := New(asAccount(server).config)
		testenv.Check(t, err)
		bot.timing.knock = 100 * time.Millisecond
		if step, err := bot.Check(t.Context(), func(string, string) {}, func() {}); err != nil {
			t.Fatalf("%s: %v", step, err)
		}
	}
}

func commandsKeepOrder(t *testing.T, v venue) {
	const count = 300
	bot, ann := start(t, v.config), v.player(t)
	text := func(i int) string { return fmt.Sprintf(`{"n":%d,"text":"<b>&'\"]]> žluťoučký 五"}`, i) }
	for i := range count {
		ann.command(bot.JID(), strconv.Itoa(i), text(i))
	}
	for i := range count {
		command := next(t, bot.commands, "a command")
		if command.From != ann.JID || string(command.Payload) != text(i) {
			t.Fatalf("command %d is %s from %s", i, command.Payload, command.From)
		}
		bot.Answer(command, command.Payload, link.Play)
	}
	for i := range count {
		if got := ann.await("iq", "type", "result"); !got.Has("id", strconv.Itoa(i)) || !got.Has("from", bot.JID()) || hallText(got) != text(i) {
			t.Fatalf("answer %d is %s", i, got.Raw)
		}
	}

	ann.command(bot.JID(), "it&apos;s", "{}")
	bot.Refuse(next(t, bot.commands, "a command"), "conflict", []byte(`{"error":"stale-step"}`), link.Normal)
	refusal := ann.await("iq", "id", "it's")
	if cause, _ := refusal.Child("error", ""); condition(refusal) != "conflict" || hallText(cause) != `{"error":"stale-step"}` {
		t.Fatalf("the refusal is %s", refusal.Raw)
	}

	bob := v.player(t)
	if !succeeds(t, func(done link.Done) { bot.Send([]string{ann.JID, bob.JID}, []byte(text(0)), link.Play, done) }) {
		t.Fatal("the event was not written")
	}
	for _, p := range []*player{ann, bob} {
		if got := hallText(p.await("message", "from", bot.JID())); got != text(0) {
			t.Fatalf("the event is %s", got)
		}
	}
}

func pingsAndProbes(t *testing.T, v venue) {
	bot, ann := start(t, v.config), v.player(t)
	result := bot.ping(ann.JID, patience)
	request := ann.await("iq", "type", "get")
	if ping, _ := request.Child("ping", nsPing); hallText(ping) != `{"seqs":{}}` {
		t.Fatalf("the ping is %s", request.Raw)
	}
	ann.send("iq", fmt.Sprintf("type='result' id='%s' to='%s'", request.Attr("id"), bot.JID()), "")
	if how := next(t, result, "a ping"); how != link.Answered {
		t.Errorf("an answered ping ended as %d", how)
	}
	if how := next(t, bot.ping(ann.JID, time.Millisecond), "a ping"); how != link.Silent {
		t.Errorf("an ignored ping ended as %d", how)
	}
	if how := next(t, bot.ping("nobody@"+v.ticket.Domain+"/x", time.Hour), "a ping"); how != link.Silent {
		t.Errorf("a ping to nobody ended as %d", how)
	}
	if !succeeds(t, bot.Probe) {
		t.Error("the probe failed")
	}
}

func leavingIsNoticed(t *testing.T, v venue) {
	bot, ann := start(t, v.config), v.player(t)
	ann.send("presence", "to='"+bot.JID()+"'", "")
	ann.command(bot.JID(), "1", "{}")
	next(t, bot.commands, "a command")
	ann.Close()
	bot.expect("gone " + ann.JID)
}

func roomAdmitsMembersOnly(t *testing.T, v venue) {
	bot, ann := start(t, v.config), v.player(t)
	if ann.enters(bot.room) {
		t.Fatal("a stranger entered")
	}
	bot.Announce([]byte(`{"old":1}`), nil)
	bot.Evict(ann.JID)
	bot.admit(ann.JID)
	if !succeeds(t, func(done link.Done) { bot.Announce([]byte(`{"old":2}`), done) }) {
		t.Fatal("the announcement was not written")
	}
	bot.admit(ann.JID) // the room has now handled both announcements
	if !ann.enters(bot.room) {
		t.Fatal("a member was refused")
	}
	bot.Announce([]byte(`{"lobby":1}`), nil)
	if got := ann.hears(); got != `{"lobby":1}` {
		t.Fatalf("the room said %s", got)
	}
	bot.Evict(ann.JID)
	ann.await("presence", "type", "unavailable")
	if ann.enters(bot.room) {
		t.Fatal("an evicted member entered")
	}
}

func rushIsHeeded(t *testing.T, v venue) {
	const count = 12
	bot, fates := start(t, v.config), make(chan bool, count)
	var jids []string
	for range count {
		jids = append(jids, v.player(t).JID)
	}
	for _, jid := range jids {
		bot.Admit(jid, func(_ time.Time, ok bool) { fates <- ok })
	}
	for range count {
		if !next(t, fates, "an admission") {
			t.Fatal("an admission failed")
		}
	}
	list, err := bot.live.Load().ask("get", bot.room, query(nsAdmin, "<item affiliation='member'/>"))
	if got := strings.Count(string(list.Raw), "<item"); err != nil || got != count {
		t.Fatalf("the room has %d members, want %d (%v)", got, count, err)
	}
}

func speakerIsRemoved(t *testing.T, v venue) {
	bot, ann := start(t, v.config), v.player(t)
	bot.admit(ann.JID)
	ann.enters(bot.room)
	ann.send("message", "type='groupchat' to='"+bot.room+"'", hallOpen+`{"lobby":9}`+hallClose)
	ann.await("presence", "type", "unavailable")
	if ann.enters(bot.room) {
		t.Fatal("the speaker is still a member")
	}
}

func successorSweeps(t *testing.T, v venue) {
	first, ann := start(t, v.config), v.player(t)
	first.admit(ann.JID)
	ann.enters(first.room)
	first.stop()
	if second := start(t, v.config); second.JID() == first.JID() {
		t.Fatal("two bots share a JID")
	} else if ann.enters(second.room) {
		t.Fatal("the last referee's member entered")
	}
}

func crashedSeatIsCleared(t *testing.T, v venue) {
	crashed := start(t, v.config, func(t *timing) { t.firstRetry = time.Hour })
	crashed.live.Load().stream.Close()
	crashed.expect("down")
	successor := start(t, v.config)
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		ann := v.player(t)
		successor.admit(ann.JID)
		seat, owners := successor.room+"/ann"+randomName(), 0
		ann.send("presence", "to='"+seat+"'", "<x xmlns='"+nsMUC+"'/>")
		for e := next(t, ann.stanzas, "a presence"); !e.Has("from", seat); e = next(t, ann.stanzas, "a presence") {
			if occupantOf(e).Has("affiliation", "owner") {
				owners++
			}
		}
		if owners == 1 {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("a newcomer sees %d owners", owners)
		}
	}
}

func destroyedRoomIsRebuilt(t *testing.T, v venue) {
	bot, ann := start(t, v.config), v.player(t)
	bot.admit(ann.JID)
	if _, err := bot.live.Load().ask("set", bot.room, query(nsOwner, "<destroy/>")); err != nil {
		t.Fatal(err)
	}
	bot.expect("rebuilt")
	if ann.enters(bot.room) {
		t.Fatal("the new room is open")
	}
	bot.admit(ann.JID)
	ann.enters(bot.room)
	bot.Announce([]byte("{}"), nil)
	ann.hears()
}

// Each of these ends the read loop of gosrc.io/xmpp's own client, or misleads it.
var awkward = [][3]string{
	{"message", "", "<forwarded xmlns='urn:xmpp:forward:0'><message xmlns='jabber:client'><body>x</body></message></forwarded>"},
	{"presence", "", "<x xmlns='" + nsMUC + "'><history since='2020-01-01T00:00:00+02:00'/></x>"},
	{"presence", "", "<x xmlns='" + nsMUC + "'><history maxstanzas='many'/></x>"},
	{"presence", "", "<x xmlns='urn:x'><priority>high</priority></x>"},
	{"message", "", strings.Repeat("<a xmlns='urn:x'>", 25) + strings.Repeat("</a>", 25)},
	{"iq", "type='set' id='" + strings.Repeat("i", maxIDBytes+1) + "'", hallOpen + "{}" + hallClose},
	{"iq", "type='set' id='nested'", "<x xmlns='urn:x'>" + hallOpen + "{}" + hallClose + "</x>"},
}

func awkwardStanzas(t *testing.T, v venue) {
	bot := start(t, v.config)
	for _, stanza := range awkward {
		v.player(t).send(stanza[0], stanza[1]+" to='"+bot.JID()+"'", stanza[2])
	}
	ann := v.player(t)
	ann.send("iq", "type='get' id='v' to='"+bot.JID()+"'", query("jabber:iq:version", ""))
	if got := ann.await("iq", "id", "v"); condition(got) != "service-unavailable" {
		t.Errorf("an unknown request got %s", got.Raw)
	}
	ann.send("iq", "type='set' id='q' to='"+bot.JID()+"' xmlns:q='urn:q' q:from='admin@localhost/x'", hallOpen+"{}"+hallClose)
	if got := next(t, bot.commands, "a command"); got.ID != "q" || got.From != ann.JID {
		t.Errorf("the first command is %+v", got)
	}
}

func standbyOwnsTheRoomToo(t *testing.T, server *scratch.XMPPServer) {
	v := asComponent(server)
	start(t, v.config).stop()
	v.config.JID = scratch.StandbyComponent
	start(t, v.config)
}

func playersCreateNoRooms(t *testing.T, server *scratch.XMPPServer) {
	if v := asAccount(server); v.player(t).enters(v.config.Room) {
		t.Error("a player created a room")
	}
}

func paceSuitsTheServer(t *testing.T, server *scratch.XMPPServer, kind scratch.XMPPKind) {
	config := asAccount(server).config
	config.Rate = 0
	want := map[scratch.XMPPKind]int{scratch.Prosody: 7200, scratch.Prosody13: 7200, scratch.Ejabberd: 2430}[kind]
	if got := start(t, config).Load().Rate; got != want {
		t.Errorf("the rate is %d, want %d", got, want)
	}
}

func outlivesTheServer(t *testing.T, server *scratch.XMPPServer) {
	v := asAccount(server)
	bots := []*running{start(t, v.config), start(t, asComponent(server).config)}
	server.Kill()
	for _, bot := range bots {
		bot.expect("down")
		if succeeds(t, bot.Probe) {
			t.Error("a probe succeeded without a server")
		}
	}
	testenv.Check(t, server.Start(t.Context()))
	for _, bot := range bots {
		bot.expect("up")
		bot.admit(v.player(t).JID)
	}
}
