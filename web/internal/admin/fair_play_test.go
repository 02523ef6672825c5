package admin

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestHeldPointsAreReleasedBySomebodyElse(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, twin, mod := h.Member("Ann"), staffMember(h, "Twin", users.Moderator), staffMember(h, "Mod", users.Moderator)
	for i := range 3 {
		g := storetest.Won(fmt.Sprint("g", i), ann.Account, twin.Account)
		g.Quick = 9
		storetest.Finish(t, h.Store, g)
	}
	ann.Get("/admin/held").Want(403)
	twin.Get("/admin/held").Want(200, "3 games").Without("Release")
	form := mod.Get("/admin/held").Want(200, "/games/g0", "/games/g2").Form("/admin/held", "reason", "Brothers.")
	twin.Post("/admin/held", append(form, "do", "release")...).Want(403)
	mod.Post("/admin/held", append(form, "do", "burn")...).Want(400)
	mod.Post("/admin/held", append(form, "do", "release")...).Redirected()
	mod.Get("/admin/held").Want(200, "Nothing here")
	mod.Get("/admin/games?player=ann").Want(200, "3 games")
	mod.Get("/admin/audit").Want(200, "Held a game", "Released a game", "Brothers.")
}

func TestAReportIsAskedForAndThePlayerDisqualified(t *testing.T) {
	const report, disqualify = "/admin/players/Ann/fair-play", "/admin/players/Ann/disqualify"
	h := sitetest.New(t, Mount)
	ann, bob, mod := h.Member("Ann"), h.Member("Bob"), staffMember(h, "Mod", users.Moderator)
	mod.Get(report).Want(200, "no live rated or event games")
	storetest.Finish(t, h.Store, storetest.Won("g1", ann.Account, bob.Account))
	bob.Get(report).Want(403)
	mod.Get("/admin/players/Ann").Want(200, report)
	mod.Get(report).Want(200, "Make the report")
	mod.Post(report).Redirected()
	mod.Get(report).Want(200, "0 of 1")
	sitetest.Check(t, fairplay.StudyFor(t.Context(), h.Store, time.Minute))
	mod.Get(report).Want(200, "too few moves to compare", "/games/g1").Without("0 of 1", "Make the report", "up to date", "another version")
	sitetest.Check(t, h.Store.Exec(t.Context(), `UPDATE studies SET edition = 'earlier'`))
	mod.Get(report).Want(200, "/games/g1", "another version", "Bring the report up to date")
	ann.Get("/admin").Want(403) // and not sent to log in: a report punishes nobody

	mod.Post(disqualify, "days", "7", "reason", "An engine.", "sure", "on").Want(400)
	mod.Post(disqualify, "days", "90", "reason", "An engine.").Want(400)
	mod.Post("/admin/players/Mod/disqualify", "days", "90", "reason", "An engine.", "sure", "on").Want(403)
	mod.Post(disqualify, "days", "90", "reason", "An engine.", "sure", "on").Redirected()
	mod.Get(report).Want(200, "being corrected")
	sitetest.Check(t, fairplay.Settle(t.Context(), h.Store))
	mod.Get(report).Want(200, "The points are returned")
	mod.Get("/admin/players/Ann").Want(200, "Disqualified", "Refunded a game", "Asked for a fair-play report")
}
