package challenges

import (
	"context"
	"net/url"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
)

// TakeLink is the path at which a challenge is taken in its room.
func (c Challenge) TakeLink() string {
	return "/play?" + url.Values{"room": {c.Room}, "take": {c.Code}}.Encode()
}

// GameLink is the path at which its game by days is played.
func (c Challenge) GameLink() string {
	return "/play?" + url.Values{"room": {c.Room}, "visit": {c.Code}}.Encode()
}

func (c Challenge) bellKey() string { return "challenge:" + c.Code }

func tellReceived(ctx context.Context, tx *store.Tx, c Challenge) error {
	notice := bell.Notice{
		Account: c.To, From: c.From, Kind: "challenge.live", Key: c.bellKey(), Link: "/#challenges", Args: bell.Args{"game": c.Game}, Expires: c.Expires,
	}
	if c.ByDays() {
		notice.Kind, notice.Args["count"] = "challenge.days", strconv.Itoa(c.Days)
	}
	return bell.Post(ctx, tx, notice)
}

// answerTo is a notice of what the receiver has done, for the sender.
func answerTo(c Challenge, kind, link string) bell.Notice {
	return bell.Notice{Account: c.From, From: c.To, Kind: kind, Key: c.bellKey(), Link: link, Args: bell.Args{"game": c.Game}}
}

func tellTaken(ctx context.Context, tx *store.Tx, c Challenge) error {
	return bell.Post(ctx, tx, answerTo(c, "challenge.taken", c.GameLink()))
}

func tellDeclined(ctx context.Context, tx *store.Tx, c Challenge) error {
	return bell.Post(ctx, tx, answerTo(c, "challenge.declined", "/"))
}

func tellWaiting(ctx context.Context, tx *store.Tx, c Challenge) error {
	notice := answerTo(c, "challenge.waiting", c.TakeLink())
	notice.Urgent, notice.Expires = true, tx.Store.Now().Add(LiveLife)
	return bell.Post(ctx, tx, notice)
}
