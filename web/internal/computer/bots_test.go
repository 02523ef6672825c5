package computer

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

var keyPattern = regexp.MustCompile(`herna_[A-Z2-7]{26}`)

func mountWhoAmI(s *kit.Site) {
	s.Handle("GET /api/v1/me", kit.Player, func(r *kit.Request) error {
		return r.JSON(http.StatusOK, fmt.Sprint(r.Account.Kind, " ", r.Account.Nick))
	})
}

func TestAKeyWorksUntilItIsRevoked(t *testing.T) {
	h := sitetest.New(t, Mount, mountWhoAmI)
	with := func(key string) *sitetest.Browser {
		b := h.Visitor()
		b.Header.Set("Authorization", "Bearer "+key)
		return b
	}
	ann := h.Member("ann")
	first := keyPattern.FindString(ann.Post(botsPath, "nick", "Golem").Want(200, "Golem").Body)
	with(first).Get("/api/v1/me").Want(200, "bot Golem")
	with(first).Get(botsPath).Want(403)
	ann.Get(botsPath).Want(200, "Key issued").Without(first)

	golem, err := users.ByNick(t.Context(), h.Store, "Golem")
	sitetest.Check(t, err)
	path, bob := fmt.Sprintf("%s/%d/", botsPath, golem.ID), h.Member("bob")
	for _, deed := range []string{"key", "revoke", "delete"} {
		bob.Post(path + deed).Want(404)
	}
	with(first).Get("/api/v1/me").Want(200)

	second := keyPattern.FindString(ann.Post(path + "key").Want(200).Body)
	with(first).Get("/api/v1/me").Want(401, "bad-key")
	with(second).Get("/api/v1/me").Want(200)
	ann.Post(path + "revoke").Redirected()
	with(second).Get("/api/v1/me").Want(401, "bad-key")
	ann.Get(botsPath).Want(200, "It has no key")
	ann.Post(path + "delete").Redirected()
	ann.Get(botsPath).Want(200).Without("Golem")
}

func TestRefusedBots(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	ann.Post(botsPath, "nick", "ANN").Want(409, `value="ANN"`)
	ann.Post(botsPath, "nick", "Computer-6").Want(409)
	ann.Post(botsPath, "nick", "<b>").Want(400).Without("<b>")
	for _, nick := range []string{"one", "two", "three"} {
		ann.Post(botsPath, "nick", nick).Want(200)
	}
	ann.Post(botsPath, "nick", "four").Want(409, "as many bots")
}
