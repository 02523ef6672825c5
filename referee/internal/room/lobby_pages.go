package room

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/users"
)

const (
	tablesPerPage  = 50
	playersPerPage = 100
	pageRefresh    = 15 * time.Second

	throttledPagePercent = 30
	throttledPagesBytes  = 4000 // of one page of each list
	pageQueueSeconds     = 2

	// A long list keeps its order for a while, since sorting it would delay moves.
	longList     = 500
	longListLife = 3 * time.Second
	// firstPageLife is how long everybody gets the same first page of such a list.
	firstPageLife = time.Second
)

// pageCache holds a list in each order that has been asked for.
type pageCache[T any] struct {
	sorted map[string]*sortedList[T]
	made   time.Time
	stale  bool
}

type sortedList[T any] struct {
	items     []T
	firstPage []byte
	firstCut  time.Time
}

func (c *pageCache[T]) expireFirstPages() {
	for _, list := range c.sorted {
		list.firstCut = time.Time{}
	}
}

func sortedBy[K comparable, T any](c *pageCache[T], all map[K]T, order string, compare func(a, b T) int) *sortedList[T] {
	if c.sorted == nil || c.stale && (len(all) < longList || time.Since(c.made) > longListLife) {
		*c = pageCache[T]{sorted: map[string]*sortedList[T]{}, made: time.Now()}
	}
	if c.sorted[order] == nil {
		c.sorted[order] = &sortedList[T]{items: slices.SortedFunc(maps.Values(all), compare)}
	}
	return c.sorted[order]
}

// page cuts a page from the items that are wanted. The one that a crowded lobby keeps
// asking for is shared, except on a throttled link, where each asker's budget decides.
func page[T, Row any](h *hall, c *Call, most int, list *sortedList[T], wanted func(T) bool, row func(T) Row) (any, error) {
	if c.Offset < 0 || c.Limit < 0 {
		return nil, wire.BadRequest.Because("offset")
	}
	refresh, load := pageRefresh, h.link.Load()
	if load.Rate > 0 {
		// Pages must leave a person's budget fit for play, and the link's queue for the heartbeat.
		if c.Sender.replies.owed > throttledReplyBurst/2 || load.Queued > load.Rate*pageQueueSeconds {
			return nil, wire.RateLimited
		}
		most = most * throttledPagePercent / 100
		refresh = max(refresh, time.Duration(len(h.sessions)*throttledPagesBytes*lobbyShare/load.Rate)*time.Second)
	}
	limit := min(cmp.Or(c.Limit, most), most)
	shared := len(list.items) >= longList && c.Offset == 0 && c.Search == "" && limit == most && load.Rate == 0 &&
		c.Sender.Account.School == users.School{}
	if shared && time.Since(list.firstCut) < firstPageLife {
		return list.firstPage, nil
	}
	page := wire.Page[Row]{Lobby: h.lobby.seq, Limit: limit, Refresh: refresh.Milliseconds(), Rows: []Row{}}
	for _, item := range list.items {
		if wanted(item) {
			if page.Total >= c.Offset && len(page.Rows) < limit {
				page.Rows = append(page.Rows, row(item))
			}
			page.Total++
		}
	}
	encoded := wire.Encode(page)
	if shared {
		list.firstPage, list.firstCut = encoded, time.Now()
	}
	return encoded, nil
}

func byNumber(a, b *Table) int { return cmp.Compare(a.Number, b.Number) }

// waitingRank puts first the tables where somebody waits for any opponent.
func (t *Table) waitingRank() int {
	switch one, other := t.Seats[0].Person != nil, t.Seats[1].Person != nil; {
	case t.Playing() || t.Settings.Private || one && other:
		return 2
	case one || other:
		return 0
	}
	return 1
}

var tableOrders = map[string]func(a, b *Table) int{
	"number":  byNumber,
	"waiting": func(a, b *Table) int { return cmp.Or(a.waitingRank()-b.waitingRank(), byNumber(a, b)) },
}

func (h *hall) tablePage(c *Call) (any, error) {
	order := cmp.Or(c.Sort, "waiting")
	if tableOrders[order] == nil {
		return nil, wire.BadRequest.Because("sort")
	}
	tables := sortedBy(&h.lobby.tablePages, h.tables, order, tableOrders[order])
	return page(h, c, tablesPerPage, tables, func(t *Table) bool { return !t.Closed && t.listed() && !c.Sender.Account.Pupil() }, (*Table).Row)
}

func byName(a, b *Person) int { return strings.Compare(a.folded, b.folded) }

func (h *hall) playerPage(c *Call) (any, error) {
	order, search := cmp.Or(c.Sort, "name"), foldNick(strings.TrimSpace(c.Search))
	if playerOrder(order) == nil {
		return nil, wire.BadRequest.Because("sort")
	}
	people := sortedBy(&h.lobby.playerPages, h.byNick, order, playerOrder(order))
	wanted := func(p *Person) bool { return p.Online() && !p.apart(c.Sender) && strings.Contains(p.folded, search) }
	return page(h, c, playersPerPage, people, wanted, (*Person).row)
}
