package room

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
)

// What one session may cost; docs/reliability.md lists these.
const (
	commandsPerSecond = 50
	commandBurst      = 100
	replyRate         = 64 << 10
	replyBurst        = 512 << 10
	strangerRate      = 2 << 20 // enough to turn 10,000 people back to hello after a restart

	// On a throttled link these are shares of its rate.
	sessionShare        = 20
	strangerShare       = 25
	throttledReplyBurst = 24 << 10
	strangerBurstTime   = 10

	// backlogLimit is the wait of players' events at which new games are declined.
	backlogLimit = 300 * time.Millisecond
)

// budget is a token bucket whose zero value is full. It counts what is owed,
// so that its rate can follow the link's.
type budget struct {
	owed float64
	at   time.Time
}

// take spends the cost unless the burst is used up; the last cost may overdraw it.
func (b *budget) take(now time.Time, rate, burst, cost float64) bool {
	if now.After(b.at) {
		b.owed, b.at = max(0, b.owed-now.Sub(b.at).Seconds()*rate), now
	}
	if b.owed > burst-1 {
		return false
	}
	b.owed += cost
	return true
}

func (h *hall) throttled() bool { return h.link.Load().Rate > 0 }

// canAfford charges a session for a stanza; with no bytes it only asks.
func (h *hall) canAfford(s *Session, bytes int) bool {
	load := h.link.Load()
	if bytes > 0 {
		bytes += load.Overhead
	}
	if load.Rate == 0 {
		return s.replies.take(time.Now(), replyRate, replyBurst, float64(bytes))
	}
	// One budget for all of a person's tabs, or opening more would buy more.
	return s.Person.replies.take(time.Now(), float64(load.Rate)/sessionShare, throttledReplyBurst, float64(bytes))
}

// count notes a message for chargeCaused.
func (h *hall) count(jids []string, payload []byte, priority link.Priority) {
	if priority <= link.Normal {
		h.caused += len(jids) * (len(payload) + h.link.Load().Overhead)
	}
}

// chargeCaused makes a command's sender pay for the others' events too, or a
// cheap command at a table of many tabs could fill a throttled link.
func (h *hall) chargeCaused(s *Session) {
	if h.throttled() {
		s.Person.replies.owed += float64(min(h.caused, throttledReplyBurst/4))
	}
}

// HasRoomFor tells whether the hall can carry so many more games and keep the running ones fast.
func (h *hall) HasRoomFor(games int) bool {
	games += h.games
	for _, x := range h.features {
		if x.ReservedGames != nil {
			games += x.ReservedGames()
		}
	}
	load := h.link.Load()
	backlogged := load.Rate > 0 && h.games > 0 && h.health.writeDelay > backlogLimit
	return games <= min(h.cfg.MaxGames, load.Games()) && !backlogged
}
