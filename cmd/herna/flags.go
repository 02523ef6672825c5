package main

import (
	"fmt"
	"os"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/term"
)

// databaseFlags are shared by every command that opens the hall's database.
type databaseFlags struct {
	Config       configFile    `env:"HERNA_CONFIG" placeholder:"FILE" help:"TOML file whose keys are the names of these flags."`
	Data         string        `env:"HERNA_DATA" default:"herna-data" placeholder:"DIR" help:"Folder of the SQLite database, used without --db, and of the backups (${default})."`
	DB           string        `name:"db" env:"HERNA_DB" placeholder:"DSN" help:"MySQL database, as user:password@tcp(host:3306)/name or a mysql:// URL."`
	DBFile       string        `name:"db-file" env:"HERNA_DB_FILE" placeholder:"FILE" help:"File that holds the value of --db."`
	TimeZone     string        `env:"HERNA_TIME_ZONE" default:"Europe/Prague" help:"The hall's time zone, for ladder months and statistics."`
	DecayPercent float64       `env:"HERNA_DECAY_PERCENT" default:"5" help:"What an idle player's rating loses each month; 0 turns it off."`
	KeepLogins   time.Duration `env:"HERNA_KEEP_LOGINS" default:"2160h" help:"How long the addresses of logins are kept."`
	LogLevel     string        `env:"HERNA_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" help:"One of ${enum}."`
}

func (f *databaseFlags) dsn() (string, error) { return secret("db", f.DB, f.DBFile) }

func (f *databaseFlags) zone() (*time.Location, error) {
	zone, err := time.LoadLocation(f.TimeZone)
	if err != nil {
		return nil, fmt.Errorf("--time-zone: %q is unknown; use a name such as Europe/Prague", f.TimeZone)
	}
	return zone, nil
}

// logger writes for people on a terminal, and JSON anywhere else.
func (f *databaseFlags) logger() zerolog.Logger {
	log := zerolog.New(os.Stderr)
	if term.IsTerminal(int(os.Stderr.Fd())) { //nolint:gosec // a descriptor fits an int
		log = zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr, TimeFormat: time.TimeOnly})
	}
	level, _ := zerolog.ParseLevel(f.LogLevel) // the flag's enum has checked it
	return log.Level(level).With().Timestamp().Logger()
}

// xmppFlags point the hall at an outside XMPP server. Without them it uses its own.
type xmppFlags struct {
	XMPPJID             string   `name:"xmpp-jid" env:"HERNA_XMPP_JID" group:"Outside XMPP server" placeholder:"JID" help:"The referee's account, or its domain as a component."`
	XMPPPassword        string   `name:"xmpp-password" env:"HERNA_XMPP_PASSWORD" group:"Outside XMPP server" placeholder:"SECRET" help:"The account's password, or the component's secret."`
	XMPPPasswordFile    string   `name:"xmpp-password-file" env:"HERNA_XMPP_PASSWORD_FILE" group:"Outside XMPP server" placeholder:"FILE" help:"File that holds the password."`
	XMPPComponent       bool     `name:"xmpp-component" env:"HERNA_XMPP_COMPONENT" group:"Outside XMPP server" help:"Log in as a component (XEP-0114)."`
	XMPPAddr            string   `name:"xmpp-addr" env:"HERNA_XMPP_ADDR" group:"Outside XMPP server" placeholder:"HOST:PORT" help:"Where to connect, after tls:// for direct TLS; found by SRV if empty."`
	XMPPCA              string   `name:"xmpp-ca" env:"HERNA_XMPP_CA" group:"Outside XMPP server" placeholder:"FILE" help:"PEM certificates to trust for the server."`
	XMPPRoom            []string `name:"xmpp-room" env:"HERNA_XMPP_ROOM" group:"Outside XMPP server" placeholder:"JID" help:"The rooms; the part before @ is a room's name."`
	XMPPAnonymousDomain string   `name:"xmpp-anonymous-domain" env:"HERNA_XMPP_ANONYMOUS_DOMAIN" group:"Outside XMPP server" placeholder:"DOMAIN" help:"Where players log in anonymously."`
	XMPPBOSHURL         string   `name:"xmpp-bosh-url" env:"HERNA_XMPP_BOSH_URL" group:"Outside XMPP server" placeholder:"URL" help:"The BOSH address that browsers use."`
	XMPPWebSocketURL    string   `name:"xmpp-websocket-url" env:"HERNA_XMPP_WEBSOCKET_URL" group:"Outside XMPP server" placeholder:"URL" help:"The WebSocket address that browsers use."`
	XMPPRate            int      `name:"xmpp-rate" env:"HERNA_XMPP_RATE" group:"Outside XMPP server" placeholder:"BYTES" help:"Bytes a second that the server lets the referee send; 0 picks a safe value, -1 is unlimited."`
}

func (f *xmppFlags) password() (string, error) {
	return secret("xmpp-password", f.XMPPPassword, f.XMPPPasswordFile)
}
