package web

import (
	"net/http"
	"slices"
	"testing"

	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/web/internal/kit"
)

func TestAResetThatCannotBeMailedSaysSoAndCostsNothing(t *testing.T) {
	var trouble mailTrouble
	trouble.senders.Store(true)
	h, received := newTroubledHall(t, &trouble)
	h.signUp("ann", "ann@club.example")
	h.Member("bob") // who has no address
	visitor := h.Visitor()
	for _, who := range []string{"nobody", "bob", "ann", "ann", "ann", "ann"} {
		visitor.Post("/reset", "who", who).Want(http.StatusServiceUnavailable, "no link was sent", `value="`+who+`"`)
	}

	// That one address is refused must not show, nor use up its owner's three links.
	trouble.senders.Store(false)
	trouble.recipients.Store(true)
	for range 4 {
		visitor.Post("/reset", "who", "ann").Redirected()
		nextMail(t, received)
	}
	trouble.recipients.Store(false)
	visitor.Post("/reset", "who", "ann").Redirected()
	nextLink(t, received, "ann@club.example", "Your new password for Herna")
}

func TestAResetLinkLogsInUntilTheBrowserCloses(t *testing.T) {
	h := newHall(t)
	link, err := moderation.GrantResetLink(t.Context(), h.Store, 0, h.Member("ann").Account.ID)
	check(t, err)
	answer := h.Visitor().Post("/reset/"+link, "password", secret, "password2", secret)
	cookies := (&http.Response{Header: answer.Header}).Cookies()
	at := slices.IndexFunc(cookies, func(c *http.Cookie) bool { return c.Name == kit.SessionCookie })
	if at < 0 || cookies[at].MaxAge != 0 || !cookies[at].Expires.IsZero() {
		t.Errorf("the cookies are %v", cookies)
	}
}
