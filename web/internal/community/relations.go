package community

import (
	"errors"
	"net/http"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

var (
	errNoSuchPlayer = kit.Refuse(http.StatusNotFound, "no-such-player")
	errYourself     = kit.Refuse(http.StatusBadRequest, "yourself")
)

// change sets or clears one relation to another player.
type change func(r *kit.Request, other users.Account, set bool, reason social.MarkReason) error

// mountRelations gives each relation a JSON call for the room's menu, and a form for the pages.
func (f *feature) mountRelations() {
	f.Handle("GET /api/v1/relations/{nick}", kit.Member, func(r *kit.Request) error {
		other, err := f.findOther(r, r.PathValue("nick"))
		if err != nil {
			return err
		}
		return f.answerRelation(r, other)
	})
	for name, apply := range map[string]change{"contacts": f.setContact, "blocks": f.setBlock, "marks": f.setMark} {
		f.Handle("PUT /api/v1/"+name+"/{nick}", kit.Member, f.changeByJSON(apply, true))
		f.Handle("DELETE /api/v1/"+name+"/{nick}", kit.Member, f.changeByJSON(apply, false))
		f.Handle("POST /"+name+"/{nick}", kit.Member, f.changeByForm(apply))
	}
}

func (f *feature) findOther(r *kit.Request, nick string) (users.Account, error) {
	other, err := users.ByNick(r.Context(), f.Store, nick)
	switch {
	case errors.Is(err, store.ErrNotFound) || !other.Deleted.IsZero():
		return other, errNoSuchPlayer
	case other.ID == r.Account.ID:
		return other, errYourself
	}
	return other, err
}

func (f *feature) relate(r *kit.Request, nick string, apply change, set bool, reason social.MarkReason) (users.Account, error) {
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return users.Account{}, err
	}
	other, err := f.findOther(r, nick)
	if err != nil {
		return other, err
	}
	return other, refusal(r, apply(r, other, set, reason))
}

func (f *feature) changeByJSON(apply change, set bool) kit.Handler {
	return func(r *kit.Request) error {
		var body struct{ Reason social.MarkReason }
		if err := r.ReadJSON(&body); err != nil {
			return err
		}
		other, err := f.relate(r, r.PathValue("nick"), apply, set, body.Reason)
		if err != nil {
			return err
		}
		return f.answerRelation(r, other)
	}
}

func (f *feature) changeByForm(apply change) kit.Handler {
	return func(r *kit.Request) error {
		set, reason := r.PostFormValue("remove") == "", social.MarkReason(r.PostFormValue("reason"))
		if _, err := f.relate(r, r.PathValue("nick"), apply, set, reason); err != nil {
			return err
		}
		return r.Back()
	}
}

func (f *feature) setContact(r *kit.Request, other users.Account, set bool, _ social.MarkReason) error {
	if set && other.Kind == users.Guest {
		return kit.Refuse(http.StatusBadRequest, "only-members")
	}
	return social.SetContact(r.Context(), f.Store, r.Account.ID, other.ID, set)
}

func (f *feature) setBlock(r *kit.Request, other users.Account, set bool, _ social.MarkReason) error {
	return social.SetBlock(r.Context(), f.Store, r.Account.ID, other.ID, set)
}

func (f *feature) setMark(r *kit.Request, other users.Account, set bool, reason social.MarkReason) error {
	if !set {
		reason = ""
	} else if !slices.Contains(social.MarkReasons(), reason) {
		return kit.ErrBadRequest
	}
	return social.SetMark(r.Context(), f.Store, r.Account.ID, other.ID, reason)
}

func (f *feature) answerRelation(r *kit.Request, other users.Account) error {
	relation, err := social.RelationTo(r.Context(), f.Store, r.Account.ID, other.ID)
	if err != nil {
		return err
	}
	marks := []map[string]any{}
	for _, mark := range relation.Marks {
		marks = append(marks, map[string]any{"by": mark.By, "reason": mark.Reason})
	}
	return r.JSON(http.StatusOK, map[string]any{
		"contact": relation.Contact, "blocked": relation.Blocked, "mark": relation.Mark, "marks": marks,
	})
}
