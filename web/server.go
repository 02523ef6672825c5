// Package web serves the hall's pages, its HTTP API and the browser client. It
// shares nothing with the referees but the database.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/herna-hall/herna/store/presence"
	"github.com/herna-hall/herna/web/internal/accounts"
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/api"
	"github.com/herna-hall/herna/web/internal/community"
	"github.com/herna-hall/herna/web/internal/computer"
	"github.com/herna-hall/herna/web/internal/correspondence"
	"github.com/herna-hall/herna/web/internal/embeds"
	"github.com/herna-hall/herna/web/internal/events"
	"github.com/herna-hall/herna/web/internal/explorer"
	"github.com/herna-hall/herna/web/internal/firstadmin"
	"github.com/herna-hall/herna/web/internal/fiveanalysis"
	"github.com/herna-hall/herna/web/internal/freeboard"
	"github.com/herna-hall/herna/web/internal/front"
	"github.com/herna-hall/herna/web/internal/games"
	"github.com/herna-hall/herna/web/internal/identity"
	"github.com/herna-hall/herna/web/internal/kept"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/ladders"
	"github.com/herna-hall/herna/web/internal/learn"
	"github.com/herna-hall/herna/web/internal/mailer"
	"github.com/herna-hall/herna/web/internal/members"
	"github.com/herna-hall/herna/web/internal/notices"
	"github.com/herna-hall/herna/web/internal/play"
	"github.com/herna-hall/herna/web/internal/players"
	"github.com/herna-hall/herna/web/internal/puzzles"
	"github.com/herna-hall/herna/web/internal/report"
	"github.com/herna-hall/herna/web/internal/schools"
)

//go:embed static
var embedded embed.FS

// Server is the site. The http.Server that carries it should limit the time and
// size of headers; the site limits those of bodies.
type Server struct {
	site       *kit.Site
	mailer     *mailer.Mailer // nil without SMTP
	firstAdmin *firstadmin.Link
}

// New checks the configuration and returns the site.
func New(config Config) (*Server, error) {
	if config.Store == nil || len(config.Rooms) == 0 {
		return nil, errors.New("the site needs a store and at least one room")
	}
	site, err := newSite(config)
	if err != nil {
		return nil, err
	}
	s := &Server{site: site, firstAdmin: firstadmin.Mount(site)}
	if s.mailer, err = newMailer(config); err != nil {
		return nil, err
	}
	if s.mailer != nil {
		s.mailer.HallName = func() string { return site.Hall().OwnName }
	}
	err = play.Mount(site, play.Connection{
		Domain: config.AnonymousDomain, BOSH: config.BOSHURL, WebSocket: config.WebSocketURL, Transport: config.Transport,
		XMPPAddr: config.XMPPAddr,
	})
	if err != nil {
		return nil, err
	}
	accounts.Mount(site, s.mailer)
	notices.Mount(site, s.mailer)
	members.Mount(site, s.mailer)
	for _, mount := range []func(*kit.Site){
		identity.Mount, schools.Mount, front.Mount, ladders.Mount, players.Mount, community.Mount,
		games.Mount, correspondence.Mount, fiveanalysis.Mount, freeboard.Mount, learn.Mount, events.Mount, computer.Mount, admin.Mount, api.Mount,
		embeds.Mount, report.Mount, kept.Mount, explorer.Mount, puzzles.Mount,
	} {
		mount(site)
	}
	s.mountHealth(config)
	site.Every(time.Second, "heartbeat", func(ctx context.Context) error { return presence.Beat(ctx, config.Store) })
	return s, nil
}

func newSite(config Config) (*kit.Site, error) {
	static, err := fs.Sub(embedded, "static")
	if err != nil {
		return nil, err
	}
	settings := kit.Settings{
		Store: config.Store, Log: config.Log, Static: static,
		PublicURL: strings.TrimSuffix(config.PublicURL, "/"), Proxies: config.TrustedProxies,
		Connect: []string{config.BOSHURL, config.WebSocketURL}, LimitFactor: config.LimitFactor,
	}
	for _, room := range config.Rooms {
		settings.Rooms = append(settings.Rooms, kit.Room(room))
	}
	return kit.NewSite(settings)
}

// OfferFirstAdmin gives the path of a one-time link that makes an admin, or nothing if the hall has one.
func (s *Server) OfferFirstAdmin(ctx context.Context) (string, error) { return s.firstAdmin.Offer(ctx) }

// ServeHTTP answers a request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.site.ServeHTTP(w, r) }

// Run sends mail, purges what has expired and tells the referees that the site
// is up, until ctx ends.
func (s *Server) Run(ctx context.Context) {
	var running sync.WaitGroup
	if s.mailer != nil {
		running.Go(func() { s.mailer.Run(ctx) })
	}
	s.site.Run(ctx)
	running.Wait()
}
