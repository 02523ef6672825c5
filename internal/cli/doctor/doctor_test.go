package doctor

import (
	"database/sql"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/xmppbot"
)

func sound(t *testing.T, server *scratch.XMPPServer) Config {
	return Config{
		Store: store.Config{Dir: t.TempDir()},
		Rooms: []Room{{Name: "hall", Bot: xmppbot.Config{
			JID: scratch.Account, Password: scratch.Password, Addr: server.ClientAddr, CAFile: server.CAFile, Room: scratch.Room,
		}}},
		Site:            &url.URL{Scheme: "http", Host: scratch.FreeAddr()},
		AnonymousDomain: scratch.AnonymousDomain, BOSH: server.BOSHURL(), WebSocket: server.WebSocketURL(),
		Patience: time.Minute,
	}
}

// diagnose fails unless the report has a line like each pattern, and Run failed exactly if one begins with FAIL.
func diagnose(t *testing.T, config Config, patterns ...string) {
	t.Helper()
	var report strings.Builder
	err := Run(t.Context(), config, &report)
	if sick := strings.Contains("\n"+strings.Join(patterns, "\n"), "\nFAIL"); sick != (err != nil) {
		t.Errorf("Run returned %v:\n%s", err, &report)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)^" + strings.ReplaceAll(pattern, " ", " +")).MatchString(report.String()) {
			t.Errorf("no line is like %q:\n%s", pattern, &report)
		}
	}
	if strings.Contains(report.String(), scratch.Password) {
		t.Errorf("the report shows the password:\n%s", &report)
	}
}

func TestSoundConfigurationPasses(t *testing.T) {
	for kind, capacity := range map[scratch.XMPPKind]string{scratch.Prosody: `[5-9]\d games`, scratch.Ejabberd: `2\d games`} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: kind})
			config := sound(t, server)
			diagnose(t, config, "ok database", "ok DNS", "ok certificate", "ok login", "ok room .*was set up", "ok BOSH", "ok WebSocket",
				"ok anonymous login", "ok room access", "ok round trip .*BOSH", "ok round trip .*WebSocket", "ok capacity "+capacity)
			diagnose(t, config, "ok room .*localhost is ours")
			if files, _ := os.ReadDir(config.Store.Dir); len(files) > 0 {
				t.Errorf("doctor created %v", files)
			}

			bot := &config.Rooms[0].Bot
			bot.Room, bot.JID, bot.Component, bot.Addr = "other@"+scratch.RoomService, scratch.Component, true, server.ComponentAddr
			diagnose(t, config, "ok login as the component", "ok round trip", "ok capacity no rate limit")
		})
	}
}

// inFront is a proxy for the server's HTTP port that spoils its answers.
func inFront(t *testing.T, server *scratch.XMPPServer, spoil func(*http.Response)) string {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server.HTTPAddr})
	proxy.ModifyResponse = func(r *http.Response) error { spoil(r); return nil }
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	front := httptest.NewServer(proxy)
	t.Cleanup(front.Close)
	t.Cleanup(front.CloseClientConnections)
	return front.Listener.Addr().String()
}

func TestEachXMPPFailureIsNamed(t *testing.T) {
	t.Parallel()
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
	squatter := sound(t, server)
	squatter.Rooms[0].Bot.JID, squatter.Rooms[0].Bot.Room = scratch.OtherAccount, "taken@"+scratch.RoomService
	diagnose(t, squatter, "ok room")
	otherCA, _, err := scratch.WriteCertificate(t.TempDir())
	testenv.Check(t, err)
	selfSigned := httptest.NewUnstartedServer(http.NotFoundHandler())
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	boshBehind := func(spoil func(*http.Response)) func(*Config, *xmppbot.Config) {
		return func(c *Config, _ *xmppbot.Config) { c.BOSH = "http://" + inFront(t, server, spoil) + "/http-bind" }
	}

	for want, spoil := range map[string]func(*Config, *xmppbot.Config){
		"configuration --xmpp-password": func(_ *Config, b *xmppbot.Config) { b.Password = "" },
		"DNS cannot find nowhere.test.*--xmpp-addr": func(_ *Config, b *xmppbot.Config) {
			b.JID, b.Addr, b.Resolver = "referee@nowhere.test", "", testenv.Resolver(nil)
		},
		"connection .*refused.*--xmpp-addr":               func(_ *Config, b *xmppbot.Config) { b.Addr = scratch.FreeAddr() },
		"connection .*other than an XMPP stream.*5222":    func(_ *Config, b *xmppbot.Config) { b.Addr = inFront(t, server, nil) },
		"certificate .*not trusted.*--xmpp-ca":            func(_ *Config, b *xmppbot.Config) { b.CAFile = otherCA },
		"login .*refused the password.*--xmpp-password":   func(_ *Config, b *xmppbot.Config) { b.Password = "wrong" },
		"room .*belongs to somebody else.*admin":          func(_ *Config, b *xmppbot.Config) { b.Room = "taken@" + scratch.RoomService },
		"room .*hall@nothing.localhost.*--xmpp-room":      func(_ *Config, b *xmppbot.Config) { b.Room = "hall@nothing.localhost" },
		"anonymous login .*--xmpp-anonymous-domain":       func(c *Config, _ *xmppbot.Config) { c.AnonymousDomain = "localhost" },
		"anonymous login .*none.localhost.*admin":         func(c *Config, _ *xmppbot.Config) { c.AnonymousDomain = "none.localhost" },
		"BOSH .*404.*--xmpp-bosh-url":                     func(c *Config, _ *xmppbot.Config) { c.BOSH = "http://" + server.HTTPAddr + "/bosh" },
		"BOSH .*certificate":                              func(c *Config, _ *xmppbot.Config) { c.BOSH = selfSigned.URL },
		"BOSH browsers refuse .* HTTPS":                   func(c *Config, _ *xmppbot.Config) { c.Site.Scheme = "https" },
		"WebSocket .*must begin with wss://":              func(c *Config, _ *xmppbot.Config) { c.WebSocket = c.BOSH },
		"WebSocket .*404.*--xmpp-websocket-url":           func(c *Config, _ *xmppbot.Config) { c.WebSocket = "ws://" + server.HTTPAddr + "/ws" },
		"BOSH .*no matching Access-Control-Allow-Origin":  boshBehind(func(r *http.Response) { r.Header.Del("Access-Control-Allow-Origin") }),
		"BOSH pages of http://127.0.0.1:.* matching":      boshBehind(func(r *http.Response) { r.Header.Add("Access-Control-Allow-Origin", "*") }),
		"BOSH .*preflight.*ask the server's admin.*CORS.": boshBehind(func(r *http.Response) { r.Header.Del("Access-Control-Allow-Headers") }),
		"WebSocket .*403.*allow that origin": func(c *Config, _ *xmppbot.Config) {
			c.WebSocket = "ws://" + inFront(t, server, func(r *http.Response) { r.StatusCode = http.StatusForbidden }) + "/ws"
		},
	} {
		t.Run(want, func(t *testing.T) {
			config := sound(t, server)
			spoil(&config, &config.Rooms[0].Bot)
			diagnose(t, config, "FAIL "+want)
		})
	}
}

// isolation is a Prosody module that keeps anonymous users from writing to anybody.
const isolation = `
for _, event in ipairs({ "pre-iq/full", "pre-presence/full" }) do
	module:hook(event, function(e)
		e.origin.send(require("util.stanza").error_reply(e.stanza, "cancel", "policy-violation"))
		return true
	end)
end`

func TestRestrictiveServerIsNamed(t *testing.T) {
	t.Parallel()
	plugins := t.TempDir()
	testenv.Check(t, os.WriteFile(filepath.Join(plugins, "mod_isolation.lua"), []byte(isolation), 0o600))
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody, Edits: []string{
		"\ninterfaces =", "\nplugin_paths = { \"" + plugins + "\" }\ninterfaces =",
		`authentication = "anonymous"`, `authentication = "anonymous" modules_enabled = { "isolation" }`,
		`restrict_room_creation = "local"`, `restrict_room_creation = true`,
	}})
	config := sound(t, server)
	diagnose(t, config, "FAIL room .*not-allowed.*create a persistent room")

	bot := &config.Rooms[0].Bot
	bot.JID, bot.Component, bot.Addr = scratch.Component, true, server.ComponentAddr
	diagnose(t, config, "FAIL room access .*policy-violation.*join rooms", "FAIL round trip .*policy-violation.*admin")
}

func TestDatabaseFailuresAreNamed(t *testing.T) {
	t.Parallel()
	config := Config{Store: store.Config{Dir: t.TempDir()}, BuiltIn: true, Rooms: []Room{{Name: "main"}}}
	created, err := store.Open(t.Context(), config.Store)
	testenv.Check(t, err)
	testenv.Check(t, created.Close())
	diagnose(t, config, "ok database the SQLite folder "+regexp.QuoteMeta(config.Store.Dir)+"$", "ok schema .*the latest", "skip XMPP")

	file := filepath.Join(config.Store.Dir, "herna.db")
	db, err := sql.Open("sqlite", file)
	testenv.Check(t, err)
	for _, c := range [][2]string{
		{"ALTER TABLE leases RENAME TO lost", "FAIL schema .*restore a backup"},
		{"UPDATE schema_migrations SET version = 1", "ok schema version 1, which the next start migrates"},
		{"UPDATE schema_migrations SET dirty = 1", "FAIL schema .*did not finish"},
		{"UPDATE schema_migrations SET dirty = 0, version = 999", "FAIL schema .*run a newer herna"},
	} {
		_, err := db.ExecContext(t.Context(), c[0])
		testenv.Check(t, err)
		diagnose(t, config, c[1])
	}
	testenv.Check(t, db.Close())

	testenv.Check(t, os.WriteFile(file, []byte(strings.Repeat("not a database", 100)), 0o600))
	diagnose(t, config, "FAIL database .*--data")
	config.Store.DSN = "herna:" + scratch.Password + "@tcp(" + scratch.FreeAddr() + ")/herna"
	diagnose(t, config, "FAIL database the MySQL database herna at .*--db")
}

func TestAFutureDatabaseIsTriedButNotCreated(t *testing.T) {
	dir := t.TempDir()
	unmounted := filepath.Join(dir, "unmounted")
	testenv.Check(t, os.Symlink(filepath.Join(dir, "nowhere"), unmounted))
	diagnose(t, Config{Store: store.Config{Dir: filepath.Join(unmounted, "data")}}, "FAIL database .*cannot be created.*--data")
	diagnose(t, Config{Store: store.Config{Dir: filepath.Join(dir, "new", "data")}}, "ok database .*will be created")
	diagnose(t, Config{Store: store.Config{Dir: dir}}, "ok database .*will be created")
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("doctor left %v", files)
	}
}
