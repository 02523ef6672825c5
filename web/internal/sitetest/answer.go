package sitetest

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/platform/locale"
)

// Answer is a response. Its checks return it, so that they can be chained.
type Answer struct {
	Status int
	Header http.Header
	Body   string

	t     testing.TB
	asked string
}

// Want ends the test unless the answer has this status and all of these texts.
func (a Answer) Want(status int, texts ...string) Answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("%s: status %d, want %d\n%s", a.asked, a.Status, status, a.content())
	}
	for _, text := range texts {
		if !strings.Contains(a.Body, text) {
			a.t.Fatalf("%s lacks %q:\n%s", a.asked, text, a.content())
		}
	}
	return a
}

// Without ends the test if the answer has any of these texts.
func (a Answer) Without(texts ...string) Answer {
	a.t.Helper()
	for _, text := range texts {
		if strings.Contains(a.Body, text) {
			a.t.Fatalf("%s shows %q:\n%s", a.asked, text, a.content())
		}
	}
	return a
}

// Redirected ends the test unless the answer is a redirect, and returns where to.
func (a Answer) Redirected() string {
	a.t.Helper()
	return a.Want(http.StatusSeeOther).Header.Get("Location")
}

func (a Answer) content() string {
	_, main, found := strings.Cut(a.Body, "<main")
	if !found {
		return a.Body
	}
	main, _, _ = strings.Cut(main, "</main>")
	return main
}

var bareKey = regexp.MustCompile(`>\s*(([a-z]+)\.[a-z0-9.-]*)\s*<`)

// checkMessages catches a key that was put together at run time and has no message.
func (a Answer) checkMessages() {
	for _, match := range bareKey.FindAllStringSubmatch(a.Body, -1) {
		if known, err := locale.For("").JSON([]string{match[2]}); err == nil && string(known) != "{}" {
			a.t.Errorf("%s shows the key %s in place of a message", a.asked, match[1])
		}
	}
}
