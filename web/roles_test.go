package web

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// admitted is written out here, and not taken from the code under test.
var admitted = map[kit.Access]string{
	kit.Public:    "visitor guest member arbiter moderator admin",
	kit.Player:    "guest member arbiter moderator admin",
	kit.Member:    "member arbiter moderator admin",
	kit.Arbiter:   "arbiter admin",
	kit.Moderator: "moderator admin",
	kit.Staff:     "arbiter moderator admin",
	kit.Admin:     "admin",

	kit.MemberOrBot: "member arbiter moderator admin",
}

func TestPrivatePartsOfTheSiteAreGuarded(t *testing.T) {
	barred := map[string]string{"/admin": "member", "/account": "guest", "/mail": "guest", "/forum": "guest", "/contacts": "guest"}
	for _, route := range newHall(t).server.site.Routes() {
		for prefix, role := range barred {
			if strings.Contains(route.Pattern, " "+prefix) && strings.Contains(admitted[route.Access], role) {
				t.Errorf("%s admits a %s", route.Pattern, role)
			}
		}
	}
}

var wildcard = regexp.MustCompile(`\{[^}]*\}`)

// tryRoute asks for a route with values that name real things, and with the
// fields of an admin's forms.
func tryRoute(b *sitetest.Browser, pattern, game string) sitetest.Answer {
	method, path, found := strings.Cut(pattern, " ")
	if !found {
		method, path = http.MethodGet, pattern
	}
	path = wildcard.ReplaceAllStringFunc(path, func(name string) string {
		if value, ok := map[string]string{"{$}": "", "{nick}": "alice", "{code}": game}[name]; ok {
			return value
		}
		return "1"
	})
	const fields = "nick=alice&role=admin&letter=1&reply=1&id=1&kind=news&slug=x&title=x&body=x&published=1&reason=x"
	if method == http.MethodGet {
		return b.Get(path + "?" + fields)
	}
	return b.Send(method, path, "application/x-www-form-urlencoded", strings.NewReader(fields))
}

func turnedAway(answer sitetest.Answer) bool {
	return answer.Status == http.StatusForbidden || answer.Status == http.StatusUnauthorized ||
		strings.HasPrefix(answer.Header.Get("Location"), "/login?next=")
}

func TestEveryRouteByEveryRole(t *testing.T) {
	t.Parallel()
	const private = "meet me by the old mill"
	h := newHall(t, func(c *Config) { c.LimitFactor = 100 })
	alice, bob := h.Member("alice"), h.Member("bob")
	game := h.play(alice, bob)
	alice.Post("/mail/new", "to", "bob", "subject", private, "body", private).Redirected()
	bob.Get("/mail/1").Want(http.StatusOK, private)
	people := map[string]users.Account{
		"member": h.Member("carol").Account, "arbiter": h.staff("dave", users.Arbiter).Account,
		"moderator": h.staff("erin", users.Moderator).Account, "admin": h.staff("frank", users.Admin).Account,
	}
	guest, err := users.StartGuest(t.Context(), h.Store, "en", "")
	check(t, err)
	people["guest"] = guest.Account
	enter := func(role string) *sitetest.Browser {
		if role == "visitor" {
			return h.Visitor()
		}
		return h.LogIn(people[role])
	}

	for role := range strings.FieldsSeq(admitted[kit.Public]) {
		if role == "admin" { // who comes last
			wantNothingOfAnAdminsDone(t, h)
		}
		b := enter(role)
		for _, route := range h.server.site.Routes() {
			answer := tryRoute(b, route.Pattern, game).Without(private)
			if strings.Contains(strings.Join(answer.Header.Values("Set-Cookie"), " "), kit.SessionCookie) {
				b = enter(role) // the route logged in or out
			}
			if !slices.Contains(strings.Fields(admitted[route.Access]), role) && !turnedAway(answer) {
				t.Errorf("%s let a %s in: %d", route.Pattern, role, answer.Status)
			}
			if answer.Status == http.StatusInternalServerError {
				t.Errorf("%s failed for a %s", route.Pattern, role)
			}
		}
	}
	if letters, err := social.Inbox(t.Context(), h.Store, bob.Account.ID, store.Span{Limit: 10}); err != nil || len(letters) != 1 {
		t.Errorf("bob is left with %v, %v", letters, err)
	}
}

func wantNothingOfAnAdminsDone(t *testing.T, h *hall) {
	t.Helper()
	staff, err := moderation.Staff(t.Context(), h.Store)
	check(t, err)
	_, articles, err := articles.All(t.Context(), h.Store, store.Span{Limit: 1})
	check(t, err)
	if len(staff) != 3 || articles != 0 {
		t.Errorf("without an admin the hall came to have %d staff and %d articles", len(staff), articles)
	}
}

func TestEveryChangeIsRefusedFromAnotherSite(t *testing.T) {
	h := newHall(t)
	admin := h.staff("frank", users.Admin)
	for _, header := range []http.Header{
		{"Origin": {"https://elsewhere.example"}}, {"Origin": {"null"}}, {"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}},
	} {
		admin.Header = header
		for _, route := range h.server.site.Routes() {
			if strings.HasPrefix(route.Pattern, "GET ") || route.Pattern == "/" {
				continue
			}
			if answer := tryRoute(admin, route.Pattern, "x"); answer.Status != http.StatusForbidden {
				t.Errorf("%s with %v: status %d", route.Pattern, header, answer.Status)
			}
		}
	}
	admin.Header = http.Header{"Origin": {"http://example.com"}}
	admin.Post("/theme", "theme", "dark").Redirected()
}
