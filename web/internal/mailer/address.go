package mailer

import (
	"net/mail"
	"strings"
)

// CleanAddress accepts a bare address, or none. It is kept in lower case, so that
// a reset finds it however it is typed.
func CleanAddress(typed string) (address string, ok bool) {
	address = strings.ToLower(strings.TrimSpace(typed))
	if address == "" {
		return "", true
	}
	parsed, err := mail.ParseAddress(address)
	return address, err == nil && parsed.Address == address && len(address) <= 254
}
