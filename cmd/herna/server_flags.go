package main

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/xmppd"
	"github.com/herna-hall/herna/web"
)

// serverFlags are shared by serve, web and referee, so that one configuration serves all three.
type serverFlags struct {
	Listen string   `env:"HERNA_LISTEN" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Address of the site (${default}, or :443 with --domain)."`
	Room   []string `env:"HERNA_ROOM" placeholder:"NAME" help:"Rooms on the built-in XMPP server (main)."`
	httpsFlags
	databaseFlags
	DBAcceptLoss bool   `name:"db-accept-loss" env:"HERNA_DB_ACCEPT_LOSS" help:"Run on a MySQL server whose settings can lose committed moves."`
	KeepBackups  uint16 `env:"HERNA_KEEP_BACKUPS" default:"7" help:"Daily backups to keep under --data, beside a few weekly ones; 0 makes none."`
	xmppFlags
	jabberFlags

	PublicURL      string   `name:"public-url" env:"HERNA_PUBLIC_URL" group:"Site" placeholder:"URL" help:"The address that players use, for links in mail."`
	TrustedProxies []string `env:"HERNA_TRUSTED_PROXIES" group:"Site" placeholder:"CIDR" help:"Proxies whose X-Forwarded-For and X-Forwarded-Proto are believed."`
	Transport      string   `env:"HERNA_TRANSPORT" group:"Site" default:"auto" enum:"auto,bosh,websocket" help:"What browsers use for XMPP: ${enum}."`
	MetricsListen  string   `env:"HERNA_METRICS_LISTEN" group:"Site" placeholder:"HOST:PORT" help:"Private address for /metrics and /debug/pprof; off if empty."`

	SMTPAddr         string `name:"smtp-addr" env:"HERNA_SMTP_ADDR" group:"Mail" placeholder:"HOST:PORT" help:"Mail server for password resets; off if empty."`
	SMTPFrom         string `name:"smtp-from" env:"HERNA_SMTP_FROM" group:"Mail" placeholder:"ADDRESS" help:"The sender of the hall's mail."`
	SMTPUser         string `name:"smtp-user" env:"HERNA_SMTP_USER" group:"Mail" placeholder:"NAME" help:"Login at the mail server."`
	SMTPPassword     string `name:"smtp-password" env:"HERNA_SMTP_PASSWORD" group:"Mail" placeholder:"SECRET" help:"Its password."`
	SMTPPasswordFile string `name:"smtp-password-file" env:"HERNA_SMTP_PASSWORD_FILE" group:"Mail" placeholder:"FILE" help:"File that holds the password."`
	SMTPSecurity     string `name:"smtp-security" env:"HERNA_SMTP_SECURITY" group:"Mail" default:"auto" enum:"auto,starttls,tls,none" help:"One of ${enum}; auto is tls on port 465, and starttls elsewhere."`

	ReturnTime  time.Duration `env:"HERNA_RETURN_TIME" group:"Play" default:"120s" help:"Time to come back to a game after losing the connection."`
	MaxPlaying  int           `env:"HERNA_MAX_PLAYING" group:"Play" default:"4" help:"At how many of their four tables a person may play."`
	MaxGames    int           `env:"HERNA_MAX_GAMES" group:"Play" default:"20000" help:"Games at once in a room."`
	MaxSessions int           `env:"HERNA_MAX_SESSIONS" group:"Play" default:"20000" help:"Tabs connected at once."`
	LimitFactor int           `env:"HERNA_LIMIT_FACTOR" group:"Play" default:"1" help:"Multiplies the limits on one address, for load tests or a very large NAT."`
}

const maxRooms = 32

var roomName = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,39}$`)

func (f *serverFlags) builtInXMPP() bool {
	return f.XMPPJID == "" && len(f.XMPPRoom) == 0 && f.XMPPAnonymousDomain == "" && f.XMPPAddr == "" &&
		f.XMPPBOSHURL == "" && f.XMPPWebSocketURL == "" && !f.XMPPComponent
}

// check finds what is wrong for the parts that will run.
func (f *serverFlags) check(runs parts) error {
	outside := !f.builtInXMPP()
	switch {
	case f.ReturnTime < time.Second || f.ReturnTime > time.Hour:
		return fmt.Errorf("--return-time: %s is out of range; give 1s to 1h", f.ReturnTime)
	case f.MaxPlaying < 1 || f.MaxPlaying > 4:
		return fmt.Errorf("--max-playing: %d is out of range; give 1 to 4", f.MaxPlaying)
	case min(f.MaxGames, f.MaxSessions, f.LimitFactor) < 1 || max(f.MaxGames, f.MaxSessions, f.LimitFactor) > 1_000_000:
		return errors.New("--max-games, --max-sessions and --limit-factor must each be from 1 to 1000000")
	case !outside && (!runs.site || !runs.referees):
		return errors.New("web and referee run apart only on an outside XMPP server; set the --xmpp-… flags, or use herna serve")
	case !outside:
		return nil
	case len(f.Room) > 0:
		return errors.New("--room is for the built-in XMPP server; list an outside server's rooms with --xmpp-room")
	case len(f.XMPPRoom) == 0:
		return errors.New("--xmpp-room is missing; name the room on the outside server, such as hall@muc.example.org")
	case f.XMPPAnonymousDomain == "":
		return errors.New("--xmpp-anonymous-domain is missing; name the domain where players log in anonymously, or if there is none, use --jabber-jid in place of the --xmpp-… flags")
	case runs.referees && f.XMPPJID == "":
		return errors.New("--xmpp-jid is missing; name the referee's account, or its domain with --xmpp-component")
	case runs.site && f.XMPPBOSHURL == "":
		return errors.New("--xmpp-bosh-url is missing; give the server's BOSH address, such as https://example.org/http-bind")
	}
	return nil
}

func (f *serverFlags) rooms() ([]web.Room, error) {
	flag, jids := "--xmpp-room", f.XMPPRoom
	if f.builtInXMPP() {
		flag, jids = "--room", nil
		for _, name := range f.Room {
			jids = append(jids, name+"@"+xmppd.MUCDomain)
		}
		if jids == nil {
			jids = []string{"main@" + xmppd.MUCDomain}
		}
	}
	if len(jids) > maxRooms {
		return nil, fmt.Errorf("%s: %d rooms are too many; list at most %d", flag, len(jids), maxRooms)
	}
	var rooms []web.Room
	for _, jid := range jids {
		jid = strings.ToLower(strings.TrimSpace(jid))
		name, service, _ := strings.Cut(jid, "@")
		switch {
		case service == "":
			return nil, fmt.Errorf("%s: %q is not a room; write it like hall@muc.example.org", flag, jid)
		case !roomName.MatchString(name) || strings.Contains(service, "@"):
			return nil, fmt.Errorf("%s: %q cannot name a room; use up to 40 of a-z, 0-9, _ . -", flag, name)
		case slices.ContainsFunc(rooms, func(r web.Room) bool { return r.Name == name }):
			return nil, fmt.Errorf("%s: two rooms are named %q; rename one", flag, name)
		}
		rooms = append(rooms, web.Room{Name: name, JID: jid})
	}
	return rooms, nil
}

func (f *serverFlags) proxies() ([]netip.Prefix, error) {
	var prefixes []netip.Prefix
	for _, text := range f.TrustedProxies {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			prefix, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is no address or network; write it like 127.0.0.1 or 10.0.0.0/8", text)
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}

// refereeJID gives a room's login. A server takes one connection for each
// component domain, so several rooms need a list of domains.
func (f *serverFlags) refereeJID(room, rooms int) (string, error) {
	if !f.XMPPComponent {
		return f.XMPPJID, nil
	}
	domains := strings.Split(f.XMPPJID, ",")
	if len(domains) != rooms {
		return "", fmt.Errorf("--xmpp-jid: each room needs a component domain of its own; list %d, separated by commas", rooms)
	}
	return strings.TrimSpace(domains[room]), nil
}
