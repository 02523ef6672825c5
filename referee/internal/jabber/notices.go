package jabber

import (
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/gateway"
)

const (
	noticeEvery = 500 * time.Millisecond
	// mostParcels are under way at once, few enough to be written within their claim at the slowest server's rate.
	mostParcels = 8
	// mostBoards go with one parcel. Further games are only named.
	mostBoards = 3
	// justShown is how long a board sent as an answer stands for the notice of that turn. A retry comes later.
	justShown = 30 * time.Second
	// readingTime is how long after a notice has changed the focus a bare move may still be meant for the game before.
	readingTime = 3 * time.Second
	// noStep stands for a board that may not have arrived.
	noStep = -1
)

// postman takes the notices that are due by Jabber.
type postman struct {
	*term
	underWay chan struct{}
}

func (g *term) newPostman() postman { return postman{g, make(chan struct{}, mostParcels)} }

func (p postman) round() error {
	free := mostParcels - len(p.underWay)
	if free == 0 {
		return nil
	}
	parcels, err := bell.Claim(p.ctx, p.Store, bell.Jabber, free)
	for _, parcel := range parcels {
		err = errors.Join(err, p.dispatch(parcel))
	}
	return err
}

// dispatch puts a parcel in line with the member's own messages, since both change what a move is taken to answer.
func (p postman) dispatch(parcel bell.Parcel) error {
	member, err := gateway.ByAccount(p.ctx, p.Store, parcel.Account)
	if errors.Is(err, store.ErrNotFound) {
		return bell.Finish(p.ctx, p.Store, parcel)
	} else if err != nil {
		return err
	}
	p.underWay <- struct{}{}
	queued := p.boxes.post(&p.jobs, member.JID, func() {
		defer func() { <-p.underWay }()
		settle := bell.Fail
		if p.attempt("sending a notice", func() error { return p.deliver(parcel) }) {
			settle = bell.Finish
		}
		p.attempt("settling a notice", func() error { return settle(p.ctx, p.Store, parcel) })
	})
	if !queued {
		<-p.underWay
		return bell.Fail(p.ctx, p.Store, parcel)
	}
	return nil
}

func (p postman) deliver(parcel bell.Parcel) error {
	member, err := gateway.ByAccount(p.ctx, p.Store, parcel.Account) // the focus may have moved meanwhile
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	t, boards := p.talkTo(member), 0
	var lines []string
	for _, notice := range parcel.Notices {
		if code, _, ok := notice.Game(); !ok || boards == mostBoards {
			lines = append(lines, t.noticeLine(notice))
		} else if boards++; err == nil {
			err = t.tellTurn(notice, code)
		}
	}
	for some := range slices.Chunk(lines, mostLines/2) {
		if err == nil {
			err = t.Connection.Deliver(member.JID, joinLines(some...))
		}
	}
	return err
}

func (t *talk) noticeLine(n bell.Notice) string {
	line := n.Text(t.Locale, t.Store.Zone())
	if n.Link != "" {
		line += " " + t.SiteURL + n.Link
	}
	if n.Kind == "challenge.days" {
		line += "\n" + t.T("jabber.challenge-hint")
	}
	return line
}

// tellTurn sends the board with the notice, so that the answer can be the move.
func (t *talk) tellTurn(n bell.Notice, code string) error {
	p, err := t.load(code)
	if errors.Is(err, store.ErrNotFound) || err == nil && p.prompt() == nil {
		return nil
	} else if err != nil {
		return err
	}
	last, _ := gateway.LastBoard(t.ctx, t.Store, t.member.ID, p.ID) // without it, the board is sent
	if n.Kind == bell.KindTurn && last.Step == p.Step && time.Since(last.At) < justShown {
		return nil
	}
	others, err := t.othersWaiting(p.ID)
	if err != nil {
		return err
	}
	switch m := &t.member; {
	case m.Focus == p.ID:
	case others != "": // a bare move could be meant for either
		m.Focus = 0
	case m.Focus != 0:
		m.Focus, m.FocusAt = p.ID, time.Now().Add(readingTime)
	default:
		m.Focus = p.ID
	}
	if err := t.remember(p); err != nil {
		return err
	}
	if err := t.Connection.Deliver(t.member.JID, joinLines(n.Text(t.Locale, t.Store.Zone()), t.describe(p))); err != nil {
		return errors.Join(err, gateway.Show(t.ctx, t.Store, t.member, gateway.Board{Game: p.ID, Step: noStep, At: time.Now()}))
	}
	return nil
}
