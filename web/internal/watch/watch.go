// Package watch gathers how the hall's parts fare, in all of its processes, and tells the admins when that changes.
package watch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/checkup"
	"github.com/herna-hall/herna/store/presence"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	round = 5 * time.Second
	// overdueBackup is a day, and time enough to make the next.
	overdueBackup = 30 * time.Hour
)

// Mailer is the hall's.
type Mailer interface {
	Send(to, subject, body string, lost func()) error
	Check(ctx context.Context) (string, error)
}

// Watch is that of one process with the site.
type Watch struct {
	site    *kit.Site
	board   *health.Board
	process string
	mailer  Mailer // nil without SMTP
	mail    mailCheck

	// The rest belongs to the rounds, and stands in for a database that fails.
	alarms alarms
	admins []users.Account
}

// Start has the site watch its process's board, and those of the others. Without a board it only answers Lines.
func Start(s *kit.Site, board *health.Board, process string, mailer Mailer) *Watch {
	w := &Watch{site: s, board: board, process: process, mailer: mailer, alarms: newAlarms(s.Store)}
	if board != nil {
		s.Every(round, "health", w.makeRound)
		s.Every(round, "mail check", func(ctx context.Context) error { w.checkMail(ctx, false); return nil })
	}
	return w
}

func (w *Watch) makeRound(ctx context.Context) error {
	reading, cancel := context.WithTimeout(ctx, round)
	defer cancel()
	reports, err := w.gather(reading)
	err = errors.Join(err, w.findAdmins(reading), w.alarms.read(reading))
	if ctx.Err() != nil {
		return nil
	}
	// With nobody to tell, the alarm waits for the first admin.
	if len(w.admins) > 0 {
		w.tell(ctx, w.alarms.changes(ctx, reports, w.site.Store.Now()), reports)
	}
	return err
}

// gather gives one report for each thing: the worst that any process makes. Those of this process come even with an error.
func (w *Watch) gather(ctx context.Context) ([]health.Report, error) {
	worst := map[string]health.Report{}
	add := func(r health.Report) {
		if r.Part == health.Backup && r.Problem == "" && !r.Time.IsZero() && w.site.Store.Now().Sub(r.Time) > overdueBackup {
			r.Problem = "the daily backup is overdue; see the log, and restart the hall"
		}
		if held, ok := worst[r.Key()]; !ok || held.Problem == "" && r.Problem != "" {
			worst[r.Key()] = r
		}
	}
	for _, r := range w.board.Reports() {
		add(r)
	}
	others, err := checkup.Others(ctx, w.site.Store, w.process)
	for _, process := range slices.Sorted(maps.Keys(others)) {
		var reports []health.Report
		err = errors.Join(err, json.Unmarshal([]byte(others[process]), &reports))
		for _, r := range reports {
			if r.Problem != "" {
				r.Problem = process + ": " + r.Problem
			}
			add(r)
		}
	}
	if err == nil {
		err = w.judgeLinks(ctx, worst)
	}
	return slices.SortedFunc(maps.Values(worst), func(a, b health.Report) int { return cmp.Compare(a.Key(), b.Key()) }), err
}

// judgeLinks goes by the leases, since a dead referee reports nothing, and a standby's trouble closes no room.
func (w *Watch) judgeLinks(ctx context.Context, reports map[string]health.Report) error {
	for _, configured := range w.site.Rooms {
		room, err := presence.FindRoom(ctx, w.site.Store, configured.Name)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		link := health.Report{Part: health.Link, Name: configured.Name}
		if !room.Ready {
			link.Problem = cmp.Or(reports[link.Key()].Problem, "no referee has the room open; run herna doctor")
		}
		reports[link.Key()] = link
	}
	return nil
}

func isFailing(reports []health.Report, part health.Part) bool {
	return slices.ContainsFunc(reports, func(r health.Report) bool { return r.Part == part && r.Problem != "" })
}

// isPending tells a hall that has yet to look at its backups.
func isPending(r health.Report) bool {
	return r.Part == health.Backup && r.Time.IsZero() && r.Problem == ""
}
