// Package firstadmin serves the one-time link that gives a hall without an admin its first.
package firstadmin

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"net/http"
	"slices"
	"sync"

	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

var errSpent = kit.Refuse(http.StatusNotFound, "setup-spent")

// Link lives only in this process's memory, so that no backup or earlier run's log holds one that works.
type Link struct {
	site *kit.Site
	page *kit.Page[view]

	mu     sync.Mutex
	secret string // empty while there is no link
}

type view struct {
	Path string
	Nick string // of the member who would become the admin
}

// Mount adds the routes, which lead nowhere until Offer.
func Mount(s *kit.Site) *Link {
	l := &Link{site: s, page: kit.NewPage[view](s, templates, "templates/setup.html")}
	s.Handle("GET /setup/{secret}", kit.Public, l.show)
	s.Handle("POST /setup/{secret}", kit.Member, l.claim)
	return l
}

// Offer makes the link and gives its path, or nothing if the hall has an admin.
func (l *Link) Offer(ctx context.Context) (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if has, err := l.hasAdmin(ctx); has || err != nil {
		return "", err
	}
	l.secret = rand.Text()
	return "/setup/" + l.secret, nil
}

func (l *Link) hasAdmin(ctx context.Context) (bool, error) {
	staff, err := moderation.Staff(ctx, l.site.Store)
	return slices.ContainsFunc(staff, func(a users.Account) bool { return a.Role == users.Admin }), err
}

// check needs the lock.
func (l *Link) check(r *kit.Request) error {
	if l.secret == "" || subtle.ConstantTimeCompare([]byte(l.secret), []byte(r.PathValue("secret"))) != 1 {
		return errSpent
	}
	has, err := l.hasAdmin(r.Context())
	if has {
		l.secret = ""
		return errSpent
	}
	return err
}

// show leaves the link unused, since programs that preview links open them too.
func (l *Link) show(r *kit.Request) error {
	l.mu.Lock()
	err := l.check(r)
	l.mu.Unlock()
	if err != nil {
		return err
	}
	shown := view{Path: r.URL.Path}
	if r.Has(kit.Member) {
		shown.Nick = r.Account.Nick
	}
	return l.page.Render(r, kit.Head{Title: r.T("setup.title"), Width: kit.Narrow}, shown)
}

func (l *Link) claim(r *kit.Request) error {
	if err := l.appoint(r); err != nil {
		return err
	}
	l.site.Log.Info().Str("nick", r.Account.Nick).Msg("the one-time link has made the first admin")
	r.Flash("setup.done")
	return r.Redirect("/admin")
}

func (l *Link) appoint(r *kit.Request) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.check(r)
	if err == nil {
		err = moderation.Appoint(r.Context(), l.site.Store, 0, r.Account.ID, users.Admin)
	}
	if err == nil {
		l.secret = ""
	}
	return err
}
