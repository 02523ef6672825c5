// Package notices shows members what store/bell holds for them, lets them choose their channels,
// and delivers two of those: e-mail and Web Push.
package notices

import (
	"context"
	"embed"
	"time"

	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
)

//go:embed templates
var templates embed.FS

const reminderPoll = 30 * time.Second

type feature struct {
	*kit.Site
	mailer *mailer.Mailer // nil without SMTP
	pusher *pusher        // nil without a public address, which push services want as the sender's

	changes        *kit.Limiter
	linksByAddress *kit.Limiter

	listPage     *kit.Page[listView]
	settingsPage *kit.Page[settingsView]
	linkPage     *kit.Page[linkView]
}

// Mount adds the package's routes and background work to the site.
func Mount(s *kit.Site, sender *mailer.Mailer) { mount(s, sender) }

func mount(s *kit.Site, sender *mailer.Mailer) *feature {
	f := &feature{
		Site: s, mailer: sender,

		changes:        s.NewLimiter(60, time.Second),
		linksByAddress: s.NewLimiter(50, time.Minute),

		listPage:     kit.NewPage[listView](s, templates, "templates/list.html"),
		settingsPage: kit.NewPage[settingsView](s, templates, "templates/settings.html"),
		linkPage:     kit.NewPage[linkView](s, templates, "templates/link.html"),
	}
	s.Handle("GET /notices", kit.Member, f.showList)
	s.Handle("POST /notices/latest", kit.Member, f.showLatest)
	s.Handle("GET /api/v1/notices/unread", kit.Member, f.countUnread)
	s.Handle("POST /api/v1/notices/{id}/read", kit.Member, f.read)
	s.Handle("GET "+settingsPath, kit.Member, f.showSettings)
	s.Handle("POST "+settingsPath, kit.Member, f.choose)
	s.Handle("POST "+settingsPath+"/confirm", kit.Member, f.askToConfirm)
	s.Handle("GET "+confirmPath+"{secret}", kit.Public, f.confirm)
	s.Handle("POST "+confirmPath+"{secret}", kit.Public, f.confirm)
	s.Handle("GET "+unsubscribePath+"{secret}", kit.Public, f.unsubscribe)
	s.Handle("POST "+unsubscribePath+"{secret}", kit.Public, f.unsubscribe)
	s.Repeatable("POST "+confirmPath+"{secret}", "POST "+unsubscribePath+"{secret}")
	s.Every(reminderPoll, "reminders", func(ctx context.Context) error { return contests.Remind(ctx, s.Store) })
	if sender != nil {
		s.Every(courierPoll, "notices by mail", f.mailCourier().deliver)
	}
	if s.PublicURL != "" {
		f.pusher = newPusher(s)
		s.HandleBare("GET /worker.js", f.serveWorker)
		s.Handle("GET /api/v1/notices/push", kit.Member, f.showPushKey)
		s.Handle("PUT /api/v1/notices/push", kit.Member, f.subscribe)
		s.Handle("DELETE /api/v1/notices/push", kit.Member, f.stopPushes)
		s.Every(courierPoll, "notices by push", f.pushCourier().deliver)
	}
	return f
}

// mailCourier allows for a server that takes its time over each step, and gives a sender few connections.
func (f *feature) mailCourier() courier {
	return courier{store: f.Store, log: f.Log, channel: bell.Mail, atOnce: 2, patience: 100 * time.Second, send: f.mail}
}

func (f *feature) pushCourier() courier {
	return courier{store: f.Store, log: f.Log, channel: bell.Push, atOnce: 16, patience: 15 * time.Second, send: f.pusher.push}
}
