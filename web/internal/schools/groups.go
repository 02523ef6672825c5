package schools

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/web/internal/kit"
)

type view struct {
	Groups        []schools.Group
	Group         schools.Group
	Pupils        []schools.Pupil
	Passwords     []string // of Pupils, on a sheet
	Site          string
	Teaches       bool
	List, Problem string
}

// Field is the query that fills an event's form in with the group.
func (v view) Field() string {
	nicks := make([]string, len(v.Pupils))
	for i, p := range v.Pupils {
		nicks[i] = p.Nick
	}
	return "?" + url.Values{"invited": {strings.Join(nicks, ",")}, "unlisted": {"on"}, "unrated": {"on"}}.Encode()
}

func head(title string) kit.Head {
	return kit.Head{Title: title, Width: kit.Medium, Script: "school", Styles: []string{"school"}}
}

func groupPath(id int64) string { return "/school/" + strconv.FormatInt(id, 10) }

func (f *feature) showGroups(r *kit.Request, v view) (err error) {
	v.Teaches = r.Account.Teaches
	if v.Groups, err = schools.Groups(r.Context(), f.Store, r.Account.ID); err != nil {
		return err
	}
	return f.listPage.Render(r, head(r.T("school.title")), v)
}

func (f *feature) createGroup(r *kit.Request) error {
	v := view{Group: schools.Group{Name: r.Line("name"), Teacher: r.Account.ID}}
	switch {
	case !r.Account.Teaches:
		return errNotTeacher
	case v.Group.Name == "" || kit.Longer(v.Group.Name, schools.LongestName):
		return kit.ErrBadRequest
	}
	return f.enrol(r, v, f.showGroups)
}

// inGroup admits a group's teacher and the admins.
func (f *feature) inGroup(handle func(*kit.Request, view) error) kit.Handler {
	return func(r *kit.Request) error {
		id, err := r.PathID("id")
		if err != nil {
			return err
		}
		var v view
		if v.Group, err = schools.Find(r.Context(), f.Store, id); err != nil {
			return err
		}
		if v.Group.Teacher != r.Account.ID && !r.Has(kit.Admin) {
			return kit.ErrNotFound
		}
		if v.Pupils, err = schools.Pupils(r.Context(), f.Store, id); err != nil {
			return err
		}
		return handle(r, v)
	}
}

func (f *feature) showGroup(r *kit.Request, v view) error {
	return f.groupPage.Render(r, head(v.Group.Name), v)
}

func (f *feature) addPupils(r *kit.Request, v view) error { return f.enrol(r, v, f.showGroup) }

// enrol answers with the new pupils' logins, or with the form again.
func (f *feature) enrol(r *kit.Request, v view, again func(*kit.Request, view) error) (err error) {
	sheet := view{Group: v.Group}
	sheet.Pupils, err = readNames(r.PostFormValue("list"), v.Pupils)
	if err == nil && len(sheet.Pupils) == 0 {
		err = kit.Refuse(http.StatusBadRequest, "no-new-pupils")
	}
	if err == nil {
		err = f.choosePasswords(r, &sheet)
	}
	if err == nil {
		sheet.Group.ID, err = schools.Enrol(r.Context(), f.Store, v.Group, sheet.Pupils, r.Locale.Code)
	}
	if err == nil {
		return f.showSheet(r, sheet)
	}
	if v.Problem, err = explain(r, err); err != nil {
		return err
	}
	v.List = r.PostFormValue("list")
	return again(r, v)
}

func (f *feature) choosePasswords(r *kit.Request, sheet *view) error {
	err := f.changes.Take(r.AccountKey())
	for i := 0; err == nil && i < len(sheet.Pupils); i++ {
		sheet.Passwords = append(sheet.Passwords, newPassword())
		sheet.Pupils[i].PasswordHash, err = f.hasher.Hash(r.Context(), sheet.Passwords[i])
	}
	return kit.QueueError(err)
}

func (f *feature) showSheet(r *kit.Request, sheet view) error {
	sheet.Site = r.BaseURL()
	return f.sheetPage.Render(r, head(sheet.Group.Name), sheet)
}

// narrow keeps the pupil whom the form names, or with "all" everybody.
func (v *view) narrow(chosen string) error {
	v.Pupils = slices.DeleteFunc(v.Pupils, func(p schools.Pupil) bool { return chosen != "all" && chosen != strconv.FormatInt(p.Account, 10) })
	if len(v.Pupils) == 0 {
		return kit.ErrNotFound
	}
	return nil
}

func (f *feature) resetPasswords(r *kit.Request, v view) error {
	if err := v.narrow(r.Line("pupil")); err != nil {
		return err
	}
	if err := f.choosePasswords(r, &v); err != nil {
		return err
	}
	if err := schools.SetPasswords(r.Context(), f.Store, v.Group.ID, v.Pupils); err != nil {
		return err
	}
	return f.showSheet(r, v)
}

func (f *feature) removePupil(r *kit.Request, v view) error {
	if v.narrow(r.Line("pupil")) != nil || len(v.Pupils) != 1 || r.Line("sure") == "" {
		return kit.ErrBadRequest
	}
	if err := privacy.DeleteAccount(r.Context(), f.Store, v.Pupils[0].Account); err != nil {
		return err
	}
	r.Flash("admin.done")
	return r.Redirect(groupPath(v.Group.ID))
}

func (f *feature) dissolve(r *kit.Request, v view) error {
	if r.Line("sure") == "" {
		return kit.ErrBadRequest
	}
	if err := schools.Dissolve(r.Context(), f.Store, v.Group.ID); err != nil {
		return err
	}
	r.Flash("admin.done")
	if v.Group.Teacher != r.Account.ID {
		return r.Redirect("/admin/schools")
	}
	return r.Redirect("/school")
}
