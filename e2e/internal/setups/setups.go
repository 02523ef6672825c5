// Package setups starts a whole hall in each of the ways that an operator can.
package setups

import (
	"context"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// The set-ups.
const (
	BuiltInWebSocket = "builtin-websocket" // the defaults
	BuiltInBOSH      = "builtin-bosh"      // the defaults, over BOSH
	Prosody          = "prosody"           // MariaDB, BOSH only, the referee an account
	Ejabberd         = "ejabberd"          // SQLite, both transports, the referee a component
)

// All lists the set-ups.
var All = []string{BuiltInWebSocket, BuiltInBOSH, Prosody, Ejabberd}

// Hall is a running herna and the servers under it.
type Hall struct {
	*scratch.Herna
	// AdminLink makes the first admin. Only Packaged has one.
	AdminLink string
	DSN       string            // empty on SQLite
	files     map[string]string // for herna's working directory
	closers   []func()
}

// Start starts a set-up. The flags go to herna serve.
func Start(ctx context.Context, name string, flags ...string) (*Hall, error) {
	if name == Packaged {
		return startPackaged(ctx, flags)
	}
	binary, err := testenv.Binary()
	if err != nil {
		return nil, err
	}
	hall, addr := &Hall{}, scratch.FreeAddr()
	own, err := hall.startServers(ctx, name, addr)
	if err == nil {
		hall.Herna, err = scratch.StartHerna(ctx, scratch.HernaOptions{Binary: binary, Addr: addr, Flags: slices.Concat(own, flags), Files: hall.files})
	}
	if err != nil {
		hall.Close()
		return nil, err
	}
	hall.closers = append(hall.closers, hall.Herna.Close)
	return hall, nil
}

// startServers returns herna's flags for them.
func (h *Hall) startServers(ctx context.Context, name, addr string) ([]string, error) {
	switch name {
	case BuiltInWebSocket:
		return []string{"--transport=websocket"}, nil
	case BuiltInBOSH:
		return []string{"--transport=bosh"}, nil
	case Public:
		return h.followGuide(ctx, addr)
	case Prosody, Ejabberd:
	default:
		return nil, fmt.Errorf("no set-up is named %q; choose %s, %s or one of %v", name, Public, Packaged, All)
	}
	xmpp, err := scratch.StartXMPP(ctx, scratch.XMPPOptions{Kind: scratch.XMPPKind(name)})
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, xmpp.Close)
	if name == Ejabberd {
		return append(xmpp.ComponentFlags(scratch.Component), xmpp.WebSocketFlag()), nil
	}
	var drop func() error
	if h.DSN, drop, err = testenv.StartDatabase(ctx, scratch.MariaDB); err != nil {
		return nil, err
	}
	h.closers = append(h.closers, func() { _ = drop() }) // its server is scratch too
	return append(xmpp.AccountFlags(), "--xmpp-rate=-1", "--db="+h.DSN), nil
}

// Close stops everything.
func (h *Hall) Close() {
	for _, closer := range slices.Backward(h.closers) {
		closer()
	}
}
