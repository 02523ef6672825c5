package web

import (
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/gateway"
)

func TestAMemberLinksAndUnlinksAJabberAddress(t *testing.T) {
	const page = "/account/jabber"
	h := newHall(t)
	ann := h.signUp("ann", "")
	ann.Get(page).Want(http.StatusOK, "This hall has no Jabber address").Without("Get a code")

	lease, err := gateway.Acquire(t.Context(), h.Store, gateway.Request{Address: "hall@example.org", Room: "club@muc.example.org", TTL: time.Hour})
	check(t, err)
	ann.Get(page).Want(http.StatusOK, "not connected to Jabber", "Get a code", "xmpp:club@muc.example.org?join")
	check(t, lease.Renew(t.Context(), gateway.State{Up: true}))
	ann.Post(page, "current", "wrong horse").Want(http.StatusForbidden).Without("xmpp:hall@", "not connected")
	shown := ann.Post(page, "current", secret).Want(http.StatusOK, "xmpp:hall@example.org?message;body=link%20")

	_, err = gateway.Link(t.Context(), h.Store, regexp.MustCompile(`>link (\w+)<`).FindStringSubmatch(shown.Body)[1], "ann@example.org")
	check(t, err)
	ann.Get(page).Want(http.StatusOK, "ann@example.org")
	ann.Post(page + "/unlink").Redirected()
	ann.Get(page).Want(http.StatusOK, "no longer linked").Without("ann@example.org")
}
