package accounts

import (
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/web/internal/kit"
)

type dataView struct {
	Nick    string
	Problem string
}

func (f *feature) showData(r *kit.Request) error {
	return f.dataPage.Render(r, settingsHead(r), dataView{Nick: r.Account.Nick})
}

func (f *feature) downloadData(r *kit.Request) error {
	if err := f.heavyWork.Take(r.AccountKey()); err != nil {
		return err
	}
	r.Download("herna-"+r.Account.Nick+".json", "application/json")
	return privacy.Export(r.Context(), f.Store, r.Account.ID, r.W)
}

func (f *feature) deleteAccount(r *kit.Request) error {
	err := f.confirm(r)
	if err == nil {
		err = refusal(privacy.DeleteAccount(r.Context(), f.Store, r.Account.ID))
	}
	if err != nil {
		view := dataView{Nick: r.Account.Nick}
		if view.Problem, err = r.Explain(err); err != nil {
			return err
		}
		return f.dataPage.Render(r, settingsHead(r), view)
	}
	if err := r.Leave(*r.Account); err != nil {
		return err
	}
	r.Flash("account.deleted")
	return r.Redirect("/")
}
