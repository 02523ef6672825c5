package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/readiness"
)

// mountHealth gives a process without the site its two probes.
func (p *process) mountHealth(mux *http.ServeMux) {
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	mux.Handle("GET /readyz", p.newReadiness())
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

// announce prints the address to open, as soon as a visitor could play there. It
// goes on asking, so that the log tells of a hall that is no longer ready.
func (p *process) announce(ctx context.Context, runs parts) error {
	rooms := p.newReadiness()
	started, open := time.Now(), false
	for {
		pause := time.Minute
		if !open {
			pause = min(50*time.Millisecond+time.Since(started)/10, time.Second)
		}
		if !sleep(ctx, pause) {
			return nil
		}
		if !open && runs.referees {
			// The site is ready with one room, but those that this process runs are all about to open.
			if referees, _ := rooms.Referees(ctx); len(referees) < len(p.rooms) {
				continue
			}
		}
		if p.answersReady(ctx) && !open {
			open = true
			if runs.site {
				fmt.Println("Herna is open at", p.ownURL())
			}
		}
	}
}

func (p *process) ownURL() string {
	address := p.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}

func (p *process) answersReady(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.listener.Addr().String()+"/readyz", http.NoBody)
	if err != nil {
		return false
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
