package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// The hall serves browsers by its own XMPP server, and has only an account on the other.
func TestAStockJabberClientLinksTakesASeekAndMoves(t *testing.T) {
	t.Parallel()
	for _, kind := range []scratch.XMPPKind{scratch.Prosody, scratch.Ejabberd} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			server := visitHall(t, "", "").publicJabber(kind)
			hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: gatewayFlags(server), Files: map[string]string{"password": "wrong"}})
			v := visitHall(t, hall.URL, "")
			v.waitForOutput(hall.Process, "refused the password of "+scratch.Account)
			v.playAGame()
			v.must(scratch.WriteFiles(hall.Dir, map[string]string{"password": scratch.Password}))
			v.waitForOutput(hall.Process, "the Jabber gateway is online")

			ann, bob := jabberUser{v, server}, v.tab(v.member())
			chat := ann.joinAs("Ann")
			code, number := ann.takeSeekOf(bob, chat)
			table := v.tableOf(bob, code)
			g := &match{visit: v, table: table.Table, first: bob}
			if table.Turn != bob.Nick() {
				ann.write("o15")
				chat.shows("`o15` is done")
			}
			v.must(bob.Move(v.ctx, g.state(), "a1"))
			picture := chat.shows(`referee@localhost: It is your turn against \w+\.\n(?s:.*) 1\(.\)\. \.(?s:.*?)(http://\S+step=\d)\n`)
			if !strings.HasPrefix(v.fetch(picture), "\x89PNG") {
				t.Errorf("%s is no picture", picture)
			}
			move := "<message type='chat' id='m1' to='" + scratch.Account + "'><body>h8</body></message>"
			ann.raw(move)
			chat.shows("Game " + number + ": `h8` is done")
			v.must(bob.Move(v.ctx, g.state(), "a2"))
			chat.shows("Last: a2")
			ann.raw(move)
			chat.shows("came a second time")

			said, passed := v.alongside(hall.Process, "doctor")
			for _, line := range []string{"referee@localhost is online", "they can take seeks there", "can carry the Jabber gateway", "no domain with anonymous logins"} {
				if !passed || !strings.Contains(said, line) {
					t.Fatalf("doctor does not say %q:\n%s", line, said)
				}
			}

			v.must(hall.Stop())
			ann.write("j10")
			v.must(hall.Start(v.ctx))
			chat.shows("`j10` was held up")
			table = v.tableOf(v.guest(), code)
			if moves := slices.DeleteFunc(table.Moves, func(at string) bool { return at == "o15" }); !slices.Equal(moves, []string{"a1", "h8", "a2"}) {
				t.Errorf("the moves are %v", moves)
			}
		})
	}
}

func TestDoctorFindsAServerThatCouldCarryLivePlayToo(t *testing.T) {
	t.Parallel()
	server, dir := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody}), t.TempDir()
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	testenv.Check(t, scratch.WriteFiles(dir, map[string]string{"password": scratch.Password}))
	said := run(t, dir, append([]string{binary, "doctor", "--listen=" + scratch.FreeAddr()}, gatewayFlags(server)...)...)
	if !strings.Contains(said, "anon.localhost has anonymous logins, and muc.localhost rooms") {
		t.Errorf("doctor says:\n%s", said)
	}
}
