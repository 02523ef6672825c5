package jabber

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/gateway"
)

const (
	announceEvery = 3 * time.Second
	// mostAnnounced lines go into one message.
	mostAnnounced = 5
	freshNews     = 24 * time.Hour
	eventWarning  = time.Hour
	// liveSeekWait spares the room the live seeks that find somebody at once.
	liveSeekWait = 30 * time.Second
)

// news is one line for the room.
type news struct {
	key, line string
	seeker    int64
}

// crier tells the room of news, of tournaments about to start and of seeks, each once.
type crier struct {
	*term
	told  map[string]bool      // spares the database
	since map[string]time.Time // when each seek was first seen
}

func (g *term) newCrier() *crier { return &crier{term: g} }

func (c *crier) round() error {
	if !c.current().InRoom {
		return nil
	}
	all, err := c.gather(c.Store.Now())
	if err != nil {
		return err
	}
	due, err := c.untold(all)
	if err != nil || len(due) == 0 {
		return err
	}
	var text string
	for _, n := range due {
		if n.seeker == 0 || c.limits.seeks.allow(strconv.FormatInt(n.seeker, 10)) {
			text = joinLines(text, n.line)
		}
	}
	if text != "" {
		err = c.Connection.Announce(text)
	}
	for _, n := range due {
		if err == nil {
			_, err = c.lease.Once(c.ctx, n.key)
		}
	}
	return err
}

func (c *crier) untold(all []news) (due []news, err error) {
	told := map[string]bool{}
	for _, n := range all {
		done := c.told[n.key]
		if !done && len(due) < mostAnnounced {
			if done, err = gateway.Done(c.ctx, c.Store, n.key); err != nil {
				return nil, err
			} else if !done {
				due = append(due, n)
			}
		}
		told[n.key] = done
	}
	c.told = told
	return due, nil
}

func (c *crier) gather(now time.Time) (all []news, err error) {
	published, _, err := articles.Published(c.ctx, c.Store, articles.News, store.Span{Limit: mostAnnounced})
	if err != nil {
		return nil, err
	}
	for _, a := range published {
		if now.Sub(a.Published) < freshNews {
			all = append(all, news{key: fmt.Sprint("news ", a.ID), line: c.common.T("jabber.room.news", "title", a.Title, "url", c.SiteURL+a.Path())})
		}
	}
	events, err := contests.List(c.ctx, c.Store, contests.Query{Span: store.Span{Limit: mostLines}})
	if err != nil {
		return nil, err
	}
	for _, e := range events {
		if at := e.Starts.In(c.Store.Zone()); at.After(now) && at.Sub(now) < eventWarning {
			all = append(all, news{key: fmt.Sprint("event ", e.ID, " ", at.Unix()), line: c.common.T("jabber.room.event",
				"name", e.Name, "time", at.Format("15:04 MST"), "url", fmt.Sprint(c.SiteURL, "/events/", e.ID))})
		}
	}
	seeks, err := c.seeks(0)
	earlier := c.since
	c.since = map[string]time.Time{}
	for _, seek := range seeks {
		if c.since[seek.Code] = cmp.Or(earlier[seek.Code], now); seek.ByDays() || now.Sub(c.since[seek.Code]) > liveSeekWait {
			all = append(all, news{key: "seek " + seek.Code, line: c.common.T("jabber.room.seek", "text", c.seekLine(c.common, seek)), seeker: seek.From})
		}
	}
	return all, err
}
