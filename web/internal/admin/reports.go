package admin

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kept"
	"github.com/herna-hall/herna/web/internal/kit"
)

type reportsView struct {
	list[moderation.Report]
	Closed bool
}

func mountReports(s *kit.Site) {
	page := newPage[reportsView](s, "reports", "reports")
	s.Handle("GET /admin/reports", kit.Moderator, func(r *kit.Request) error {
		closed := r.Line("closed") != ""
		reports, err := paged(r, 20, func(span store.Span) ([]moderation.Report, int, error) {
			return moderation.Reports(r.Context(), s.Store, moderation.ReportsQuery{Closed: closed, Span: span})
		})
		if err != nil {
			return err
		}
		return page.render(r, reportsView{reports, closed})
	})
	s.Handle("POST /admin/reports/{id}/close", kit.Moderator, func(r *kit.Request) error {
		id, err := r.PathID("id")
		if err != nil {
			return err
		}
		return finish(r, moderation.CloseReport(r.Context(), s.Store, *r.Account, id, r.Line("note")), "/admin/reports")
	})
}

const longestReason = 2000

type reportFormView struct {
	moderation.Report
	Problem string
}

func mountReportForm(s *kit.Site) {
	page := kit.NewPage[reportFormView](s, templates, "templates/report.html")
	limit := s.NewLimiter(10, 10*time.Minute)
	handle := func(r *kit.Request) error {
		report, err := draftReport(s.Store, r)
		if err != nil {
			return err
		}
		view := reportFormView{Report: report}
		if r.Method == http.MethodPost {
			if err = fileReport(s.Store, r, limit, report); err == nil {
				r.Flash("report.sent")
				return r.Redirect(kit.PlayerURL(report.AccusedNick))
			}
			if view.Problem, err = r.Explain(err); err != nil {
				return err
			}
		}
		return page.Render(r, kit.Head{Title: r.T("report.title", "nick", report.AccusedNick), Width: kit.Medium}, view)
	}
	s.Handle("GET /report/{nick}", kit.Member, handle)
	s.Handle("POST /report/{nick}", kit.Member, handle)
}

func fileReport(db *store.Store, r *kit.Request, limit *kit.Limiter, report moderation.Report) error {
	if report.Reason == "" || utf8.RuneCountInString(report.Reason) > longestReason {
		return kit.Refuse(http.StatusBadRequest, "bad-reason")
	}
	if err := limit.Take(r.AccountKey()); err != nil {
		return err
	}
	return refusal(moderation.SendReport(r.Context(), db, report))
}

// draftReport quotes the post, letter or shared analysis that the query names from the database, so nobody can forge one.
func draftReport(db *store.Store, r *kit.Request) (moderation.Report, error) {
	accused, err := users.ByNick(r.Context(), db, r.PathValue("nick"))
	if err != nil {
		return moderation.Report{}, err
	}
	report := moderation.Report{Reporter: r.Account.ID, Accused: accused.ID, AccusedNick: accused.Nick, Reason: r.Text("reason")}
	if id, err := strconv.ParseInt(r.FormValue("post"), 10, 64); err == nil {
		post, err := social.FindPost(r.Context(), db, id)
		if err != nil {
			return report, err
		}
		report.Place = fmt.Sprintf("/forum/%d", post.Topic)
		report.Chat = []social.ChatLine{{At: post.Created, Nick: post.Author, Text: post.Body}}
	} else if id, err := strconv.ParseInt(r.FormValue("letter"), 10, 64); err == nil {
		letter, err := social.OpenLetter(r.Context(), db, r.Account.ID, id)
		if err != nil {
			return report, err
		}
		report.Place = "/mail"
		report.Chat = []social.ChatLine{{At: letter.Sent, Nick: letter.From, Text: letter.Subject + "\n" + letter.Body}}
	} else if link := r.FormValue("analysis"); link != "" {
		if report.Place, report.Chat, err = kept.Quote(r.Context(), db, link); err != nil {
			return report, err
		}
	}
	if len(report.Chat) > 0 && report.Chat[0].Nick != accused.Nick {
		return report, kit.ErrNotFound
	}
	return report, nil
}
