package notices

import (
	"net/http"
	"time"

	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
)

const pageSize = 30

type line struct {
	Text, Link string
	Created    time.Time
	New        bool
}

type listView struct {
	Lines []line
	Pager *kit.Pager
}

// takePage marks what it returns as read.
func (f *feature) takePage(r *kit.Request) (listView, error) {
	view := listView{Pager: r.Pager(pageSize)}
	notices, total, err := bell.List(r.Context(), f.Store, r.Account.ID, view.Pager.Span())
	if err != nil {
		return view, err
	}
	view.Pager.Total(total)
	var unread []int64
	for _, n := range notices {
		view.Lines = append(view.Lines, line{Text: n.Text(r.Locale, f.Zone), Link: kit.LocalPath(n.Link), Created: n.Created, New: !n.Read})
		if !n.Read {
			unread = append(unread, n.ID)
		}
	}
	return view, bell.Read(r.Context(), f.Store, r.Account.ID, unread...)
}

func (f *feature) showList(r *kit.Request) error {
	view, err := f.takePage(r)
	if err != nil {
		return err
	}
	return f.listPage.Render(r, kit.Head{Title: r.T("bell.title"), Width: kit.Medium}, view)
}

// showLatest fills the bell's menu.
func (f *feature) showLatest(r *kit.Request) error {
	view, err := f.takePage(r)
	if err != nil {
		return err
	}
	return f.listPage.RenderPart(r, "lines", view.Lines)
}

func (f *feature) countUnread(r *kit.Request) error {
	unread, err := bell.Unread(r.Context(), f.Store, r.Account.ID)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, map[string]int{"unread": unread})
}

func (f *feature) read(r *kit.Request) error {
	id, err := r.PathID("id")
	if err == nil {
		err = f.changes.Take(r.AccountKey())
	}
	if err == nil {
		err = bell.Read(r.Context(), f.Store, r.Account.ID, id)
	}
	if err != nil {
		return err
	}
	return f.countUnread(r)
}
