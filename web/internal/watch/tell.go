package watch

import (
	"context"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
)

const pagePath = "/admin/health"

func (w *Watch) findAdmins(ctx context.Context) error {
	staff, err := moderation.Staff(ctx, w.site.Store)
	if err == nil {
		w.admins = slices.DeleteFunc(staff, func(a users.Account) bool { return a.Role != users.Admin })
	}
	return err
}

// tell mails each admin directly, since no queue works in a database whose disk is full. Whoever cannot be mailed gets a notice.
func (w *Watch) tell(ctx context.Context, news, all []health.Report) {
	if len(news) == 0 {
		return
	}
	for _, r := range news {
		if r.Problem == "" {
			w.site.Log.Info().Str("part", strings.TrimSpace(r.Key())).Msg("telling the admins that it is mended")
		} else {
			w.site.Log.Warn().Str("part", strings.TrimSpace(r.Key())).Str("problem", r.Problem).Msg("telling the admins")
		}
	}
	for _, admin := range w.admins {
		ring := func() { w.ring(ctx, admin, news) }
		subject, body := w.letter(locale.For(admin.Language), news)
		// With both down, the mailer's retries are the better hope.
		mailable := w.mailer != nil && admin.Email != "" && (!isFailing(all, health.Mail) || isFailing(all, health.Database))
		if !mailable || w.mailer.Send(admin.Email, subject, body, ring) != nil {
			ring()
		}
	}
}

func (w *Watch) letter(l *locale.Locale, news []health.Report) (subject, body string) {
	var paragraphs, failing, mended []string
	for _, r := range news {
		line := w.word(l, r)
		paragraphs = append(paragraphs, strings.TrimSpace(line.Text+"\n"+line.Problem))
		if r.Problem == "" {
			mended = append(mended, line.Title)
		} else {
			failing = append(failing, line.Title)
		}
	}
	subject = l.T("health.subject-mended", "hall", w.site.Hall().Name(), "parts", strings.Join(slices.Compact(mended), ", "))
	if len(failing) > 0 {
		subject = l.T("health.subject-trouble", "hall", w.site.Hall().Name(), "parts", strings.Join(slices.Compact(failing), ", "))
	}
	return subject, strings.Join(append(paragraphs, l.T("health.mail-footer", "link", w.site.PublicURL+pagePath)), "\n\n") + "\n"
}

func (w *Watch) ring(ctx context.Context, admin users.Account, news []health.Report) {
	ctx, cancel := context.WithTimeout(ctx, round)
	defer cancel()
	var notices []bell.Notice
	for _, r := range news {
		notices = append(notices, bell.Notice{
			Account: admin.ID, Kind: "hall.health", Key: "health:" + r.Key(), Link: pagePath, Urgent: true,
			Args: bell.Args{"text": w.word(locale.For(admin.Language), r).Text},
		})
	}
	if err := w.site.Store.Write(ctx, func(tx *store.Tx) error { return bell.Post(ctx, tx, notices...) }); err != nil {
		w.site.Log.Error().Err(err).Str("admin", admin.Nick).Msg("an admin can be told of the hall's health neither by mail nor by a notice")
	}
}
