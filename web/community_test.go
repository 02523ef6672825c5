package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func write(from *sitetest.Browser, to string) sitetest.Answer {
	return from.Post("/mail/new", "to", to, "subject", "Club night", "body", "<b>Friday</b>?")
}

func TestALetterReachesSeveralRecipients(t *testing.T) {
	h := newHall(t)
	ann, bob, cyril := h.Member("ann"), h.Member("bob"), h.Member("cyril")
	write(ann, "bob, nobody").Want(http.StatusBadRequest, "No player is called nobody", "Friday")
	write(ann, strings.Repeat("bob ", social.MaxRecipients+1)).Want(http.StatusBadRequest, "one to ten")
	ann.Get(write(ann, "BOB,cyril; bob").Redirected()).Want(http.StatusOK, "Your message is sent.", "bob, cyril")

	bob.Get("/ladders").Want(http.StatusOK, "1 unread message")
	bob.Get("/mail/1").Want(http.StatusOK, "&lt;b&gt;Friday").Without("unread message")
	bob.Get("/mail/new?reply=1&all").Want(http.StatusOK, `value="ann, cyril"`, `value="Re: Club night"`)
	bob.Post("/mail/1/delete").Redirected()
	bob.Get("/mail/1").Want(http.StatusNotFound)
	cyril.Get("/mail").Want(http.StatusOK, "Club night", "1 unread message")
	ann.Get("/mail/1").Want(http.StatusOK)
}

func TestMailIsAcceptedFromWhomTheRecipientChose(t *testing.T) {
	h := newHall(t)
	ann, bob, cyril := h.Member("ann"), h.Member("bob"), h.Member("cyril")
	bob.Post("/mail/accept", "from", "contacts").Redirected()
	ann.Post("/contacts/bob").Redirected() // which does not make ann a contact of bob's
	write(ann, "cyril bob").Want(http.StatusForbidden, "bob does not accept")
	cyril.Get("/mail").Want(http.StatusOK, "No messages.")
	bob.Post("/contacts", "nick", "ann").Redirected()
	write(ann, "bob").Redirected()
	bob.Post("/mail/accept", "from", "nobody").Redirected()
	write(ann, "bob").Want(http.StatusForbidden)

	cyril.Post("/blocks/ann").Redirected()
	write(ann, "cyril").Want(http.StatusForbidden, "cyril does not accept")
	cyril.Post("/blocks/ann", "remove", "1").Redirected()
	write(ann, "cyril").Redirected()
}

func TestContactsAndBlocksReachTheReferee(t *testing.T) {
	h := newHall(t)
	ann, bob := h.Member("ann"), h.Member("bob")
	h.commit(leases.Batch{Presence: map[int64]bool{bob.Account.ID: true}})
	ann.Call(http.MethodPut, "/api/v1/contacts/ann", "").Want(http.StatusBadRequest, "yourself")
	ann.Call(http.MethodPut, "/api/v1/contacts/nobody", "").Want(http.StatusNotFound, "no-such-player")
	ann.Call(http.MethodPut, "/api/v1/contacts/bob", "").Want(http.StatusOK, `"contact":true`)
	ann.Get("/api/v1/contacts").Want(http.StatusOK, `{"nick":"bob","online":true}`)
	wantInOrder(t, bob.Get("/contacts"), "Who added me", ">ann<")
	wantInOrder(t, h.Visitor().Get("/players/ann"), "Contacts", ">bob<")

	bob.Call(http.MethodPut, "/api/v1/blocks/ann", "").Want(http.StatusOK, `"blocked":true`)
	ann.Get("/api/v1/relations/bob").Want(http.StatusOK, `"contact":false`, `"blocked":false`)
	ann.Call(http.MethodPut, "/api/v1/contacts/bob", "").Want(http.StatusConflict, "blocked")

	notices, _, err := h.lease.Poll(t.Context())
	check(t, err)
	told := map[int64]int{}
	for _, notice := range notices {
		told[notice.Subject]++
	}
	if blocked := h.redeem(bob).Person.Blocked; blocked[ann.Account.ID] != "ann" || told[ann.Account.ID] != 2 || told[bob.Account.ID] != 1 {
		t.Errorf("the referee sees the blocks %v after the notices %v", blocked, notices)
	}
}

func TestAMarkIsSeenByTheMarkerAndThoseWhomTheyChose(t *testing.T) {
	h := newHall(t)
	marker, follower, followed, cheat := h.Member("marker"), h.Member("follower"), h.Member("followed"), h.Member("cheat")
	follower.Post("/contacts/marker").Redirected()
	marker.Post("/contacts/followed").Redirected()
	marker.Call(http.MethodPut, "/api/v1/marks/cheat", `{"reason":"luck"}`).Want(http.StatusBadRequest)
	marker.Call(http.MethodPut, "/api/v1/marks/cheat", `{"reason":"engine"}`).Want(http.StatusOK, `"mark":"engine"`)

	const warning = "Engine use, marked by marker"
	for _, b := range []*sitetest.Browser{marker, followed} {
		b.Get("/players/cheat").Want(http.StatusOK, warning)
	}
	for _, b := range []*sitetest.Browser{follower, cheat, h.Visitor()} {
		b.Get("/players/cheat").Want(http.StatusOK).Without(warning)
	}
	follower.Get("/api/v1/relations/cheat").Want(http.StatusOK, `"marks":[]`)
	marker.Call(http.MethodDelete, "/api/v1/marks/cheat", "").Want(http.StatusOK, `"marks":[]`)
}

func TestTheForumSlowsNewcomersAndIsModerated(t *testing.T) {
	h := newHall(t)
	ann, bob, moderator := h.Member("ann"), h.Member("bob"), h.staff("erin", users.Moderator)
	topic := ann.Post("/forum/new", "subject", "Swap2 <ideas>", "body", "first").Redirected()
	ann.Post(topic, "body", "second").Redirected()
	ann.Post(topic, "body", "third, in a hurry").Want(http.StatusTooManyRequests, "third, in a hurry</textarea>")
	bob.Post(topic, "body", " \r\n").Want(http.StatusBadRequest)
	bob.Get("/forum").Want(http.StatusOK, "Swap2 &lt;ideas&gt;", "2 posts")

	check(t, moderation.Mute(t.Context(), h.Store, moderation.Sanction{Account: bob.Account.ID, Until: users.Forever}))
	bob.Post(topic, "body", "psst").Want(http.StatusForbidden, "muted you")
	write(bob, "ann").Want(http.StatusForbidden, "muted you")

	bob.Post("/forum/posts/2/delete").Want(http.StatusForbidden)
	moderator.Post("/forum/posts/2/delete").Redirected()
	bob.Get(topic).Want(http.StatusOK, ">first<").Without(">second<")
	ann.Post("/forum/posts/1/delete").Redirected()
	bob.Get(topic).Want(http.StatusNotFound)
	deeds, _, err := audit.Log(t.Context(), h.Store, ann.Account.ID, store.Span{Limit: 10})
	if err != nil || len(deeds) != 1 || deeds[0].ActorNick != "erin" || deeds[0].Detail != "second" {
		t.Errorf("the audit log has %+v, %v", deeds, err)
	}
}
