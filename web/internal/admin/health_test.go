package admin

import (
	"net/http"
	"testing"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
	"github.com/herna-hall/herna/web/internal/watch"
)

func TestHealthIsInPlainWordsAndForAdminsAlone(t *testing.T) {
	board := new(health.Board)
	board.Post(health.Report{Part: health.Disk, Bytes: 12_340_000_000})
	board.Post(health.Report{Part: health.Certificate, Name: "hall.example", Problem: "<name> points elsewhere"})
	hall := sitetest.New(t, func(s *kit.Site) { MountHealth(s, watch.Start(s, board, "own", nil)) })
	browser := hall.Member("Jana")
	jana, err := users.ByNick(t.Context(), hall.Store, "Jana")
	sitetest.Check(t, err)
	sitetest.Check(t, moderation.Appoint(t.Context(), hall.Store, 0, jana.ID, users.Moderator))
	browser.Get("/admin/health").Want(http.StatusForbidden)
	sitetest.Check(t, moderation.Appoint(t.Context(), hall.Store, 0, jana.ID, users.Admin))
	browser.Get("/admin/health").Want(http.StatusOK, "Something needs your attention", "12.3 GB free",
		"cannot get a certificate for hall.example", "points elsewhere", "No mail server is set", "The room main is not connected")
}
