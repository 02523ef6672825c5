package kit

import (
	"net/url"
	"strconv"

	"github.com/herna-hall/herna/store"
)

const lastPage = 100_000

// Pager pages a list by the query's "page". Fetch the rows of Ahead, pass
// them through Trim, and show the links with {{template "pager" .Pager}}.
type Pager struct {
	Page int
	Size int
	More bool

	address url.URL
	instead int // the page to go to, if this one is past the end
}

// Pager returns the pager that the request asks for.
func (r *Request) Pager(size int) *Pager {
	page, _ := strconv.Atoi(r.URL.Query().Get("page")) // anything else is the first page
	r.pager = &Pager{Page: min(max(page, 1), lastPage), Size: size, address: *r.URL}
	return r.pager
}

// Offset is the number of rows on earlier pages.
func (p *Pager) Offset() int { return (p.Page - 1) * p.Size }

// Ahead is the page and one row more, which tells Trim whether another page follows.
func (p *Pager) Ahead() store.Span { return store.Span{Offset: p.Offset(), Limit: p.Size + 1} }

// Span is the page, for a query that also counts its rows; pass the count to Total.
func (p *Pager) Span() store.Span { return store.Span{Offset: p.Offset(), Limit: p.Size} }

// Total notes how many rows there are on all pages.
func (p *Pager) Total(rows int) {
	p.More = rows > p.Page*p.Size
	if last := max((rows+p.Size-1)/p.Size, 1); p.Page > last {
		p.instead = last
	}
}

// Trim cuts rows to one page, and notes whether there were more.
func Trim[T any](p *Pager, rows []T) []T {
	p.More = len(rows) > p.Size
	if len(rows) == 0 && p.Page > 1 {
		p.instead = 1 // where the list ends is not known
	}
	return rows[:min(len(rows), p.Size)]
}

// Previous is the address of the page before, or empty.
func (p *Pager) Previous() string {
	if p.Page == 1 {
		return ""
	}
	return p.link(p.Page - 1)
}

// Next is the address of the page after, or empty.
func (p *Pager) Next() string {
	if !p.More {
		return ""
	}
	return p.link(p.Page + 1)
}

func (p *Pager) link(page int) string {
	query := p.address.Query()
	query.Set("page", strconv.Itoa(page))
	return p.address.EscapedPath() + "?" + query.Encode()
}
