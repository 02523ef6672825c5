package kit

import (
	"net/http"
	"time"

	"github.com/herna-hall/herna/store/users"
)

// sanction is what a banned or muted person is told besides.
type sanction struct {
	Reason string    `json:"reason,omitempty"`
	Until  time.Time `json:"until,omitzero"` // zero if it has no end
}

// Banned is the refusal for a banned account, with the ban's reason and end.
func Banned(account users.Account) error {
	return sanctioned("banned", account.BanReason, account.BannedUntil)
}

// Muted is the refusal for a muted account, with the mute's reason and end.
func Muted(account users.Account) error {
	return sanctioned("muted", account.MuteReason, account.MutedUntil)
}

func sanctioned(code, reason string, until time.Time) error {
	terms := &sanction{Reason: reason}
	if until.Before(users.Forever) {
		terms.Until = until.UTC()
	}
	return &Refusal{Status: http.StatusForbidden, Code: code, sanction: terms}
}

func (r *Request) wordSanction(terms *sanction) string {
	words := r.T("sanction.for-good")
	if !terms.Until.IsZero() {
		end := terms.Until.In(r.site.Zone)
		words = r.T("sanction.until", "time", r.Locale.DateTime(end)+end.Format(" MST"))
	}
	if terms.Reason != "" {
		words += " " + r.T("sanction.reason", "reason", terms.Reason)
	}
	return words
}
