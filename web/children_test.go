package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// child is a member of nine who has filled in everything.
func (h *hall) child(nick string) *sitetest.Browser {
	b := h.Member(nick)
	b.Post("/account", "name", "Eliška Malá", "born", time.Now().AddDate(-9, 0, 0).Format(time.DateOnly), "country", "CZ",
		"city", "Brno", "link", "school.example", "about", "Class 3B").Redirected()
	check(h.T, users.SetPhoto(h.T.Context(), h.Store, b.Account.ID, []byte("portrait")))
	h.commit(leases.Batch{Presence: map[int64]bool{b.Account.ID: true}})
	return b
}

func TestAChildShowsOnlyANicknameAndGames(t *testing.T) {
	h := newHall(t)
	kid, stranger, visitor := h.child("kid"), h.Member("stranger"), h.Visitor()
	h.Member("granny")
	kid.Post("/contacts/granny").Redirected()
	stranger.Post("/contacts/kid").Redirected()
	visitor.Get("/players/stranger").Want(http.StatusOK).Without(">kid<")
	game := h.play(kid, stranger)

	personal := []string{"Eliška", "Brno", "Czechia", `"CZ"`, "school.example", "Class 3B", "/photo", `class="online"`, `"online":true`}
	for _, path := range []string{"/players/kid", "/players/kid/games", "/players/kid/events", "/api/v1/players/kid"} {
		stranger.Get(path).Want(http.StatusOK, "kid").Without(personal...).Without("granny", "Last seen", "lastSeen")
	}
	for _, path := range []string{"/contacts", "/api/v1/contacts", "/players/stranger/opponents", "/ladders", "/api/v1/ladders/overall"} {
		stranger.Get(path).Want(http.StatusOK, "kid").Without(personal...).Without("<time")
	}
	visitor.Get("/players/kid/games").Want(http.StatusOK, game)
	stranger.Get("/players/kid/photo").Want(http.StatusNotFound)
	kid.Get("/players/kid/photo").Want(http.StatusOK, "portrait")
	kid.Get("/account").Want(http.StatusOK, "Brno", `value="CZ" selected`)

	check(t, upkeep.Run(t.Context(), h.Store, time.Now().AddDate(9, 0, 1)))
	visitor.Get("/players/kid").Want(http.StatusOK, "Eliška", "Czechia", "granny")
}

func TestOnlyWhomAChildChoseCanMailThem(t *testing.T) {
	h := newHall(t)
	kid, stranger, granny := h.child("kid"), h.Member("stranger"), h.Member("granny")
	kid.Post("/mail/accept", "from", "all").Redirected()
	kid.Post("/contacts/granny").Redirected()
	stranger.Post("/contacts/kid").Redirected()
	write(stranger, "kid").Want(http.StatusForbidden, "kid does not accept")
	write(granny, "kid").Redirected()
}

func TestTheFrontPageDoesNotPointOutAChild(t *testing.T) {
	h := newHall(t)
	h.child("kid")
	h.commit(leases.Batch{Presence: map[int64]bool{h.Member("granny").Account.ID: true}})
	h.Visitor().Get("/").Want(http.StatusOK, ">granny<").Without(">kid<")
}
