// Package identity serves what makes a hall its operator's own: the admin's page, the logo and colours, and the terms.
package identity

import (
	"context"
	"embed"
	"time"

	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

// rereadEvery is how soon a change made through another process shows in this one.
const rereadEvery = 2 * time.Second

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	_ = s.RereadHall(context.Background()) // for the first request; the job tries again, and tells of a failure
	s.Every(rereadEvery, "identity", s.RereadHall)
	mountSettings(s)
	mountFiles(s)
	mountTerms(s)
}
