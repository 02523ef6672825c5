package notices

import (
	"slices"

	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
)

const settingsPath = "/account/notices"

var channels = []bell.Channel{bell.Mail, bell.Push, bell.Jabber}

type settingsView struct {
	CanMail, CanPush bool
	Email            string
	Confirmed        bool
	Linked           bool // to Jabber
	Groups           []string
	Columns          []column
	Problem          string
}

// column is a member's choice for one channel.
type column struct {
	Channel bell.Channel
	muted   []string
}

// Wants tells whether a group goes by the channel.
func (c column) Wants(group string) bool { return !slices.Contains(c.muted, group) }

func (f *feature) showSettings(r *kit.Request) error { return f.renderSettings(r, "") }

func (f *feature) renderSettings(r *kit.Request, problem string) error {
	routes, err := bell.Routes(r.Context(), f.Store, r.Account.ID)
	if err != nil {
		return err
	}
	has := func(c bell.Channel) bool {
		return slices.ContainsFunc(routes, func(route bell.Route) bool { return route.Channel == c })
	}
	view := settingsView{
		CanMail: f.mailer != nil, CanPush: f.pusher != nil, Email: r.Account.Email,
		Confirmed: has(bell.Mail), Linked: has(bell.Jabber), Groups: bell.Groups, Problem: problem,
	}
	offered := map[bell.Channel]bool{bell.Mail: view.CanMail, bell.Push: view.CanPush, bell.Jabber: view.Linked}
	for _, channel := range channels {
		if !offered[channel] {
			continue
		}
		muted, err := bell.Muted(r.Context(), f.Store, r.Account.ID, channel)
		if err != nil {
			return err
		}
		view.Columns = append(view.Columns, column{channel, muted})
	}
	return f.settingsPage.Render(r, kit.Head{Title: r.T("bell.title"), Width: kit.Medium}, view)
}

// choose leaves alone the channels that the form did not show.
func (f *feature) choose(r *kit.Request) error {
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	for _, channel := range channels {
		if !slices.Contains(r.PostForm["shown"], string(channel)) {
			continue
		}
		if err := bell.Choose(r.Context(), f.Store, r.Account.ID, channel, r.PostForm[string(channel)]); err != nil {
			return err
		}
	}
	r.Flash("account.saved")
	return r.Redirect(settingsPath)
}
