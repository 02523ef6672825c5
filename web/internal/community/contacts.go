package community

import (
	"net/http"
	"slices"

	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

type contactsView struct {
	Contacts []kit.Person
	AddedBy  []kit.Person
	Blocked  []users.Account
	Marks    []social.Mark
	Typed    string
	Problem  string
}

// IsContact tells whether somebody who added the member has been added back.
func (v contactsView) IsContact(id int64) bool {
	return slices.ContainsFunc(v.Contacts, func(p kit.Person) bool { return p.ID == id })
}

func (f *feature) showContacts(r *kit.Request) error { return f.renderContacts(r, contactsView{}) }

func (f *feature) renderContacts(r *kit.Request, view contactsView) (err error) {
	ctx, me := r.Context(), r.Account.ID
	if view.Contacts, err = r.WithPresence(social.Contacts(ctx, f.Store, me)); err != nil {
		return err
	}
	if view.AddedBy, err = r.WithPresence(social.AddedBy(ctx, f.Store, me)); err != nil {
		return err
	}
	if view.Blocked, err = social.Blocks(ctx, f.Store, me); err != nil {
		return err
	}
	if view.Marks, err = social.MarksBy(ctx, f.Store, me); err != nil {
		return err
	}
	return f.contactsPage.Render(r, head(r.T("nav.contacts")), view)
}

func (f *feature) addContactByNick(r *kit.Request) error {
	view := contactsView{Typed: r.Line("nick")}
	_, err := f.relate(r, view.Typed, f.setContact, true, "")
	if err == nil {
		return r.Redirect("/contacts")
	}
	if view.Problem, err = r.Explain(err); err != nil {
		return err
	}
	return f.renderContacts(r, view)
}

func (f *feature) listContacts(r *kit.Request) error {
	contacts, err := r.WithPresence(social.Contacts(r.Context(), f.Store, r.Account.ID))
	if err != nil {
		return err
	}
	list := []map[string]any{}
	for _, contact := range contacts {
		list = append(list, map[string]any{"nick": contact.Nick, "online": contact.Room != ""})
	}
	return r.JSON(http.StatusOK, map[string]any{"contacts": list})
}
