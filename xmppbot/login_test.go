package xmppbot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/herna-hall/herna/internal/platform/certificate"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func wantFault(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), scratch.Password) {
		t.Fatalf("want one line without the password, got %v", err)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func lastingFaults(t *testing.T, server *scratch.XMPPServer) {
	squatter := asAccount(server).config
	squatter.JID = scratch.OtherAccount
	start(t, squatter)
	otherCA, _, err := scratch.WriteCertificate(t.TempDir())
	testenv.Check(t, err)

	for name, c := range map[string]struct {
		venue  venue
		change func(*Config)
		words  []string
	}{
		"password":        {asAccount(server), func(c *Config) { c.Password += "x" }, []string{"refused the password", "--xmpp-password"}},
		"secret":          {asComponent(server), func(c *Config) { c.Password += "x" }, []string{"refused the secret", "--xmpp-password"}},
		"certificate":     {asAccount(server), func(c *Config) { c.CAFile = otherCA }, []string{"not trusted", "--xmpp-ca"}},
		"domain":          {asAccount(server), func(c *Config) { c.JID = "a@other.localhost" }, []string{"does not serve", "--xmpp-jid"}},
		"anonymous":       {asAccount(server), func(c *Config) { c.JID = "a@" + scratch.AnonymousDomain }, []string{"--xmpp-jid"}},
		"component port":  {asAccount(server), func(c *Config) { c.Addr = server.ComponentAddr }, []string{"--xmpp-component"}},
		"client port":     {asComponent(server), func(c *Config) { c.Addr = server.ClientAddr }, []string{"--xmpp-addr"}},
		"squatted room":   {asAccount(server), func(c *Config) { c.Room = squatter.Room }, []string{"belongs to somebody else", "--xmpp-room"}},
		"no room service": {asAccount(server), func(c *Config) { c.Room = "hall@nothing.localhost" }, []string{"hall@nothing.localhost", "--xmpp-room"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.change(&c.venue.config)
			wantFault(t, next(t, launch(t, c.venue.config).ended, "Run to give up"), c.words...)
		})
	}
}

func everySRVTargetIsTried(t *testing.T, server *scratch.XMPPServer) {
	config := asAccount(server).config
	config.Addr = ""
	config.Resolver = testenv.Resolver(map[string][]string{"localhost": {scratch.FreeAddr(), server.ClientAddr}})
	start(t, config)

	config.JID = "referee@nowhere.test"
	wantFault(t, next(t, launch(t, config).ended, "Run to give up"), "cannot find nowhere.test", "--xmpp-addr")
}

func TestPlainIsUsedOnlyUnderTLS(t *testing.T) {
	t.Parallel()
	const plainOnly = `disable_sasl_mechanisms = { "SCRAM-SHA-1", "SCRAM-SHA-256" }` + "\ninterfaces = {"
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody, Edits: []string{"\ninterfaces = {", "\n" + plainOnly}})
	bot, err := New(asAccount(server).config)
	testenv.Check(t, err)
	passed := map[string]string{}
	if _, err := bot.Check(t.Context(), func(step, detail string) { passed[step] = detail }, func() {}); err != nil || !strings.HasSuffix(passed["login"], "PLAIN") {
		t.Fatalf("passed %v, then %v", passed, err)
	}

	unencrypted := []string{`"tls", `, "", "\ninterfaces = {", "\nc2s_require_encryption = false\nallow_unencrypted_plain_auth = true\ninterfaces = {"}
	server = testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody, Edits: unencrypted})
	wantFault(t, next(t, launch(t, asAccount(server).config).ended, "Run to give up"), "STARTTLS")
}

func TestBadConfigurationIsNamed(t *testing.T) {
	notPEM := filepath.Join(t.TempDir(), "ca.der")
	testenv.Check(t, os.WriteFile(notPEM, []byte{0x30, 0x82}, 0o600))
	for _, c := range []struct {
		flag   string
		change func(*Config)
	}{
		{"--xmpp-jid", func(c *Config) { c.JID = "" }},
		{"--xmpp-jid", func(c *Config) { c.JID = "localhost" }},
		{"--xmpp-jid", func(c *Config) { c.JID = "a b@localhost" }},
		{"--xmpp-room", func(c *Config) { c.Room = "hall" }},
		{"--xmpp-room", func(c *Config) { c.Room = "hall@muc.localhost/nick" }},
		{"--xmpp-password", func(c *Config) { c.Password = "" }},
		{"--xmpp-addr", func(c *Config) { c.Addr = "localhost" }},
		{"--xmpp-addr", func(c *Config) { c.Component = true }},
		{"--xmpp-ca", func(c *Config) { c.CAFile = notPEM }},
		{"--xmpp-ca", func(c *Config) { c.CAFile = notPEM + ".absent" }},
	} {
		config := Config{JID: scratch.Account, Password: scratch.Password, Room: scratch.Room}
		c.change(&config)
		_, err := New(config)
		wantFault(t, err, c.flag)
	}
}

func TestAuthorityFileAsEditorsSaveIt(t *testing.T) {
	path, _, err := scratch.WriteCertificate(t.TempDir())
	testenv.Check(t, err)
	clean, err := os.ReadFile(path)
	testenv.Check(t, err)
	want, err := certificate.ReadRoots(path)
	testenv.Check(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(clean))
	testenv.Check(t, err)
	for name, text := range map[string]string{
		"BOM": "\ufeff" + string(clean), "UTF-16": wide, "no last newline": strings.TrimSpace(string(clean)),
		"CRLF": strings.ReplaceAll(string(clean), "\n", "\r\n"), "CR": strings.ReplaceAll(string(clean), "\n", "\r"),
	} {
		testenv.Check(t, os.WriteFile(path, []byte(text), 0o600))
		if got, err := certificate.ReadRoots(path); err != nil || !got.Equal(want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
