package schools

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// A pupil may post to these routes, and to those below the ones that end in a slash. They are listed,
// rather than the closed ones, so that a new feature is closed until somebody has thought about pupils.
var openToPupils = []string{
	"/account/password", "/account/logout", "/account/notices", "/notices/", "/api/v1/notices/", "/my/leave", "/my/leave/",
	"/mail/", "/contacts", "/contacts/", "/api/v1/contacts/", "/blocks/", "/api/v1/blocks/", "/report/",
	"/api/v1/analyses/{key}", "/analyses/{key}/name", "/analyses/{key}/delete", // but no link, which would show a pupil to outsiders
	"/challenges/", "/api/v1/challenges/", "/events/{id}", "/leagues/{id}", "/leagues/{id}/teams/", "/leagues/{id}/matches/",
}

// closedForms are pages that would only lead a pupil to a refusal.
var closedForms = []string{"/account/jabber", "/account/bots", "/forum/new", "/events/new", "/leagues/new"}

var errPupil = kit.Refuse(http.StatusForbidden, "pupil")

func (f *feature) fence(r *kit.Request, access kit.Access) error {
	if access != kit.Public && r.Account != nil && r.Account.Pupil() && !pupilMay(r) {
		return errPupil
	}
	if err := f.hideGame(r); err != nil {
		return err
	}
	return f.hidePupil(r, access)
}

func pupilMay(r *kit.Request) bool {
	method, path, _ := strings.Cut(r.Pattern, " ")
	if method == http.MethodGet {
		return !slices.Contains(closedForms, path)
	}
	return slices.ContainsFunc(openToPupils, func(open string) bool {
		return path == open || strings.HasSuffix(open, "/") && strings.HasPrefix(path, open)
	})
}

// hidePupil answers every address with a pupil's nickname in it as if there were no such account.
func (f *feature) hidePupil(r *kit.Request, access kit.Access) error {
	nick := r.PathValue("nick")
	if nick == "" {
		return nil
	}
	named, err := users.ByNick(r.Context(), f.Store, nick)
	if errors.Is(err, store.ErrNotFound) || err == nil && !named.Pupil() {
		return nil
	}
	publicAPI := access == kit.Public && strings.HasPrefix(r.URL.Path, "/api/") // which answers everybody alike
	if err == nil && (publicAPI || r.Account == nil || r.Account.Apart(named) && !r.Has(kit.Moderator)) {
		return kit.ErrNotFound
	}
	return err
}
