package watch

import (
	"context"
	"math"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/platform/locale"
)

// mailPatience is how long the page waits for the mail server before it shows the last answer.
const mailPatience = 2 * time.Second

var parts = []health.Part{health.Backup, health.Disk, health.Database, health.Certificate, health.Mail, health.Link, health.Gateway}

// Line is a report in plain words.
type Line struct {
	Title   string
	State   string // good, bad, pending, or off for a part that is not in use
	Text    string
	Problem string // the cause, in English as in the log
}

// Mails tells whether the hall has a mail server.
func (w *Watch) Mails() bool { return w.mailer != nil }

// Lines words how every part fares now.
func (w *Watch) Lines(ctx context.Context, l *locale.Locale) (lines []Line, err error) {
	checked := make(chan struct{})
	go func() {
		defer close(checked)
		w.checkMail(context.WithoutCancel(ctx), true)
	}()
	select {
	case <-checked:
	case <-time.After(mailPatience):
	}
	reports, err := w.gather(ctx)
	for _, part := range parts {
		before := len(lines)
		for _, r := range reports {
			if r.Part == part {
				lines = append(lines, w.word(l, r))
			}
		}
		if len(lines) > before {
			continue
		}
		absent := Line{Title: l.T("health.part." + string(part)), State: "pending", Text: l.T("health.pending")}
		if unused := "health." + string(part) + ".off"; l.Has(unused) && (part != health.Mail || !w.Mails()) {
			absent.State, absent.Text = "off", l.T(unused)
		}
		lines = append(lines, absent)
	}
	return lines, err
}

func (w *Watch) word(l *locale.Locale, r health.Report) Line {
	line := Line{Title: l.T("health.part." + string(r.Part)), State: "good", Problem: r.Problem}
	if isPending(r) {
		line.State, line.Text = "pending", l.T("health.pending")
		return line
	}
	if r.Problem != "" {
		line.State = "bad"
	}
	key := "health." + string(r.Part) + "." + line.State
	if without := key + "-none"; r.Time.IsZero() && l.Has(without) {
		key = without
	}
	at := r.Time.In(w.site.Zone)
	line.Text = l.T(key, "name", r.Name, "time", l.DateTime(at)+at.Format(" MST"), "size", size(l, r.Bytes))
	return line
}

func size(l *locale.Locale, bytes int64) string {
	amount, key := float64(bytes)/1e3, "health.kilobytes"
	if bytes >= 1e9 {
		amount, key = amount/1e6, "health.gigabytes"
	} else if bytes >= 1e6 {
		amount, key = amount/1e3, "health.megabytes"
	}
	return l.T(key, "amount", l.Number(math.Round(amount*10)/10))
}
