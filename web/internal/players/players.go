// Package players serves a player's profile, game history and opponents.
package players

import (
	"embed"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const rowsPerPage = 30

type feature struct {
	*kit.Site
	downloads *kit.Limiter

	overviewPage  *kit.Page[overview]
	historyPage   *kit.Page[history]
	opponentsPage *kit.Page[opponents]
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{
		Site: s, downloads: s.NewLimiter(40, 10*time.Second),

		overviewPage:  kit.NewPage[overview](s, templates, "templates/header.html", "templates/overview.html", "templates/games.html"),
		historyPage:   kit.NewPage[history](s, templates, "templates/header.html", "templates/history.html", "templates/games.html"),
		opponentsPage: kit.NewPage[opponents](s, templates, "templates/header.html", "templates/opponents.html"),
	}
	s.Handle("GET /players/{nick}", kit.Public, f.showOverview)
	s.Handle("GET /players/{nick}/games", kit.Public, f.showHistory)
	s.Handle("GET /players/{nick}/download", kit.Public, f.downloadHistory)
	s.Handle("GET /players/{nick}/opponents", kit.Public, f.showOpponents)
	s.Handle("GET /players/{nick}/photo", kit.Public, f.sendPhoto)
}

// header is the top of each of a player's pages.
type header struct {
	kit.Person
	Profile users.Profile // empty if it is hidden
	Age     int           // 0 if it is not to be shown
	Banned  bool
	Tab     string

	Own       bool
	CanRelate bool // the viewer is another member
	Moderator bool
	Relation  social.Relation
	Reasons   []social.MarkReason
}

// Hidden tells whether the pages show only the nickname and games.
func (h header) Hidden() bool { return h.Banned || h.Child }

// Initial stands in for a photo.
func (h header) Initial() string { return strings.ToUpper(string([]rune(h.Nick)[:1])) }

// LanguageName is the player's language in itself, or empty.
func (h header) LanguageName() string {
	if h.Hidden() || !locale.Known(h.Language) {
		return ""
	}
	return locale.For(h.Language).Name
}

func (f *feature) header(r *kit.Request, tab string) (header, error) {
	account, err := users.ByNick(r.Context(), f.Store, r.PathValue("nick"))
	people, err := r.WithPresence([]users.Account{account}, err)
	if err != nil {
		return header{}, err
	}
	now := time.Now().In(f.Zone)
	h := header{
		Person: people[0], Banned: account.Banned(now), Tab: tab, Reasons: social.MarkReasons(),
		Own: r.Has(kit.Member) && r.Account.ID == account.ID, Moderator: r.Has(kit.Moderator),
	}
	if !h.Hidden() {
		if h.Profile, err = users.ProfileOf(r.Context(), f.Store, account.ID); err != nil {
			return h, err
		}
		h.Age = shownAge(h.Profile.Born, now)
	}
	if h.CanRelate = r.Has(kit.Member) && !h.Own && account.Deleted.IsZero(); h.CanRelate {
		h.Relation, err = social.RelationTo(r.Context(), f.Store, r.Account.ID, account.ID)
	}
	return h, err
}

// shownAge is 0 for somebody who gave no date.
func shownAge(born string, now time.Time) int {
	day, err := time.ParseInLocation(time.DateOnly, born, now.Location())
	if err != nil {
		return 0
	}
	age := now.Year() - day.Year()
	if day.AddDate(age, 0, 0).After(now) {
		age--
	}
	return age
}

func head(title string) kit.Head { return kit.Head{Title: title, Styles: []string{"site"}} }

func (f *feature) sendPhoto(r *kit.Request) error {
	account, err := users.ByNick(r.Context(), f.Store, r.PathValue("nick"))
	if err != nil {
		return err
	}
	own := r.Has(kit.Member) && r.Account.ID == account.ID
	if account.Child && !own || account.Banned(time.Now()) && !r.Has(kit.Moderator) {
		return kit.ErrNotFound
	}
	jpeg, err := users.PhotoOf(r.Context(), f.Store, account.ID)
	if err != nil {
		return err
	}
	r.W.Header().Set("Content-Type", "image/jpeg")
	r.W.Header().Set("Content-Length", strconv.Itoa(len(jpeg)))
	if !account.Child {
		r.W.Header().Set("Cache-Control", "private, max-age=86400") // pages name each new photo differently
	}
	r.W.WriteHeader(http.StatusOK)
	_, _ = r.W.Write(jpeg) // nothing can be done for a reader that has gone
	return nil
}
