// Package kit is what every feature of the site is built from: routes with
// access levels, typed pages in one layout, JSON answers, refusals, limits,
// paging and static files.
package kit

import (
	"context"
	"io/fs"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/store"
)

// Room is a playing room of the hall.
type Room struct {
	Name string
	JID  string
}

// Settings are what a Site is made from.
type Settings struct {
	Store     *store.Store
	Log       zerolog.Logger
	Zone      *time.Location
	Rooms     []Room
	PublicURL string // without a trailing slash; empty if the operator gave none
	Proxies   clientaddr.Proxies
	// Connect lists the addresses beyond the site that scripts may connect to.
	Connect []string
	// LimitFactor multiplies every rate limit.
	LimitFactor int
	Static      fs.FS
}

// Link is a titled address.
type Link struct {
	Title string
	URL   string
}

// Site holds the routes and what they share. Features add to it while they are
// mounted; once it serves, it is only read.
type Site struct {
	Settings

	// FooterLinks, if set, gives the operator's own pages for the footer.
	FooterLinks func(*Request) []Link
	// Lacks, if set, tells whether the hall has nothing in a section, which the menu then leaves out.
	Lacks func(section string) bool
	// Bearer, if set, identifies a request by the key of its Authorization header.
	Bearer func(r *Request, key string) error
	// Fence, if set, may refuse any request before its handler runs.
	Fence func(*Request, Access) error
	// AskToLogIn, if set, answers a form whose sender's session has ended.
	AskToLogIn func(*Request, *Unsent) error

	hall       atomic.Pointer[Hall]
	rereading  sync.Mutex
	repeatable []string
	mux        *http.ServeMux
	routes     []Route
	jobs       []job
	assets     assets
	origins    *http.CrossOriginProtection
	policy     string
	requests   *Limiter
	guests     *Limiter
	queues     queues
	errorPage  *Page[errorView]
	positions  *fairplay.Guard
}

type job struct {
	name  string
	every time.Duration
	run   func(context.Context) error
}

// NewSite returns a site that serves its static files and nothing else yet.
func NewSite(settings Settings) (*Site, error) {
	if settings.Zone == nil {
		settings.Zone = settings.Store.Zone()
	}
	settings.LimitFactor = max(settings.LimitFactor, 1)
	s := &Site{Settings: settings, mux: http.NewServeMux(), queues: newQueues(settings.LimitFactor)}
	if err := s.secure(); err != nil {
		return nil, err
	}
	if err := s.mountAssets(); err != nil {
		return nil, err
	}
	s.requests = s.NewLimiter(2000, 5*time.Millisecond)
	s.guests = s.NewLimiter(300, 2*time.Second)
	s.positions = fairplay.NewGuard(settings.Store)
	s.errorPage = NewPage[errorView](s, templates, "templates/error.html")
	s.Handle("/", Public, s.unrouted)
	return s, nil
}

// ServeHTTP answers a request.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.setSecurityHeaders(w, r)
	s.mux.ServeHTTP(w, r)
}

// Every has Run call run at once, and then at each interval.
func (s *Site) Every(interval time.Duration, name string, run func(context.Context) error) {
	s.jobs = append(s.jobs, job{name, interval, run})
}

// Run does the background work until ctx ends.
func (s *Site) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, j := range s.jobs {
		running.Go(func() { s.repeat(ctx, j) })
	}
	running.Wait()
}

func (s *Site) repeat(ctx context.Context, j job) {
	ticker := time.NewTicker(j.every)
	defer ticker.Stop()
	failing := false
	for {
		err := j.run(ctx)
		if err != nil && !failing && ctx.Err() == nil { // one line for each outage
			s.Log.Warn().Err(err).Str("job", j.name).Msg("background work failed and will be retried")
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
