// Package doctor checks a hall's configuration step by step, as the referee and a browser would.
package doctor

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/xmppbot"
)

// Config is what herna serve would run with.
type Config struct {
	Store store.Config
	// AcceptLoss says that the operator puts up with a MySQL server that can lose commits.
	AcceptLoss bool
	Rooms      []Room
	// BuiltIn says that the XMPP server is herna's own, and so exists only while the hall runs.
	BuiltIn bool
	// Listen is where a running hall would answer /readyz in plain HTTP, as host:port.
	Listen string
	// Domain is set for a hall that serves HTTPS itself, at HTTPSListen.
	Domain, HTTPSListen string
	// Site is the address of the hall's pages. BOSH and WebSocket may be relative to it.
	Site                             *url.URL
	AnonymousDomain, BOSH, WebSocket string
	Proxies                          clientaddr.Proxies
	// Mail tries the mail server and says what worked, or nothing if there is no server.
	Mail func(context.Context) (string, error)
	// Gateway is the Jabber gateway's login. It has no JID in a hall without one.
	Gateway xmppbot.Config
	// Patience bounds each of a browser's steps.
	Patience time.Duration
}

// Room is one room and its referee's login.
type Room struct {
	Name string
	Bot  xmppbot.Config
}

type doctor struct {
	Config
	out      io.Writer
	failures int
}

// Run prints a line for each step, and returns an error if any failed.
func Run(ctx context.Context, config Config, out io.Writer) error {
	d := &doctor{Config: config, out: out}
	referees, known := d.checkDatabase(ctx)
	running := d.Listen != "" && d.checkRunning(ctx)
	if d.Domain != "" {
		d.checkHTTPS(ctx, running)
	}
	if d.Site != nil {
		d.checkProxy(ctx)
	}
	if d.Mail != nil {
		d.checkMail(ctx)
	}
	for _, room := range d.Rooms {
		d.checkRoom(ctx, room, referees[room.Name], known)
	}
	if d.Gateway.JID != "" {
		d.checkGateway(ctx, referees != nil)
	}
	if d.failures > 0 {
		return fmt.Errorf("%d of the checks failed; see the lines marked FAIL", d.failures)
	}
	return ctx.Err()
}

func (d *doctor) print(mark, step, detail string) {
	_, _ = fmt.Fprintf(d.out, "%-5s %-16s %s\n", mark, step, detail)
}

func (d *doctor) pass(step, detail string) { d.print("ok", step, detail) }
func (d *doctor) skip(step, reason string) { d.print("skip", step, reason) }

func (d *doctor) fail(step string, err error) {
	d.failures++
	d.print("FAIL", step, err.Error())
}

func (d *doctor) checkMail(ctx context.Context) {
	switch detail, err := d.Mail(ctx); {
	case err != nil:
		d.fail("mail", err)
	case detail == "":
		d.skip("mail", "--smtp-addr is not set, so only an admin can reset a forgotten password")
	default:
		d.pass("mail", detail)
	}
}

func (d *doctor) checkRoom(ctx context.Context, room Room, running string, known bool) {
	_, _ = fmt.Fprintf(d.out, "\nRoom %s\n", room.Bot.Room)
	if d.BuiltIn {
		if running == "" {
			d.skip("XMPP", "the server is built in; run doctor again while the hall runs, to try it as a browser")
		} else {
			d.checkAsBrowser(ctx, room, running)
		}
		return
	}
	bot, err := xmppbot.New(room.Bot)
	if err != nil {
		d.fail("configuration", err)
		return
	}
	// A second connection of one component is refused, or takes half of the first one's stanzas.
	if room.Bot.Component && (!known || bare(running) == bare(bot.JID())) {
		d.skip("login", "a referee is, or may be, connected as this component")
		d.checkAsBrowser(ctx, room, running)
		return
	}
	step, err := bot.Check(ctx, d.pass, func() { d.checkAsBrowser(ctx, room, bot.JID()) })
	if err != nil {
		d.fail(step, err)
		d.checkAsBrowser(ctx, room, "")
		return
	}
	d.pass("capacity", capacity(bot.Load()))
}

func capacity(load link.Load) string {
	if load.Rate == 0 {
		return "no rate limit"
	}
	return fmt.Sprintf("%d games at once, on a budget of %d bytes a second; set --xmpp-rate if the server's limit differs", load.Games(), load.Rate)
}

func bare(jid string) string {
	bare, _, _ := strings.Cut(jid, "/")
	return bare
}
