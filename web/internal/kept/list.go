package kept

import (
	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/web/internal/kit"
)

const pageSize = 30

type listView struct {
	Rows     []row
	Pager    *kit.Pager
	Base     string
	MayShare bool
}

type row struct {
	analyses.Analysis
	Board string
}

func (f *feature) showList(r *kit.Request) error {
	view := listView{Pager: r.Pager(pageSize), Base: r.BaseURL(), MayShare: !r.Account.Pupil()}
	page, total, err := analyses.Of(r.Context(), f.Store, r.Account.ID, view.Pager.Span())
	if err != nil {
		return err
	}
	view.Pager.Total(total)
	for _, a := range page {
		board, err := boardOf(a)
		if err != nil {
			return err
		}
		view.Rows = append(view.Rows, row{a, board})
	}
	return f.list.Render(r, kit.Head{
		Title: r.T("kept.title"), Width: kit.Medium, Script: "analyses", Styles: []string{"analysis"}, Messages: []string{"kept"},
	}, view)
}

func (f *feature) rename(r *kit.Request, key string) error {
	name, err := nameOf(r.Line("name"))
	if err == nil {
		err = analyses.Rename(r.Context(), f.Store, r.Account.ID, key, name)
	}
	return backToList(r, err, "account.saved")
}

func (f *feature) remove(r *kit.Request, key string) error {
	return backToList(r, analyses.Delete(r.Context(), f.Store, r.Account.ID, key), "kept.deleted")
}

func (f *feature) shareFromList(r *kit.Request, key string) error {
	_, err := f.setShared(r, key, !r.PostForm.Has("withdraw"))
	return backToList(r, err, "account.saved")
}

func backToList(r *kit.Request, err error, message string) error {
	if err != nil {
		return err
	}
	r.Flash(message)
	return r.Back()
}
