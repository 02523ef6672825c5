package xmppd

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
)

var visitors = flag.Int("visitors", 1500, "sessions that come and go in TestSessionsLeaveNothingBehind")

func TestConnectionLimits(t *testing.T) {
	onBothTransports(t, func(t *testing.T, transport hallclient.Transport) {
		for status, config := range map[string]Config{"503": {MaxSessions: 2}, "429": {MaxPerAddress: 2}} {
			f := start(t, config)
			first, second := f.player(transport), f.player(transport)
			if _, err := f.dial(transport); err == nil || !strings.Contains(err.Error(), status) {
				t.Fatalf("a third connection got %v, want %s", err, status)
			}
			second.expectNothing()
			first.close()
			f.awaitSessions(1)
			f.player(transport)
		}
	})
}

func TestSchoolClassFitsBehindOneAddress(t *testing.T) {
	f := start(t, Config{})
	const pupils, tabs = 40, 4
	for range pupils * tabs {
		f.player(hallclient.WebSocket)
	}
}

func TestFloodIsCutOff(t *testing.T) {
	onBothTransports(t, func(t *testing.T, transport hallclient.Transport) {
		f := start(t, Config{StanzasPerSecond: 2})
		flooder := f.player(transport)
		for range 200 {
			_ = flooder.write([]byte("<presence/>"))
		}
		flooder.expectEnd("closed the stream")
		f.awaitSessions(0)
	})
}

func TestFloodSpreadOverOneAddressSparesTheNeighbour(t *testing.T) {
	f := start(t, Config{StanzasPerSecond: 10, MaxPerAddress: 20})
	neighbour, flooder := f.player(hallclient.WebSocket), f.player(hallclient.WebSocket)
	for range 95 { // within a session's own burst, but over the address's
		_ = flooder.write([]byte("<presence/>"))
	}
	flooder.expectEnd(tooFast.text)
	neighbour.expectNothing()
}

func TestWebSocketPingIsAnsweredLongAfterTheLastStanza(t *testing.T) {
	const timeout = 300 * time.Millisecond
	conn := start(t, Config{IOTimeout: timeout}).rawRequest(upgradeRequest)
	reader := bufio.NewReader(conn)
	await := func(text string) {
		for seen := ""; !strings.HasSuffix(seen, text); {
			b, err := reader.ReadByte()
			if err != nil {
				t.Fatalf("awaiting %q: %v", text, err)
			}
			seen += string([]byte{b})
		}
	}
	await("\r\n\r\n")
	_, _ = io.WriteString(conn, "\x81\x87\x00\x00\x00\x00<open/>")
	await("</stream:features>")
	time.Sleep(timeout) // that write's deadline passes
	_, _ = io.WriteString(conn, "\x89\x82\x00\x00\x00\x00hi")
	await("\x8a\x02hi")
}

func TestReaderThatFallsBehindIsDropped(t *testing.T) {
	onBothTransports(t, func(t *testing.T, transport hallclient.Transport) {
		f := start(t, Config{})
		referee, stalled, healthy := f.referee(), f.player(transport), f.player(transport)
		stalled.send(presence, refereeJID, "", "")
		referee.expect("<presence")
		filler := strings.Repeat("x", 64<<10)
		for sent := 0; f.Sessions() == 2; sent += len(filler) {
			if sent > 256<<20 {
				t.Fatal("the queue has no bound")
			}
			referee.send(presence, stalled.jid, "", filler)
		}
		referee.expect("type='unavailable'", stalled.jid)
		healthy.expectNothing()
		if queued := f.queued.Load(); queued != 0 {
			t.Errorf("%d bytes are still counted", queued)
		}
	})
}

func TestStalledRefereeCostsBoundedMemory(t *testing.T) {
	f := start(t, Config{StanzasPerSecond: 1 << 20})
	f.referee()
	player, filler := f.player(hallclient.WebSocket), strings.Repeat("x", 15<<10)
	for range 2*componentBacklog/len(filler) + 4 { // one backlog may be in the writer's hands
		player.send(message, refereeJID, "", filler)
	}
	player.expect("resource-constraint")
}

const upgradeRequest = "GET /ws HTTP/1.1\r\nHost: hall\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
	"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Protocol: xmpp\r\n\r\n"

func TestWebSocketThatNeverLogsInIsClosed(t *testing.T) {
	f := start(t, Config{LoginTimeout: 50 * time.Millisecond})
	said, err := io.ReadAll(f.rawRequest(upgradeRequest))
	if err != nil {
		t.Fatal(err)
	}
	mustContain(t, string(said), "101 Switching", loginTooLong.text)
	f.awaitSessions(0)
}

func TestSlowBodyIsRefused(t *testing.T) {
	const stalled = "POST /bosh HTTP/1.1\r\nHost: hall\r\nContent-Length: 1000\r\n\r\n<body"
	statusOf := func(r io.Reader) string {
		line, _ := bufio.NewReader(r).ReadString('\n')
		return line
	}
	mustContain(t, statusOf(start(t, Config{IOTimeout: 500 * time.Millisecond}).rawRequest(stalled)), "408")

	f := start(t, Config{MaxPerAddress: 1})
	f.rawRequest(stalled)
	eventually(t, "the first body is being read", func() bool {
		f.uploads.mu.Lock()
		defer f.uploads.mu.Unlock()
		return len(f.uploads.counts) == 1
	})
	mustContain(t, statusOf(f.rawRequest(stalled)), "429")
}

func TestSilentPeerIsPingedThenDropped(t *testing.T) {
	f := start(t, Config{IdleTimeout: 1500 * time.Millisecond})
	f.player(hallclient.BOSH) // polls only when read
	player := f.player(hallclient.WebSocket)
	player.expect(pingXML)
	player.expectEnd(silent.text)
	f.awaitSessions(0)
}

func TestAfterTheServerStallsAPeerIsPingedBeforeItIsDropped(t *testing.T) {
	const idle = 1500 * time.Millisecond
	f := start(t, Config{IdleTimeout: idle})
	player := f.player(hallclient.WebSocket)
	f.mu.Lock()
	time.AfterFunc(idle, f.mu.Unlock)
	player.expect(pingXML)
}

// TestSessionsLeaveNothingBehind relies on TestMain for the goroutines.
func TestSessionsLeaveNothingBehind(t *testing.T) {
	f := start(t, Config{MaxPerAddress: 1 << 20})
	referee := f.owner()
	go func() {
		for _, err := referee.read(); err == nil; _, err = referee.read() {
			continue
		}
	}()
	comeAndGo := func(sessions int) uint64 {
		var group errgroup.Group
		group.SetLimit(16)
		for i := range sessions {
			group.Go(func() error { return f.visit(referee, i%20 == 0) })
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		f.awaitSessions(0)
		f.via.CloseIdleConnections()
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc
	}
	before := comeAndGo(200)
	after := comeAndGo(*visitors)
	eventually(t, "the heap shrinks back", func() bool {
		after = comeAndGo(0)
		return after < before+uint64(*visitors)*100+256<<10
	})
	t.Logf("heap %d KiB before and %d KiB after %d sessions", before>>10, after>>10, *visitors)
	f.mu.RLock()
	defer f.mu.RUnlock()
	r := f.rooms[roomJID]
	if left := len(f.bound) + len(f.polled) + len(f.origins) + len(r.members) + len(r.seated); left != 0 {
		t.Errorf("%d entries are left", left)
	}
}

// visit logs in, greets the referee, enters the room and goes.
func (f *fixture) visit(referee *party, polling bool) error {
	transport := hallclient.WebSocket
	if polling {
		transport = hallclient.BOSH
	}
	stream, err := f.dial(transport)
	if err != nil {
		return err
	}
	defer stream.Close()
	_ = referee.write([]byte("<iq type='set' id='a' to='" + roomJID + "'><query xmlns='" + nsMUCAdmin + "'>" +
		"<item affiliation='member' jid='" + stream.JID + "'/></query></iq><message to='" + stream.JID + "'/>"))
	if _, err := stream.Next(); err != nil {
		return err
	}
	_ = stream.Send([]byte("<presence to='" + refereeJID + "'/>"))
	_ = stream.Send([]byte("<presence to='" + roomJID + "/" + stream.JID + "'/>"))
	if e, err := stream.Next(); err != nil || e.Has("type", typeError) {
		return fmt.Errorf("enter the room: %s, %w", e.Raw, err)
	}
	return nil
}
