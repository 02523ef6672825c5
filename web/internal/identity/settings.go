package identity

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/web/internal/accounts/photo"
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/kit"
)

type settings struct {
	*kit.Site
	page admin.Section[settingsView]
}

type settingsView struct {
	kit.Hall
	Draft        identity.Terms
	Accepted     int
	DecayPercent float64
	Problem      string
}

// Modules are all the games that the hall could offer.
func (settingsView) Modules() []*game.Module { return games.All }

// termsBytes holds both texts in any script, as a form encodes them.
const termsBytes = 2 * identity.LongestTerms * 12

func mountSettings(s *kit.Site) {
	f := settings{s, admin.NewSection[settingsView](s, "hall", templates, "templates/settings.html")}
	s.Handle("GET /admin/hall", kit.Admin, func(r *kit.Request) error { return f.show(r, nil, nil) })
	s.HandleUpload("POST /admin/hall", kit.Admin, photo.MostBytes, f.save)
	s.HandleUpload("POST /admin/hall/terms", kit.Admin, termsBytes, f.publish)
}

// show gives the page as stored, but for what a refused form has typed.
func (f settings) show(r *kit.Request, refused error, typed func(*settingsView)) (err error) {
	ctx := r.Context()
	if err := f.RereadHall(ctx); err != nil {
		return err
	}
	v := settingsView{Hall: f.Hall(), DecayPercent: f.Store.Config.DecayPercent}
	if v.Terms != 0 {
		if v.Draft, err = identity.TermsAt(ctx, f.Store, v.Terms); err != nil {
			return err
		}
		if v.Accepted, err = identity.CountAccepted(ctx, f.Store, v.Terms); err != nil {
			return err
		}
	}
	if refused != nil {
		if v.Problem, err = r.Explain(refused); err != nil {
			return err
		}
		typed(&v)
	}
	return f.page.Render(r, v)
}

func (f settings) done(r *kit.Request) error {
	if err := f.RereadHall(r.Context()); err != nil {
		return err
	}
	r.Flash("admin.done")
	return r.Redirect("/admin/hall")
}

func (f settings) save(r *kit.Request) error {
	chosen, err := readIdentity(r)
	var logos identity.Logos
	if err == nil {
		logos, err = readLogos(r)
	}
	if err != nil {
		return f.show(r, err, func(v *settingsView) {
			chosen.Revision, chosen.HasLogo, chosen.Terms = v.Revision, v.HasLogo, v.Terms
			v.Identity = chosen
		})
	}
	if err := identity.Save(r.Context(), f.Store, r.Account.ID, chosen, logos); err != nil {
		return err
	}
	if err := challenges.WithdrawUnoffered(r.Context(), f.Store, chosen.Offers); err != nil {
		return err
	}
	return f.done(r)
}

func readIdentity(r *kit.Request) (identity.Identity, error) {
	chosen := identity.Identity{
		OwnName: r.Line("name"), Introduction: r.Text("introduction"), Contact: r.Text("contact"), NoDecay: r.Line("decay") == "",
	}
	if colour := strings.ToLower(r.Line("colour")); colour != (kit.Hall{}).BeamColour() {
		chosen.Colour = colour
	}
	for _, module := range games.All {
		if slices.Contains(r.PostForm["game"], module.Name) {
			chosen.Games = append(chosen.Games, module.Name)
		}
	}
	offered := len(chosen.Games)
	if offered == len(games.All) {
		chosen.Games = nil
	}
	switch _, known := parseColour(chosen.Colour); {
	case kit.Longer(chosen.OwnName, identity.LongestName), kit.Longer(chosen.Introduction, identity.LongestIntro),
		kit.Longer(chosen.Contact, identity.LongestIntro):
		return chosen, kit.ErrTooLong
	case chosen.Colour != "" && !known:
		return chosen, kit.Refuse(http.StatusBadRequest, "bad-colour")
	case offered == 0:
		return chosen, kit.Refuse(http.StatusBadRequest, "no-games")
	}
	return chosen, nil
}

func readLogos(r *kit.Request) (identity.Logos, error) {
	file, err := r.Upload()
	switch {
	case err != nil:
		return nil, photo.Refusal(photo.ErrTooLarge)
	case len(file) > 0:
		logos, err := photo.Emblems(r.Context(), bytes.NewReader(file), logoSides...)
		return logos, photo.Refusal(err)
	case r.Line("remove-logo") != "":
		return identity.Logos{}, nil
	}
	return nil, nil
}

func (f settings) publish(r *kit.Request) error {
	text, privacy := r.Text("text"), r.Text("privacy")
	if kit.Longer(text, identity.LongestTerms) || kit.Longer(privacy, identity.LongestTerms) {
		return f.show(r, kit.ErrTooLong, func(v *settingsView) { v.Draft.Text, v.Draft.Privacy = text, privacy })
	}
	if err := identity.Publish(r.Context(), f.Store, r.Account.ID, text, privacy); err != nil {
		return err
	}
	return f.done(r)
}
