package correspondence

import (
	"embed"
	"errors"
	"strconv"

	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const leavePath = "/my/leave"

type leavePage struct {
	*kit.Site
	page *kit.Page[leaveView]
}

type leaveView struct {
	correspondence.Leave
	DaysAYear int
}

func mountLeave(s *kit.Site) {
	p := leavePage{s, kit.NewPage[leaveView](s, templates, "templates/leave.html")}
	s.Handle("GET "+leavePath, kit.Member, p.show)
	s.Handle("POST "+leavePath, kit.Member, p.take)
	s.Handle("POST "+leavePath+"/end", kit.Member, p.end)
}

func (p leavePage) show(r *kit.Request) error {
	leave, err := correspondence.LeaveOf(r.Context(), p.Store, r.Account.ID)
	if err != nil {
		return err
	}
	return p.page.Render(r, kit.Head{Title: r.T("correspondence.leave.title"), Width: kit.Narrow}, leaveView{leave, correspondence.LeaveDays})
}

func (p leavePage) take(r *kit.Request) error {
	days, _ := strconv.Atoi(r.Line("days")) // what is no number is refused like 0
	switch err := correspondence.TakeLeave(r.Context(), p.Store, r.Account.ID, days); {
	case errors.Is(err, correspondence.ErrOnLeave):
		r.Flash("correspondence.leave.already")
	case errors.Is(err, correspondence.ErrNoLeaveLeft):
		r.Flash("correspondence.leave.too-many")
	case err != nil:
		return err
	}
	return r.Redirect(leavePath)
}

func (p leavePage) end(r *kit.Request) error {
	if err := correspondence.EndLeave(r.Context(), p.Store, r.Account.ID); err != nil {
		return err
	}
	return r.Redirect(leavePath)
}
