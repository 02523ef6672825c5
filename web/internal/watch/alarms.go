package watch

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/checkup"
)

// patience is how long a change must last to be worth a mail. It outlasts a round, in which the processes may disagree.
func patience(part health.Part) time.Duration {
	switch part {
	case health.Backup, health.Disk, health.Database:
		return 12 * time.Second
	default:
		return time.Minute // these go down for a moment at every restart
	}
}

// alarms decide what is news. The database lets one process tell it, once, also across restarts.
type alarms struct {
	store      *store.Store
	raised     []string             // as last read
	unrecorded map[string]bool      // what was told while the database took no writes
	differs    map[string]time.Time // since when a thing has not been as it was told
}

func newAlarms(s *store.Store) alarms { return alarms{store: s, unrecorded: map[string]bool{}} }

func (a *alarms) read(ctx context.Context) error {
	raised, err := checkup.Alarms(ctx, a.store)
	if err == nil {
		a.raised = raised
	}
	return err
}

// changes returns the reports that this process is to tell.
func (a *alarms) changes(ctx context.Context, reports []health.Report, now time.Time) (news []health.Report) {
	ctx, cancel := context.WithTimeout(ctx, round)
	defer cancel()
	differed := a.differs
	a.differs = map[string]time.Time{}
	for _, r := range reports {
		// Links need leases, so with the database they are only the same news again.
		if isPending(r) || (r.Part == health.Link || r.Part == health.Gateway) && isFailing(reports, health.Database) {
			continue
		}
		topic, bad := r.Key(), r.Problem != ""
		told, unrecorded := a.unrecorded[topic]
		if !unrecorded {
			told = slices.Contains(a.raised, topic)
		}
		since, ok := differed[topic]
		if !ok {
			since = now
		}
		switch {
		case bad == told && unrecorded:
			a.record(ctx, topic, bad)
		case bad == told:
		case now.Sub(since) < patience(r.Part):
			a.differs[topic] = since
		case a.record(ctx, topic, bad) || unrecorded:
			news = append(news, r)
		}
	}
	return news
}

// record reports false if another process came first.
func (a *alarms) record(ctx context.Context, topic string, raised bool) bool {
	changed, err := checkup.SetAlarm(ctx, a.store, topic, raised)
	if err != nil {
		a.unrecorded[topic] = raised
		return true
	}
	delete(a.unrecorded, topic)
	if a.raised = slices.DeleteFunc(a.raised, func(t string) bool { return t == topic }); raised {
		a.raised = append(a.raised, topic)
	}
	return changed
}
