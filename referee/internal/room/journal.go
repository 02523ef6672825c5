package room

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

const (
	commitTimeout  = 10 * time.Second
	commitPatience = time.Minute
	commitRetry    = 250 * time.Millisecond
)

// journal keeps the hall's one rule: nothing is said until everything written
// before it is committed. State changes at once in memory; words wait here.
type journal struct {
	open, flying *entry
	said         []func() // since the last settle
	work         chan *entry

	// Lazy writes hold nobody's words up; they join a batch once a second.
	prefs    map[int64]string
	presence map[int64]bool
}

// entry is a batch, and what may be said once it is safe.
type entry struct {
	batch  leases.Batch
	tables map[int]int // index in batch.Tables by table number
	words  []func()
	sent   time.Time
}

func newJournal() journal {
	return journal{work: make(chan *entry, 1), prefs: map[int64]string{}, presence: map[int64]bool{}}
}

func (j *journal) idle() bool { return j.open == nil && j.flying == nil }

// batch gives the batch that the next commit will write.
func (j *journal) batch() *leases.Batch {
	if j.open == nil {
		j.open = &entry{}
	}
	return &j.open.batch
}

func (j *journal) saveTable(record leases.TableRecord) {
	batch := j.batch()
	if at, again := j.open.tables[record.Number]; again {
		batch.Tables[at] = record
		return
	}
	if j.open.tables == nil {
		j.open.tables = map[int]int{}
	}
	j.open.tables[record.Number] = len(batch.Tables)
	batch.Tables = append(batch.Tables, record)
}

func (j *journal) takeLazy() {
	if len(j.prefs)+len(j.presence) == 0 || j.open != nil && j.open.batch.Presence != nil {
		return
	}
	batch := j.batch()
	batch.Prefs, batch.Presence = j.prefs, j.presence
	j.prefs, j.presence = map[int64]string{}, map[int64]bool{}
}

// Write adds a feature's statements to the next commit.
func (h *hall) Write(w store.Write) {
	batch := h.journal.batch()
	batch.Extra = append(batch.Extra, w)
}

// say runs f once all that has been written so far, and in the rest of this
// turn of the loop, is committed. Words keep their order.
func (h *hall) say(f func()) { h.journal.said = append(h.journal.said, f) }

// settle ends a turn of the loop: it queues its words behind its writes, and
// starts a commit if none is under way.
func (h *hall) settle() {
	j := &h.journal
	for len(j.said) > 0 {
		said := j.said
		j.said = nil
		switch {
		case j.open != nil:
			j.open.words = append(j.open.words, said...)
		case j.flying != nil:
			j.flying.words = append(j.flying.words, said...)
		default:
			speak(said)
		}
	}
	if j.open != nil && j.flying == nil {
		j.flying, j.open = j.open, nil
		j.flying.sent = time.Now()
		j.work <- j.flying
	}
}

func speak(words []func()) {
	for _, f := range words {
		f()
	}
}

// commitBatches is the one writer. It gives a batch up only with the whole
// term, since the hall's memory is already ahead of it.
func (h *hall) commitBatches() {
	var pace commitPace
	for {
		var e *entry
		select {
		case e = <-h.journal.work:
		case <-h.term.Done():
			return
		}
		began := time.Now()
		changes, ok := h.commit(&e.batch)
		if !ok {
			return
		}
		took := time.Since(began)
		h.meters.commits.Observe(took.Seconds())
		h.Post(func() { h.committed(changes) })
		time.Sleep(pace.restAfter(began, took, len(e.batch.Actions)))
	}
}

func (h *hall) commit(batch *leases.Batch) ([]played.RatingChange, bool) {
	for began, otherwiseWell := time.Now(), false; ; {
		ctx, cancel := context.WithTimeout(h.term, commitTimeout+time.Duration(len(batch.Finished)+len(batch.Started))*10*time.Millisecond)
		changes, err := h.lease.Commit(ctx, batch)
		cancel()
		switch {
		case err == nil:
			return changes, true
		case errors.Is(err, leases.ErrFenced):
			h.endTerm(err)
		case otherwiseWell:
			// Nobody has heard of the batch, so the room can go on without it.
			h.log.Error().Err(err).Msg("the database takes other writes but not this one; restoring the room")
			h.endTerm(nil)
		default:
			h.Post(func() { h.databaseFailed(err) })
			otherwiseWell = time.Since(began) > commitPatience && h.lease.Renew(h.term, false) == nil
		}
		if !Sleep(h.term, commitRetry) {
			return nil, false
		}
	}
}

func (h *hall) committed(changes []played.RatingChange) {
	e := h.journal.flying
	h.journal.flying = nil
	speak(e.words)
	h.databaseWorks()
	h.applyRatings(e.batch.Finished, changes)
}
