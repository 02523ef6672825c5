package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/readiness"
)

// mountHealth gives a process without the site its two probes.
func (p *process) mountHealth(mux *http.ServeMux) {
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	mux.Handle("GET /readyz", p.readiness)
}

func (p *process) newReadiness() *readiness.Check {
	return readiness.New(readiness.Config{
		Store: p.store, Log: p.log, Rooms: p.roomNames(), EveryRoom: true, PublicURL: p.PublicURL, XMPPAddr: p.XMPPAddr,
		AnonymousDomain: p.XMPPAnonymousDomain, BOSH: p.XMPPBOSHURL, WebSocket: p.XMPPWebSocketURL, Transport: p.Transport,
	})
}

func (p *process) roomNames() (names []string) {
	for _, room := range p.rooms {
		names = append(names, room.Name)
	}
	return names
}

// checkAlone finds a living referee that is another process's. The built-in XMPP server
// leads only to this one's, so nobody could play through it.
func (p *process) checkAlone(referees map[string]string) error {
	for room, jid := range referees {
		if p.xmpp != nil && !p.links.owns(room, jid) {
			return fmt.Errorf("another herna is running the room %s on %s, so nobody could play through this one; stop it, or give this one other --data or --db", room, p.store.Config)
		}
	}
	return nil
}

// guardReadiness adds to the site's /readyz what only this process knows.
func (p *process) guardReadiness(site http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if obstacle := p.ownObstacle(r.Context()); obstacle != "" {
			w.Header().Set("Cache-Control", "no-store")
			http.Error(w, obstacle, http.StatusServiceUnavailable)
			return
		}
		site.ServeHTTP(w, r)
	}
}

// ownObstacle may be read by anybody.
func (p *process) ownObstacle(ctx context.Context) string {
	if p.certificate != nil && !p.certificate.Valid() {
		return noCertificate
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	referees, err := p.readiness.Referees(ctx)
	switch {
	case err != nil: // the site tells of that
	case p.checkAlone(referees) != nil:
		return "another herna runs the hall"
	case len(referees) == 0 && p.links.anyDown():
		return "the referee has no link to the XMPP server"
	}
	return ""
}

// announce prints the address to open, as soon as a visitor could play there. It
// goes on asking, so that the log tells of a hall that is no longer ready.
func (p *process) announce(ctx context.Context, runs parts) error {
	started, open := time.Now(), false
	for {
		pause := time.Minute
		if !open {
			pause = min(50*time.Millisecond+time.Since(started)/10, time.Second)
		}
		if !sleep(ctx, pause) {
			return nil
		}
		referees, _ := p.readiness.Referees(ctx)
		if err := p.checkAlone(referees); err != nil {
			return err
		}
		// The site is ready with one room, but those that this process runs are all about to open.
		if !open && runs.referees && len(referees) < len(p.rooms) {
			continue
		}
		if p.answersReady(ctx) && !open {
			open = true
			if runs.site {
				p.welcome(ctx, runs)
			}
		}
	}
}

func (p *process) welcome(ctx context.Context, runs parts) {
	fmt.Println("Herna is open at", p.ownURL())
	if !runs.referees { // there may be several such, and only this one would know its link
		return
	}
	if path, err := p.site.OfferFirstAdmin(ctx); err != nil {
		p.log.Warn().Err(err).Msg("cannot tell whether the hall has an admin; see herna admin staff")
	} else if path != "" {
		fmt.Println("To become its first admin, open this one-time link:", strings.TrimSuffix(cmp.Or(p.PublicURL, p.ownURL()), "/")+path)
	}
}

func (p *process) ownURL() string {
	if p.certificate != nil {
		return p.PublicURL
	}
	address := p.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}

func (p *process) answersReady(ctx context.Context) bool {
	return readiness.Ask(ctx, p.plain.Addr().String()) == nil
}
