package room

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/users"
)

const (
	pollEvery = 500 * time.Millisecond
	// noticeMemory covers a hello from reading its token to being let in.
	noticeMemory = redeemTimeout + admitWait
)

type heardNotice struct {
	store.Notice
	at time.Time
}

func (n heardNotice) concerns(s *Session) bool {
	return n.Kind == store.NoticeSessionEnded && n.Subject == s.web ||
		n.Kind == store.NoticeAccount && n.Subject == s.Person.ID
}

// pollNotices brings in what the web processes have to say.
func (h *hall) pollNotices() {
	for Sleep(h.term, pollEvery) {
		ctx, cancel := context.WithTimeout(h.term, commitTimeout)
		notices, webAlive, err := h.lease.Poll(ctx)
		cancel()
		if err != nil {
			continue // keepLease reports a database that is down
		}
		h.Post(func() {
			h.health.webDown = !webAlive
			h.door.recent = slices.DeleteFunc(h.door.recent, func(n heardNotice) bool { return time.Since(n.at) > noticeMemory })
			for _, n := range notices {
				h.door.recent = append(h.door.recent, heardNotice{n, time.Now()})
				h.hear(n)
				notify(h, func(x *Feature) func(store.Notice) { return x.Notice }, n)
			}
		})
	}
}

func (h *hall) hear(n store.Notice) {
	switch n.Kind {
	case store.NoticeSessionEnded:
		for _, s := range h.sessions {
			if s.web == n.Subject {
				h.dismiss(s, wire.Notice{Reason: "logout"})
			}
		}
	case store.NoticeAccount:
		if h.people[n.Subject] != nil {
			h.reload([]int64{n.Subject})
		}
	case identity.Notice:
		h.rereadIdentity()
	case store.NoticeMonth:
		h.reload(slices.Collect(maps.Keys(h.people)))
	}
}

// reload reads accounts again, for as long as that takes: a ban must not be missed.
func (h *hall) reload(ids []int64) {
	h.Background(func(ctx context.Context) func() {
		accounts, err := users.People(ctx, h.cfg.Store, ids)
		for err != nil && Sleep(ctx, time.Second) {
			accounts, err = users.People(ctx, h.cfg.Store, ids)
		}
		return func() {
			for _, id := range ids {
				if p := h.people[id]; p != nil && err == nil {
					h.updateAccount(p, accounts[id])
				}
			}
		}
	})
}

func (h *hall) updateAccount(p *Person, account users.Person) {
	if account.ID == 0 || account.Banned {
		for _, s := range slices.Clone(p.sessions) {
			h.dismiss(s, wire.Notice{Reason: "banned", Sanction: sanction(account.BannedUntil, account.BanReason)})
		}
		for _, t := range p.allTables() {
			h.Remove(t, p)
		}
		if account.ID != 0 && account.Nick != p.Nick {
			p.setAccount(account) // a deleted account's nick must leave its correspondence games too
		}
		return
	}
	if account.Nick != p.Nick && h.byNick[p.folded] == p {
		h.lobby.touchPerson(p)
		delete(h.byNick, p.folded)
		h.byNick[foldNick(account.Nick)] = p
	}
	p.setAccount(account)
	h.personChanged(p)
}
