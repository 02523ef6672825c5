package e2e

import (
	"context"
	"io"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

const gatewayRoom = "club@" + scratch.RoomService

// publicJabber starts a server like most public ones: with a rate limit and offline storage, and no anonymous logins.
func (v *visit) publicJabber(kind scratch.XMPPKind) *scratch.XMPPServer {
	edits := []string{`authentication = "anonymous"`, `authentication = "internal_hashed"`, `, "offline" }`, " }"}
	if kind == scratch.Ejabberd { // which also drops what strangers write
		edits = []string{"auth_method: [anonymous]", "auth_method: [mnesia]", "  mod_roster: {}", "  mod_roster: {}\n  mod_offline: {}\n  mod_block_strangers: {}"}
	}
	return testenv.NewXMPP(v, scratch.XMPPOptions{Kind: kind, DebianLimits: true, Edits: edits})
}

func gatewayFlags(server *scratch.XMPPServer) []string {
	return []string{
		"--jabber-jid=" + scratch.Account, "--jabber-password-file=password", "--jabber-room=" + gatewayRoom,
		"--jabber-addr=" + server.ClientAddr, "--jabber-ca=" + server.CAFile,
	}
}

// jabberUser is scratch.OtherAccount in go-sendxmpp, which either sends one message or listens.
type jabberUser struct {
	*visit
	server *scratch.XMPPServer
}

func (u jabberUser) command(args ...string) (argv, env []string) {
	program, err := scratch.Program("go-sendxmpp")
	testenv.Check(u, err)
	return slices.Concat([]string{program, "-u", scratch.OtherAccount, "-p", scratch.Password, "-j", u.server.ClientAddr}, args),
		[]string{"SSL_CERT_FILE=" + u.server.CAFile, "HOME=" + u.server.Dir}
}

func (u jabberUser) send(text string, args ...string) {
	u.Helper()
	argv, env := u.command(args...)
	cmd := exec.CommandContext(u.ctx, argv[0], argv[1:]...)
	cmd.Stdin, cmd.Env = strings.NewReader(text), append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		u.Fatalf("go-sendxmpp: %v\n%s", err, output)
	}
}

func (u jabberUser) write(text string) { u.Helper(); u.send(text, scratch.Account) }

func (u jabberUser) raw(stanza string) { u.Helper(); u.send(stanza, "--raw") }

// screen is what a listening client has printed.
type screen struct {
	*visit
	client *scratch.Process
	read   int
}

// listen returns once the client has read the text that shows it to be ready, among the stanzas that it prints.
func (u jabberUser) listen(ready string, args ...string) *screen {
	u.Helper()
	client, err := scratch.Start(u.ctx, "go-sendxmpp", func(p *scratch.Process) error {
		p.Argv, p.Env = u.command(append([]string{"--listen", "--debug"}, args...)...)
		p.Ready = func(context.Context) error { return nil }
		return nil
	})
	u.must(err)
	u.Cleanup(func() {
		if u.Failed() {
			u.Log(client.Tail())
		}
		client.Close()
	})
	s := &screen{visit: u.visit, client: client}
	s.shows(ready)
	return s
}

// shows waits for a pattern after all that has been matched so far, and returns its last group.
func (s *screen) shows(pattern string) (group string) {
	s.Helper()
	wanted := regexp.MustCompile(pattern)
	s.waitUntil("the client shows "+pattern, func() bool {
		unread := s.client.Output()[s.read:]
		at := wanted.FindStringSubmatchIndex(unread)
		if at != nil {
			group, s.read = unread[at[len(at)-2]:at[len(at)-1]], s.read+at[1]
		}
		return at != nil
	})
	return group
}

// joinAs signs up at the hall and links the address. It returns the user's chat with the hall.
func (u jabberUser) joinAs(nick string) *screen {
	u.Helper()
	site := u.newSite()
	u.must(site.SignUp(u.ctx, nick, "correct horse"))
	chat := u.listen("<presence")
	u.raw("<presence type='subscribe' to='" + scratch.Account + "'/>")
	chat.shows(`<presence[^>]+from='referee@localhost/`)
	u.write(u.linkCommand(site, "correct horse"))
	chat.shows("referee@localhost: This address now plays as " + nick)
	return chat
}

// takeSeekOf has a member seek a game by days, and takes it as the gateway's room announces it.
func (u jabberUser) takeSeekOf(member *hallclient.Client, chat *screen) (code, number string) {
	u.Helper()
	room := u.listen("<subject", "--chatroom", "--alias=reader", gatewayRoom)
	var seek struct{ Code string }
	u.must(member.Do(u.ctx, map[string]any{"op": "seek", "game": "gomoku", "opening": "none", "days": 3, "rated": true}, &seek))
	take := room.shows("Seeks a game: " + member.Nick() + " · Gomoku, Rated · 3 days a move · `(take \\w+)`")
	u.send(take, "--chatroom", "--alias=taker", gatewayRoom)
	return seek.Code, chat.shows(`The game has begun.\nGame (\d+) with ` + member.Nick())
}

// tableOf opens a correspondence game.
func (v *visit) tableOf(tab *hallclient.Client, code string) (table wire.Table) {
	v.Helper()
	v.must(tab.Do(v.ctx, map[string]any{"op": "visit", "code": code}, &table))
	return table
}

// linkCommand is what the account page tells a member to send.
func (v *visit) linkCommand(member *hallclient.Site, password string) string {
	v.Helper()
	response, err := member.HTTP.PostForm(member.URL+"/account/jabber", url.Values{"current": {password}})
	v.must(err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	v.must(err)
	return regexp.MustCompile(`link [A-Z2-7]{12}`).FindString(string(page))
}
