package events

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/accounts"
	"github.com/herna-hall/herna/web/internal/embeds"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestExportsNameOnlyAdultsWhoAgreed(t *testing.T) {
	h := sitetest.New(t, Mount, func(s *kit.Site) { accounts.Mount(s, nil) })
	ann, bob, kid := h.Member("ann"), h.Member("bob"), h.Member("kid")
	ann.Post("/account", "name", "=Anna [Malá]", "nameInExports", "on").Redirected()
	bob.Post("/account", "name", "Bob Silent").Redirected()
	kid.Post("/account", "name", "Kid Young", "nameInExports", "on", "born", time.Now().AddDate(-12, 0, 0).Format(time.DateOnly)).Redirected()
	ann.Get("/account").Want(200, `name="nameInExports" checked`)
	kid.Get("/account").Want(200).Without(`name="nameInExports" checked`)
	page := playedOut(t, h, "swiss", ann, bob, kid)
	account, err := users.ByNick(t.Context(), h.Store, "organiser")
	sitetest.Check(t, err)
	organiser := h.LogIn(account)

	organiser.Get(page).Want(200, "table.csv?names=1")
	ann.Get(page).Want(200).Without("names=1")
	for file, named := range map[string]string{"/table.csv": ",'=Anna [Malá]\r\n", "/results.csv": ",abc,'=Anna [Malá],\r\n", "/games.sgf": `PB[=Anna [Malá\]]`} {
		organiser.Get(page+file+"?names=1").Want(200, named).Without("Silent", "Young")
		organiser.Get(page + file).Want(200).Without("Anna")
		ann.Get(page + file + "?names=1").Want(403)
		h.Visitor().Get(page + file + "?names=1").Want(403)
	}
	ann.Post("/account", "name", "Anna").Redirected()
	organiser.Get(page+"/table.csv?names=1").Want(200, "real_name").Without("Anna")
}

func TestAnySiteReadsWhatAVisitorMay(t *testing.T) {
	h, ann, bob, lineUp := derby(t)
	lineUp(bob, 2, 0, 1).Redirected()
	ann.Post("/events/new", knockoutForm("name", "Listed")...).Redirected()
	unlisted := ann.Post("/events/new", form("name", "Unlisted", "unlisted", "on")...).Redirected()
	private := ann.Post("/events/new", form("name", "Private", "unlisted", "on", "invited", "bob")...).Redirected()
	if own := ann.Get("/api/v1" + private).Want(200); own.Header.Get("Access-Control-Allow-Origin") != "" {
		t.Error("an answer to a member is open to other sites")
	}
	for _, b := range []*sitetest.Browser{h.Visitor(), bob} {
		b.Header = http.Header{"Origin": {"https://federation.example"}}
		for _, answer := range []sitetest.Answer{
			b.Get("/api/v1/events").Want(200, `"name":"Listed","format":"knockout"`, `"more":false`).Without("Unlisted", "Private"),
			b.Get("/api/v1/events?show=finished").Want(200, `"events":[]`),
			b.Get("/api/v1/events?show=all").Want(400, "bad-show"),
			b.Get("/api/v1"+unlisted).Want(200, "Unlisted"),
			b.Get("/api/v1" + private).Want(404),
			b.Get("/api/v1/leagues").Want(200, `"turnout":2`),
			b.Get("/api/v1/leagues/1").Want(200, `"players":["bob","ben"]`, `{"board":2,"number":1,"players":["",""]}`),
		} {
			if answer.Header.Get("Access-Control-Allow-Origin") != "*" || answer.Header.Get("Access-Control-Allow-Credentials") != "" {
				t.Errorf("%v for %s", answer.Header, answer.Body)
			}
		}
	}
}

func TestOnlyWhatIsPublicMayBeFramed(t *testing.T) {
	h := sitetest.New(t, Mount, embeds.Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	page := playedOut(t, h, "swiss", ann, bob, h.Member("cyd"))
	private := ann.Post("/events/new", form("unlisted", "on", "invited", "bob")...).Redirected()
	league := ann.Post("/leagues/new", form()...).Redirected()
	bob.Post(league, "do", "add-team", "team", "Rooks").Redirected()
	secret, lesson := storetest.Won("secret", ann.Account, bob.Account), storetest.Won("lesson", storetest.Class(t, h.Store, ann.Account, "pupil")[0], ann.Account)
	secret.Event, lesson.Rated = idOf(private), false
	storetest.Finish(t, h.Store, secret, lesson)
	rated, friendly := storetest.Won("rated", ann.Account, bob.Account), storetest.Won("friendly", ann.Account, bob.Account)
	friendly.Rated = false
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "other", TTL: time.Hour})
	sitetest.Check(t, err)
	_, err = lease.Commit(t.Context(), &leases.Batch{Started: []played.Game{rated, friendly}})
	sitetest.Check(t, err)

	for framed, answers := range map[bool][]sitetest.Answer{
		true: {
			ann.Get("/embed"+page+"?lang=cs&theme=dark").Want(200, `lang="cs" data-theme="dark"`, "Pohár &lt;b&gt;", "cyd", `data-every="0"`).Without("<form"),
			ann.Get("/embed"+page+"/board").Want(200, `class="black"`, "Black wins"),
			ann.Get("/embed"+strings.Replace(league, "leagues", "events", 1)).Want(200, "Rooks", `data-every="30"`),
			ann.Get("/embed/games/rated").Want(200, "<svg", `data-every="2"`),
			ann.Get("/embed/games/friendly").Want(200, "still being played").Without("<svg"),
		},
		false: {
			ann.Get(page).Want(200, "&lt;iframe src=&#34;http://example.com/embed"+page+"/board?lang=en&#34; title=&#34;Pohár &amp;lt;b&amp;gt;"),
			ann.Get(private).Want(200).Without("iframe"),
			ann.Get("/embed" + private).Want(404), ann.Get("/embed" + private + "/board").Want(404),
			ann.Get("/embed/games/secret").Want(404), ann.Get("/embed/games/lesson").Want(404),
		},
	} {
		for i, answer := range answers {
			if policy := answer.Header.Get("Content-Security-Policy"); strings.Contains(policy, "frame-ancestors 'none'") == framed || policy == "" {
				t.Errorf("framed %v, answer %d: %s", framed, i, policy)
			}
		}
	}
}
