package room

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/leases"
)

const (
	tickEvery     = 100 * time.Millisecond
	queuedLimit   = 4096 // commands waiting for the loop; beyond it the link's reader waits
	stopAllowance = 3 * time.Second
)

// hall is a room's whole state. One goroutine, in loop, owns it; every other
// reaches it through post.
type hall struct {
	cfg    Config
	log    zerolog.Logger
	lease  *leases.Lease
	link   link.Link
	meters *meters

	term    context.Context //nolint:containedctx // the lifetime of the workers
	endTerm context.CancelCauseFunc
	workers sync.WaitGroup
	ready   atomic.Bool

	mailMu sync.Mutex
	mail   []func()
	wake   chan struct{}
	queued chan struct{}

	// now is the present in hall time, which stands still while the hall is deaf.
	now      time.Time
	health   health
	roll     rollCall
	rota     pingRota
	journal  journal
	door     door
	lobby    lobby
	ticks    int
	stopping bool

	identity    identity.Identity
	sessions    map[string]*Session
	people      map[int64]*Person
	byNick      map[string]*Person // those online, by folded nick
	tables      map[int]*Table
	stored      storedGames
	numbers     tableNumbers
	games       int
	strangers   budget
	caused      int // bytes that the present command has had sent to others, ahead of the lobby
	operations  map[string]Operation
	features    []Feature
	newFeatures []NewFeature
}

func newHall(cfg Config, lease *leases.Lease, l link.Link, meters *meters, features []NewFeature) *hall {
	h := &hall{
		cfg: cfg, log: cfg.Log, lease: lease, link: l, meters: meters, newFeatures: features,
		wake: make(chan struct{}, 1), queued: make(chan struct{}, queuedLimit),
		now: time.Now(), health: health{heard: time.Now()}, roll: rollCall{empty: true},
		journal: newJournal(), door: door{greetings: map[string]*greeting{}}, lobby: newLobby(),
		sessions: map[string]*Session{}, people: map[int64]*Person{}, byNick: map[string]*Person{},
		tables: map[int]*Table{}, numbers: tableNumbers{lastStep: map[int]int64{}},
		stored: storedGames{map[int]*Table{}, map[string]*Table{}, map[string][]func(*Table, error){}},
	}
	h.operations = h.coreOperations()
	h.startFeatures()
	return h
}

// Post has the loop run f, after all that was posted before. It never blocks.
func (h *hall) Post(f func()) {
	h.mailMu.Lock()
	h.mail = append(h.mail, f)
	h.mailMu.Unlock()
	select {
	case h.wake <- struct{}{}:
	default:
	}
}

// Background runs slow work, such as a query, off the loop, and then has the
// loop run the function that it returns, if any.
func (h *hall) Background(work func(ctx context.Context) func()) {
	h.workers.Go(func() {
		if then := work(h.term); then != nil {
			h.Post(then)
		}
	})
}

func (h *hall) loop(ctx context.Context) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	stop := ctx.Done()
	var giveUp <-chan time.Time
	var spare []func()
	for !h.stopping || !h.journal.idle() {
		select {
		case <-h.wake:
		case <-ticker.C:
			h.Post(h.tick) // behind the commands that came before it
		case <-stop:
			stop, giveUp = nil, time.After(stopAllowance)
			h.Post(h.stop)
		case <-giveUp:
			return
		case <-h.term.Done():
			return
		}
		h.mailMu.Lock()
		mail := h.mail
		h.mail = spare[:0]
		h.mailMu.Unlock()
		for _, f := range mail {
			h.now = h.health.hallTime(time.Now())
			f()
		}
		clear(mail)
		spare = mail
		h.settle()
	}
}

// stop pauses the games, so that their clocks are stored as they stand.
func (h *hall) stop() {
	h.suspendGames(h.now)
	h.journal.takeLazy()
	h.stopping = true
}

func (h *hall) tick() {
	if h.stopping {
		return
	}
	h.ticks++
	h.checkHealth()
	if h.health.good() {
		h.callRoll(h.checkDeadlines())
		h.flushAudiences()
		h.pingQuiet()
		if h.ticks%int(time.Second/tickEvery) == 0 {
			h.everySecond()
		}
		for _, x := range h.features {
			if x.Tick != nil {
				x.Tick()
			}
		}
	}
	h.putAwayGames()
	h.flushLobby()
	h.meters.read(h)
}

func (h *hall) everySecond() {
	h.clearAbsent()
	h.excuseAbsent()
	h.journal.takeLazy()
}

// listener hands what the link hears to the loop.
type listener struct{ h *hall }

func (l listener) Up()              { l.h.Post(l.h.linkUp) }
func (l listener) Down(cause error) { l.h.Post(func() { l.h.linkDown(cause) }) }
func (l listener) Gone(jid string)  { l.bounded(func() { l.h.gone(jid) }) }
func (l listener) RoomRebuilt()     { l.h.Post(l.h.readmit) }

func (l listener) Command(r link.Request) { l.bounded(func() { l.h.receive(r) }) }

// bounded posts what outsiders can send at will.
func (l listener) bounded(f func()) {
	select {
	case l.h.queued <- struct{}{}:
		l.h.Post(func() {
			<-l.h.queued
			f()
		})
	case <-l.h.term.Done():
	}
}
