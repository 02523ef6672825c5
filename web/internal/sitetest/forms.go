package sitetest

import (
	"html"
	"regexp"
	"strings"
)

var hiddenField = regexp.MustCompile(`<input type="hidden" name="([^"]*)" value="([^"]*)">`)

// Form returns, as pairs for Post, the hidden fields of the page's form with this action, and then the typed ones.
func (a Answer) Form(action string, typed ...string) (pairs []string) {
	a.t.Helper()
	_, form, found := strings.Cut(a.Body, `method="post" action="`+action+`"`)
	if action == "" {
		_, form, found = strings.Cut(a.Body, `method="post">`)
	}
	if !found {
		a.t.Fatalf("%s has no form for %q:\n%s", a.asked, action, a.content())
	}
	form, _, _ = strings.Cut(form, "</form>")
	for _, field := range hiddenField.FindAllStringSubmatch(form, -1) {
		pairs = append(pairs, html.UnescapeString(field[1]), html.UnescapeString(field[2]))
	}
	return append(pairs, typed...)
}
