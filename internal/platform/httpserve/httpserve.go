// Package httpserve runs an HTTP server that slow, silent or numerous
// connections cannot exhaust.
package httpserve

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 75 * time.Second
	maxHeaderBytes = 16 << 10
	stopAllowance  = 3 * time.Second
)

// Limits bound the open connections. A WebSocket stops counting once it is
// upgraded, as the XMPP server has limits of its own.
type Limits struct {
	Total, PerAddress int
	// Proxies carry many people's connections, and have no limit of their own.
	Proxies clientaddr.Proxies
}

// Serve answers on the listener until ctx ends, and then lets requests finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, limits Limits, errorLog io.Writer) error {
	counter := &counter{limits: limits, open: map[net.Conn]string{}, byAddress: map[string]int{}}
	server := &http.Server{
		Handler: handler, ConnState: counter.track, ErrorLog: log.New(withoutHandshakes{errorLog}, "", 0),
		ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stop, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopAllowance)
	defer cancel()
	if err := server.Shutdown(stop); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// withoutHandshakes drops the line that every scanner of a public port would cost.
type withoutHandshakes struct{ log io.Writer }

func (w withoutHandshakes) Write(line []byte) (int, error) {
	if bytes.HasPrefix(line, []byte("http: TLS handshake error")) {
		return len(line), nil
	}
	return w.log.Write(line)
}

type counter struct {
	limits    Limits
	mu        sync.Mutex
	open      map[net.Conn]string
	byAddress map[string]int
}

func (c *counter) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		if !c.add(conn) {
			// A fresh socket's buffer takes this at once, but TLS would first wait for the peer, and hold up every other.
			if _, secure := conn.(*tls.Conn); !secure {
				_, _ = io.WriteString(conn, "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\n\r\nToo many connections.\n")
			}
			_ = conn.Close()
		}
	case http.StateHijacked, http.StateClosed:
		c.remove(conn)
	default:
	}
}

func (c *counter) add(conn net.Conn) bool {
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
	addr := peer.Addr().Unmap()
	key := clientaddr.Key(addr)
	proxy := slices.ContainsFunc(c.limits.Proxies, func(p netip.Prefix) bool { return p.Contains(addr) })
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.open) >= c.limits.Total || !proxy && c.byAddress[key] >= c.limits.PerAddress {
		return false
	}
	c.open[conn] = key
	c.byAddress[key]++
	return true
}

func (c *counter) remove(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key, counted := c.open[conn]
	if !counted {
		return
	}
	delete(c.open, conn)
	if c.byAddress[key]--; c.byAddress[key] == 0 {
		delete(c.byAddress, key)
	}
}
