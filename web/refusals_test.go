package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
)

func TestABanOrAMuteGivesItsReasonAndEnd(t *testing.T) {
	h := newHall(t)
	h.referee()
	ann := h.signUp("ann", "")
	end := time.Date(2099, time.March, 4, 5, 6, 0, 0, time.UTC)
	check(t, moderation.Mute(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID, Until: users.Forever, Reason: "<shouting>"}))
	ann.Get("/mail/new").Want(http.StatusOK, "muted you", "No end has been set", "Reason: &lt;shouting&gt;")
	ann.Post("/forum/new", "subject", "x", "body", "My text").Want(http.StatusForbidden, "Reason: &lt;shouting&gt;", "My text")

	golem, err := bots.Create(t.Context(), h.Store, ann.Account.ID, "Golem")
	check(t, err)
	key, err := bots.IssueKey(t.Context(), h.Store, ann.Account.ID, golem.ID)
	check(t, err)
	program := h.Visitor()
	program.Header.Set("Authorization", "Bearer "+key)

	check(t, moderation.Ban(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID, Until: end, Reason: "engine use"}))
	h.Visitor().Post("/login", "nick", "ann", "password", "wrong horse").Without("engine use")
	h.Visitor().Post("/login", "nick", "ann", "password", secret).Want(http.StatusForbidden, "is banned", "2099", "05:06 UTC", "Reason: engine use")
	const refusal = `{"error":"banned","reason":"engine use","until":"2099-03-04T05:06:00Z"}`
	h.Visitor().Call(http.MethodPost, "/api/v1/sessions", `{"nick":"ann","password":"`+secret+`"}`).Want(http.StatusForbidden, refusal)
	ann.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusForbidden, refusal)
	program.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusForbidden, refusal)
}

func TestAUsedResetLinkSaysWhatToDo(t *testing.T) {
	newHall(t).Visitor().Get("/reset/used").Want(http.StatusNotFound, "has been used", "admin", `href="/login"`).Without("<h1>404")
}

func TestAPagePastAListsEndLeadsToOneThatExists(t *testing.T) {
	h := newHall(t)
	ann := h.staff("ann", users.Admin)
	h.play(ann, h.Member("bob"))
	for _, list := range []string{"/ladders", "/players/ann/games", "/players/ann/opponents", "/mail", "/forum", "/events", "/news", "/admin/audit"} {
		if to := ann.Get(list + "?page=9").Redirected(); to != list+"?page=1" {
			t.Errorf("%s leads to %s", list, to)
		}
		ann.Get(list+"?page=1").Want(http.StatusOK, "not that long")
	}
}

func TestABlockerDoesNotSeeTheBlockedOnesPosts(t *testing.T) {
	h := newHall(t)
	ann, bob := h.Member("ann"), h.Member("bob")
	ann.Post("/forum/new", "subject", "Openings", "body", "Which?").Redirected()
	bob.Post("/forum/1", "body", "Taunt").Redirected()
	bob.Post("/forum/new", "subject", "Jeer", "body", "x").Redirected()
	ann.Post("/blocks/bob").Redirected()
	ann.Get("/forum").Want(http.StatusOK, "Openings").Without("Jeer")
	ann.Get("/forum/1").Want(http.StatusOK, "Which?", "somebody whom you block").Without("Taunt")
	ann.Get("/forum/1?show=2").Want(http.StatusOK, "Taunt")
	bob.Get("/forum/1").Want(http.StatusOK, "Which?", "Taunt")
}

func TestAModeratorRemovesATopicsTitle(t *testing.T) {
	h := newHall(t)
	ann, mod := h.Member("ann"), h.staff("mod", users.Moderator)
	ann.Post("/forum/new", "subject", "Slur", "body", "Which?").Redirected()
	ann.Post("/forum/1/title", "subject", "Other").Want(http.StatusForbidden)
	mod.Post("/forum/1/title", "subject", "Slur", "remove", "1").Redirected()
	ann.Post("/forum/1", "body", "Sorry").Redirected()
	for _, page := range []string{"/forum", "/forum/1"} {
		ann.Get(page).Want(http.StatusOK, "Topic without a title").Without("Slur")
	}
	mod.Post("/forum/1/title", "subject", "Openings").Redirected()
	ann.Get("/forum").Want(http.StatusOK, "Openings")
	mod.Get("/admin/players/ann").Want(http.StatusOK, "Changed a topic", "Slur")
}
