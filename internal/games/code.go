package games

import "strings"

// PastedCode returns the code in what somebody pasted: a code, or the address of a game's page.
func PastedCode(pasted string) string {
	_, code, found := strings.Cut(pasted, "/games/")
	if !found {
		code = pasted
	}
	if end := strings.IndexAny(code, "/?#"); end >= 0 {
		code = code[:end]
	}
	return strings.TrimSpace(code)
}
