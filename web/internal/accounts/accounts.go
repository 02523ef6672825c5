// Package accounts serves sign-up, login, password resets and a member's own settings.
package accounts

import (
	"embed"
	"time"

	"github.com/herna-hall/herna/internal/platform/password"
	"github.com/herna-hall/herna/web/internal/accounts/photo"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	mailer *mailer.Mailer // nil without SMTP
	hasher *password.Hasher

	// The limits by address leave room for a few school classes behind one.
	signUps           *kit.Limiter
	logins            *kit.Limiter
	failuresByAddress *kit.Limiter
	failuresByPair    *kit.Limiter // of account and address, so that a stranger cannot lock the owner out
	failuresByAccount *kit.Limiter
	resetsByAddress   *kit.Limiter
	resetsByAccount   *kit.Limiter
	changes           *kit.Limiter // of a profile or a setting
	heavyWork         *kit.Limiter // photos and downloads

	resetPage    *kit.Page[resetView]
	profilePage  *kit.Page[profileView]
	securityPage *kit.Page[securityView]
	dataPage     *kit.Page[dataView]
	signUpPage   *kit.Page[entryForm]
	loginPage    *kit.Page[entryForm]
	unsentPage   *kit.Page[entryForm]
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site, sender *mailer.Mailer) {
	f := &feature{
		Site: s, mailer: sender, hasher: password.NewHasher(),

		signUps:           s.NewLimiter(120, 30*time.Second),
		logins:            s.NewLimiter(400, 500*time.Millisecond),
		failuresByAddress: s.NewLimiter(200, 10*time.Second),
		failuresByPair:    s.NewLimiter(10, time.Minute),
		failuresByAccount: s.NewLimiter(100, 20*time.Second),
		resetsByAddress:   s.NewLimiter(50, time.Minute),
		resetsByAccount:   s.NewLimiter(3, 20*time.Minute),
		changes:           s.NewLimiter(30, 5*time.Second),
		heavyWork:         s.NewLimiter(10, time.Minute),

		resetPage:    newPage[resetView](s, "reset"),
		profilePage:  newPage[profileView](s, "profile"),
		securityPage: newPage[securityView](s, "security"),
		dataPage:     newPage[dataView](s, "data"),
		signUpPage:   newPage[entryForm](s, "signup"),
		loginPage:    newPage[entryForm](s, "login"),
		unsentPage:   newPage[entryForm](s, "unsent"),
	}
	s.AskToLogIn = f.askToLogIn
	s.Repeatable("POST /login", "POST /logout", "POST /language", "POST /theme")
	s.Handle("POST /api/v1/accounts", kit.Public, f.signUpByJSON)
	s.Handle("POST /api/v1/sessions", kit.Public, f.logInByJSON)
	s.Handle("DELETE /api/v1/sessions", kit.Public, f.logOutByJSON)
	s.Handle("GET /signup", kit.Public, f.showSignUp)
	s.Handle("POST /signup", kit.Public, f.signUpByForm)
	s.Handle("GET /login", kit.Public, f.showLogin)
	s.HandleUpload("POST /login", kit.Public, loginBytes, f.logInByForm)
	s.Handle("POST /logout", kit.Public, f.logOutByForm)
	s.Handle("GET /reset", kit.Public, f.showReset)
	s.Handle("POST /reset", kit.Public, f.askForReset)
	s.Handle("GET /reset/{secret}", kit.Public, f.showNewPassword)
	s.Handle("POST /reset/{secret}", kit.Public, f.useResetLink)
	s.Handle("POST /language", kit.Public, f.chooseLanguage)
	s.Handle("POST /theme", kit.Public, chooseTheme)

	s.Handle("GET /account", kit.Member, f.showProfile)
	for _, button := range []string{"/account", "/account/photo", deletePhotoPath} {
		s.HandleUpload("POST "+button, kit.Member, photo.MostBytes, f.saveProfile)
	}
	s.Handle("GET /account/security", kit.Member, f.showSecurity)
	s.Handle("POST /account/password", kit.Member, f.changePassword)
	s.Handle("POST /account/email", kit.Member, f.changeEmail)
	s.Handle("POST /account/logout", kit.Member, f.logOutEverywhere)
	s.Handle("GET /account/data", kit.Member, f.showData)
	s.Handle("GET /account/data.json", kit.Member, f.downloadData)
	s.Handle("POST /account/delete", kit.Member, f.deleteAccount)
	f.mountJabber()
	f.mountClaim()
}

func newPage[View any](s *kit.Site, name string) *kit.Page[View] {
	return kit.NewPage[View](s, templates, "templates/"+name+".html", "templates/fields.html")
}
