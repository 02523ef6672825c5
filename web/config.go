package web

import (
	"net/netip"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store"
)

// Config is what a Server is made from. Store and Rooms are required.
type Config struct {
	Store *store.Store
	Log   zerolog.Logger
	Rooms []Room // the first is the default

	AnonymousDomain string // where browsers log in to the XMPP server
	BOSHURL         string // absolute, or a path on this site
	WebSocketURL    string // likewise; empty if there is none
	// Transport is "bosh" or "websocket" to force one. With "auto" or nothing,
	// browsers use WebSocket where it connects.
	Transport string
	XMPPAddr  string // where the referees reach that server, if it is known; only /readyz asks

	PublicURL      string         // such as https://hall.example.org; mail needs it
	TrustedProxies []netip.Prefix // whose X-Forwarded-For and X-Forwarded-Proto are believed
	SMTP           SMTP
	LimitFactor    int // multiplies every rate limit, for benchmarks; 1 if 0

	Health  *health.Board // this process's; without one, the admins are told of no trouble
	Process string        // its name among the hall's processes
}

// Room is a playing room.
type Room struct {
	Name string // as its referee's lease has it
	JID  string
}

// SMTP says how to send mail. Without an Addr none is sent.
type SMTP struct {
	Addr     string // host:port
	From     string // such as "Herna <hall@example.org>"
	User     string // empty for no login
	Password string
	Security string // "starttls", "tls" or "none"; with "auto" or nothing, the second on port 465 and the first elsewhere

	Reread func() string // if set, gives the password for each login
}
