package watch

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/checkup"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// hall has an admin who reads Czech, one without an address, and a moderator. It is its own mail server.
type hall struct {
	t         *testing.T
	site      *kit.Site
	now       time.Time
	mails     []string
	mailFault error
}

func newHall(t *testing.T) *hall {
	h := &hall{t: t, now: time.Date(2030, 5, 17, 12, 0, 0, 0, time.UTC)}
	s := sitetest.New(t, func(s *kit.Site) { h.site, s.Rooms = s, nil }).Store
	s.Config.Now = func() time.Time { return h.now }
	for account, role := range map[users.NewAccount]users.Role{
		{Nick: "Jana", Email: "jana@example.org", Language: "cs"}: users.Admin,
		{Nick: "Petr"}: users.Admin,
		{Nick: "Olga", Email: "olga@example.org"}: users.Moderator,
	} {
		made, err := users.Create(t.Context(), s, account)
		sitetest.Check(t, err)
		sitetest.Check(t, moderation.Appoint(t.Context(), s, 0, made.ID, role))
	}
	return h
}

func (h *hall) Send(to, subject, _ string, _ func()) error {
	h.mails = append(h.mails, to+" "+subject)
	return nil
}

func (h *hall) Check(context.Context) (string, error) { return "", h.mailFault }

func (h *hall) start(process string, reports ...health.Report) *Watch {
	w := Start(h.site, new(health.Board), process, h)
	for _, r := range reports {
		w.board.Post(r)
	}
	return w
}

// run makes rounds for a while, and wants Jana to get mails with these subjects.
func (h *hall) run(while time.Duration, watches []*Watch, subjects ...string) {
	h.t.Helper()
	for end := h.now.Add(while); h.now.Before(end); h.now = h.now.Add(round) {
		for _, w := range watches {
			w.checkMail(h.t.Context(), false)
			sitetest.Check(h.t, w.makeRound(h.t.Context()))
		}
	}
	for i := range subjects {
		subjects[i] = "jana@example.org " + subjects[i]
	}
	if !slices.Equal(h.mails, subjects) {
		h.t.Errorf("mailed %q, want %q", h.mails, subjects)
	}
	h.mails = nil
}

func (h *hall) wantNotices(want string) {
	h.t.Helper()
	var got string
	sitetest.Check(h.t, h.site.Store.Reader.QueryRow(`SELECT GROUP_CONCAT(a.nick || ' ' || TRIM(n.topic), ', ' ORDER BY a.nick)
		FROM bell_notices n JOIN accounts a ON a.id = n.account_id`).Scan(&got))
	if got != want {
		h.t.Errorf("notices for %q, want %q", got, want)
	}
}

func (h *hall) share(process string, reports ...health.Report) {
	text, err := json.Marshal(reports)
	sitetest.Check(h.t, errors.Join(err, checkup.Share(h.t.Context(), h.site.Store, process, string(text))))
}

func TestSeveralProcessesTellOnceAndNotOfABlink(t *testing.T) {
	h := newHall(t)
	both := []*Watch{h.start("a"), h.start("b")}
	up, down := health.Report{Part: health.Gateway, Name: "hall@example.org"}, health.Report{Part: health.Gateway, Name: "hall@example.org", Problem: "refused"}
	h.share("referee", down)
	h.run(30*time.Second, both)
	h.share("referee", up)
	h.run(round, both)
	h.share("referee", down)
	h.run(55*time.Second, both)
	h.run(3*time.Minute, both, "Herna vyžaduje pozornost: Brána pro Jabber")
	h.wantNotices("Petr health:gateway hall@example.org")

	restarted := []*Watch{h.start("a"), h.start("b")}
	h.run(2*time.Minute, restarted)
	h.share("referee", up)
	h.run(3*time.Minute, restarted, "Herna je zase v pořádku: Brána pro Jabber")
}

func TestADatabaseThatTakesNoWritesIsToldOnce(t *testing.T) {
	h := newHall(t)
	w := []*Watch{h.start("a", health.Report{Part: health.Database, Problem: "full"}, health.Report{Part: health.Disk, Problem: "full"})}
	sitetest.Check(t, h.site.Store.ExecAlone(t.Context(), `PRAGMA query_only = 1`))
	h.run(time.Minute, w, "Herna vyžaduje pozornost: Databáze, Místo na disku")
	sitetest.Check(t, h.site.Store.ExecAlone(t.Context(), `PRAGMA query_only = 0`))
	w[0].board.Post(health.Report{Part: health.Database})
	h.run(time.Minute, w, "Herna je zase v pořádku: Databáze")
	h.run(time.Minute, []*Watch{h.start("a", health.Report{Part: health.Disk, Problem: "nearly full"})})
}

func TestFailingMailIsToldByNotice(t *testing.T) {
	h := newHall(t)
	w := []*Watch{h.start("a")}
	h.mailFault = errors.New("refused")
	h.run(90*time.Second, w)
	h.wantNotices("Jana health:mail, Petr health:mail")
	h.mailFault = nil
	h.run(4*time.Minute, w, "Herna je zase v pořádku: E-mail")
}

func TestBackupsAreMendedOnlyByAGoodOne(t *testing.T) {
	h := newHall(t)
	h.run(time.Minute, []*Watch{h.start("a", health.Report{Part: health.Backup, Time: h.now.Add(-31 * time.Hour)})}, "Herna vyžaduje pozornost: Zálohy")
	restarted := []*Watch{h.start("a", health.Report{Part: health.Backup})}
	h.run(time.Minute, restarted)
	restarted[0].board.Post(health.Report{Part: health.Backup, Time: h.now})
	h.run(time.Minute, restarted, "Herna je zase v pořádku: Zálohy")
}

func TestEveryStateIsWordedInEveryLanguage(t *testing.T) {
	h := newHall(t)
	h.site.Rooms = []kit.Room{{Name: "main"}}
	for _, r := range []health.Report{{}, {Time: h.now}, {Problem: "x"}, {Time: h.now, Problem: "x"}} {
		w := h.start("a")
		for _, r.Part = range parts {
			if r.Name = "main"; r.Problem != "" || !r.Time.IsZero() {
				w.board.Post(r)
			}
		}
		for _, language := range locale.Languages {
			lines, err := w.Lines(t.Context(), locale.For(language.Code))
			sitetest.Check(t, err)
			for _, line := range lines {
				if text := line.Title + line.Text; strings.Contains(text, "health.") || strings.Contains(text, "{") {
					t.Errorf("%s: %+v", language.Code, line)
				}
			}
			if !slices.ContainsFunc(lines, func(l Line) bool { return l.State == "bad" && strings.Contains(l.Text, "main") }) {
				t.Errorf("a room without a referee is not among %+v", lines)
			}
		}
	}
}
