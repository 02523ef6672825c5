package releases

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

const (
	patience  = 3 * time.Minute
	pollEvery = 100 * time.Millisecond
)

// cast is the people of a transcript. They keep their cookies from one hall to the next.
type cast struct {
	t      *testing.T
	ctx    context.Context
	hall   hall
	url    string
	zone   string
	people []*person
	latest map[string]string // the last value seen of each field, for $step and its like
}

func newCast(t *testing.T) *cast {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	now, zone := time.Now().UTC(), "UTC"
	if now.Day() == 1 && now.Hour() < 5 {
		zone = "Etc/GMT-14" // where the ladder's month has already turned
	}
	return &cast{t: t, ctx: ctx, zone: zone, latest: map[string]string{
		"soon":     now.Add(9 * time.Minute).Format(time.RFC3339),
		"tomorrow": now.AddDate(0, 0, 1).Format("2006-01-02T15:04"),
	}}
}

func (c *cast) person(name string) *person {
	for _, p := range c.people {
		if p.name == name {
			return p
		}
	}
	p := &person{cast: c, name: name, site: hallclient.NewSite(c.url)}
	p.site.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c.people = append(c.people, p)
	return p
}

// visit starts a hall, lets the cast act in it, and stops it with everybody still connected.
func (c *cast) visit(h hall, act func()) {
	server := testenv.NewHerna(c.t, scratch.HernaOptions{Binary: h.binary, Flags: []string{h.flag(), "--limit-factor=100", "--time-zone=" + c.zone}})
	c.hall, c.url = h, server.URL
	for _, p := range c.people {
		p.site.URL = server.URL
	}
	act()
	testenv.Check(c.t, server.Stop())
	for _, p := range c.people {
		if p.client != nil {
			p.client.Close()
			p.client, p.inbox = nil, nil
		}
	}
}

// perform takes one step, and says what came of it.
func (c *cast) perform(line string) string {
	who, deed, _ := strings.Cut(os.Expand(line, func(name string) string { return c.latest[name] }), " ")
	verb, rest, _ := strings.Cut(deed, " ")
	switch {
	case who == "herna":
		c.hall.run(c.t, strings.Fields(deed)...)
		return "ok"
	case who == "keep":
		c.latest[verb] = rest
		return "ok"
	case strings.HasPrefix(deed, "{"):
		return c.person(who).command(deed)
	case verb == "connects":
		return c.person(who).connect()
	case verb == "opens-next":
		return c.person(who).openNext(c.person(rest))
	case verb == "uploads":
		return c.person(who).uploadPhoto(rest)
	case verb == "reads":
		path, text, _ := strings.Cut(rest, " ")
		status, page := c.person(who).request(http.MethodGet, path, "", nil)
		return fmt.Sprint(status, " ", bytes.Contains(page, []byte(text)))
	}
	path, body, _ := strings.Cut(rest, " ")
	kind := "application/x-www-form-urlencoded"
	if strings.HasPrefix(path, "/api/") {
		kind = "application/json"
	}
	status, answer := c.person(who).request(verb, path, kind, strings.NewReader(body))
	return strings.TrimSpace(fmt.Sprint(status, " ", c.note(answer)))
}

// note remembers an answer's fields, and returns it as a transcript shows it.
func (c *cast) note(answer []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(answer, &fields) // a page has none
	for name, value := range fields {
		c.latest[name] = fmt.Sprint(value)
	}
	return recorded(answer)
}
