package web

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const secret = "correct horse"

var check = sitetest.Check

// hall is the whole site, with the test standing in for its referee.
type hall struct {
	*sitetest.Hall
	server *Server
	lease  *leases.Lease
}

func newHall(t *testing.T, changes ...func(*Config)) *hall {
	t.Helper()
	config := Config{
		Store: sitetest.NewStore(t), Log: zerolog.New(zerolog.NewTestWriter(t)), Rooms: []Room{{Name: "main", JID: "main@rooms.test"}},
		AnonymousDomain: "players.test", BOSHURL: "/bosh",
	}
	for _, change := range changes {
		change(&config)
	}
	server, err := New(config)
	check(t, err)
	return &hall{Hall: &sitetest.Hall{Store: config.Store, Handler: server, T: t}, server: server}
}

func (h *hall) referee() *leases.Lease {
	if h.lease == nil {
		var err error
		h.lease, err = leases.Acquire(h.T.Context(), h.Store, leases.Request{Room: "main", JID: "referee@test/1", TTL: time.Hour})
		check(h.T, err)
		check(h.T, h.lease.Renew(h.T.Context(), true))
	}
	return h.lease
}

func (h *hall) commit(batch leases.Batch) {
	h.T.Helper()
	_, err := h.referee().Commit(h.T.Context(), &batch)
	check(h.T, err)
}

// signUp makes a member who has the password secret.
func (h *hall) signUp(nick, email string) *sitetest.Browser {
	h.T.Helper()
	b := h.Visitor()
	b.Post("/signup", "nick", nick, "password", secret, "password2", secret, "email", email).Redirected()
	var err error
	b.Account, err = users.ByNick(h.T.Context(), h.Store, nick)
	check(h.T, err)
	return b
}

func (h *hall) staff(nick string, role users.Role) *sitetest.Browser {
	h.T.Helper()
	b := h.Member(nick)
	check(h.T, moderation.Appoint(h.T.Context(), h.Store, 0, b.Account.ID, role))
	return b
}

// newGame is a rated game of gomoku that the opener wins with Black.
func newGame(winner, loser *sitetest.Browser) played.Game {
	game := storetest.Won(rand.Text()[:10], winner.Account, loser.Account)
	game.Started = game.Ended.Add(-125 * time.Second)
	return game
}

// play stores a newGame, changed as asked, and returns its code.
func (h *hall) play(winner, loser *sitetest.Browser, changes ...func(*played.Game)) string {
	h.T.Helper()
	game := newGame(winner, loser)
	for _, change := range changes {
		change(&game)
	}
	h.commit(leases.Batch{Finished: []played.Game{game}})
	return game.Code
}

func wantLoggedIn(t *testing.T, b *sitetest.Browser, want bool) {
	t.Helper()
	if got := b.Get("/account").Status == http.StatusOK; got != want {
		t.Fatalf("logged in: %v, want %v", got, want)
	}
}

// wantInOrder fails unless the texts follow one another in the answer's main part.
func wantInOrder(t *testing.T, answer sitetest.Answer, texts ...string) {
	t.Helper()
	_, rest, _ := strings.Cut(answer.Body, "<main")
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%q is missing or out of order among %q:\n%s", text, texts, answer.Body)
		}
	}
}
