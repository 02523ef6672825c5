package admin

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func staffMember(h *sitetest.Hall, nick string, role users.Role) *sitetest.Browser {
	browser := h.Member(nick)
	sitetest.Check(h.T, moderation.Appoint(h.T.Context(), h.Store, 0, browser.Account.ID, role))
	return browser
}

func TestAReportReachesTheModeratorsWithItsPostAndIsClosed(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, rude, mod := h.Member("Ann"), h.Member("Rude"), staffMember(h, "Mod", users.Moderator)
	topic, err := social.StartTopic(t.Context(), h.Store, rude.Account.ID, "Hello", "<b>you fools</b>")
	sitetest.Check(t, err)
	posts, err := social.Posts(t.Context(), h.Store, 0, topic, store.Span{Limit: 1})
	sitetest.Check(t, err)
	form := fmt.Sprintf("/report/Rude?post=%d", posts[0].ID)

	ann.Get(fmt.Sprintf("/report/Mod?post=%d", posts[0].ID)).Want(404)
	ann.Post(form, "reason", " ").Want(400, "Say what happened")
	ann.Post(form, "reason", "Insults <everybody>").Redirected()
	mod.Get("/admin").Want(200, "1 open report")
	mod.Get("/admin/reports").Want(200, "Insults &lt;everybody&gt;", "&lt;b&gt;you fools")
	mod.Post("/admin/reports/1/close", "note", "warned").Redirected()
	mod.Get("/admin/reports").Want(200, "0 open reports")
	mod.Get("/admin/reports?closed=1").Want(200, "Closed by Mod")
	mod.Get("/admin/players/rude").Want(200, "you fools", "Closed a report", "warned")
}

func TestAReportTooManyIsRefusedWithItsCause(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, rude := h.Member("Ann"), h.Member("Rude")
	for range 20 {
		sitetest.Check(t, moderation.SendReport(t.Context(), h.Store, moderation.Report{Reporter: ann.Account.ID, Accused: rude.Account.ID, Reason: "rude"}))
	}
	ann.Post("/report/Rude", "reason", "once more").Want(429, "too many open reports", "once more</textarea>")
}

func TestAReportCannotQuoteAnothersMail(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, bob, eve := h.Member("Ann"), h.Member("Bob"), h.Member("Eve")
	sitetest.Check(t, social.SendLetter(t.Context(), h.Store, ann.Account.ID, []users.Account{bob.Account}, "Psst", "a secret"))
	bob.Get("/report/Ann?letter=1").Want(200, "a secret")
	eve.Get("/report/Ann?letter=1").Want(404).Without("a secret")
}

func TestModeratorsSanctionThoseBelowThem(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, mod, admin := h.Member("Ann"), staffMember(h, "Mod", users.Moderator), staffMember(h, "Boss", users.Admin)
	_, err := users.StartSession(t.Context(), h.Store, ann.Account, "192.0.2.77")
	sitetest.Check(t, err)

	mod.Post("/admin/players/Boss/ban", "term", "1d").Want(403)
	mod.Post("/admin/players/Ann/ban", "term", "-1d").Want(400)
	mod.Post("/admin/players/Ann/mute", "term", "6h", "reason", "spam").Redirected()
	mod.Post("/admin/players/Ann/ban", "term", "forever", "reason", "more spam").Redirected()
	ann.Get("/report/Mod").Redirected() // to the login page
	mod.Get("/admin/players").Want(200, "Ann", "banned for good", "muted until")
	mod.Get("/admin/players?q=192.0.2.77").Want(200, "Ann", "kept for 90 days")
	mod.Post("/admin/players/Ann/ban", "term", "lift").Redirected()
	mod.Post("/admin/players/Ann/clear-profile").Redirected()
	mod.Get("/admin/players?q=an").Want(200, "muted until").Without("banned")
	mod.Get("/admin/audit").Want(200, "more spam", "Lifted a ban", "Cleared a profile", "command line")

	mod.Post("/admin/players/Ann/reset-link").Want(403)
	admin.Post("/admin/players/Ann/reset-link").Want(200, "/reset/", "Made a password link")
}

func TestAdminsAppointButTheLastOneStays(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, admin := h.Member("Ann"), staffMember(h, "Boss", users.Admin)
	admin.Post("/admin/staff", "nick", "Boss").Want(409, "Appoint another first")
	admin.Post("/admin/staff", "nick", "Nobody", "role", "arbiter").Want(404, "No member has")
	admin.Post("/admin/staff", "nick", "Ann", "role", "king").Want(400)
	ann.Get("/admin").Want(403)
	admin.Post("/admin/staff", "nick", "ann", "role", "arbiter").Redirected()
	ann.Get("/admin").Want(200).Without("/admin/reports")
	ann.Get("/admin/reports").Want(403)
}

func TestFarmedGamesAreFlaggedAndAnnulled(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, twin, mod := h.Member("Ann"), staffMember(h, "Twin", users.Moderator), staffMember(h, "Mod", users.Moderator)
	storetest.Finish(t, h.Store, storetest.Won("g1", ann.Account, twin.Account), storetest.Won("g2", ann.Account, twin.Account),
		storetest.Won("g3", ann.Account, twin.Account))
	sitetest.Check(t, h.Store.Exec(t.Context(), `UPDATE games SET quick_moves = 9`)) // as a release that held no points left them

	mod.Get("/admin/games").Want(200, "3 games", "3 : 0")
	mod.Get("/admin/games?player=ann&opponent=twin").Want(200, `value="g1"`, `value="g3"`)
	mod.Get("/admin/games?player=nobody").Want(200, "Nothing here")
	twin.Post("/admin/games/annul", "code", "g1").Want(403)
	mod.Post("/admin/games/annul", "code", "g1", "code", "nothing").Want(404)
	mod.Post("/admin/games/annul", "code", "g2", "code", "g3", "reason", "farming").Redirected()
	mod.Get("/admin/games?code="+url.QueryEscape("https://hall.example.org/games/g2?move=3")).Want(200, "Reinstate")
	mod.Get("/admin/games").Want(200, "Nothing here")
	if standings, err := ranking.Standings(t.Context(), h.Store, ann.Account.ID); err != nil || standings["overall"].Rating != 1216 {
		t.Errorf("%v, %v", standings, err)
	}
}

func TestStatisticsAreChartedAndDownloaded(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, admin := h.Member("Ann"), staffMember(h, "Boss", users.Admin)
	storetest.Finish(t, h.Store, storetest.Won("=1+1", ann.Account, admin.Account))
	admin.Get("/admin/statistics?days=90").Want(200, "Games by day, at most 1", "Active members by day, at most 2", "stats_daily.csv")
	admin.Get("/admin/statistics/stats_games.csv").Want(200, "\uFEFFcode,day,ended,", "'=1+1,"+time.Now().In(h.Store.Zone()).Format("2006-"), "h8 a1 i8")
	admin.Get("/admin/statistics/stats_rating_changes.csv").Want(200, "1200,1184,-16\r\n")
	admin.Get("/admin/statistics/accounts.csv").Want(404)
}

func TestArticlesAreDraftedPublishedAndDeleted(t *testing.T) {
	h := sitetest.New(t, Mount)
	visitor, admin := h.Visitor(), staffMember(h, "Boss", users.Admin)
	const body = "**Come** <script>alert(1)</script> [here](javascript:alert(2))"
	admin.Get("/admin/articles/news").Want(200)
	admin.Post("/admin/articles/news", "title", "Vánoční turnaj!", "body", body, "do", "preview").Want(200, "<strong>Come</strong>")
	admin.Get("/news/vanocni-turnaj").Want(404)
	admin.Post("/admin/articles/news", "title", "Vánoční turnaj!", "body", body).Redirected()
	visitor.Get("/news/vanocni-turnaj").Want(404)
	admin.Post("/admin/articles/news", "title", "Vanocni turnaj", "body", "kept").Want(409, "Another article", "kept")
	admin.Post("/admin/articles/news/vanocni-turnaj", "title", "Vánoční turnaj!", "body", body, "published", "1").Redirected()
	for _, path := range []string{"/news", "/news/vanocni-turnaj"} {
		visitor.Get(path).Want(200, "<strong>Come</strong>").Without("<script>alert", "javascript:")
	}

	admin.Post("/admin/articles/pages", "title", "Contact", "published", "1").Redirected()
	admin.Get("/admin/articles").Want(200, "/pages/contact", "/news/vanocni-turnaj")
	visitor.Get("/news").Want(200, `href="/pages/contact"`)
	admin.Post("/admin/articles/pages/contact/delete").Redirected()
	visitor.Get("/pages/contact").Want(404)
}
