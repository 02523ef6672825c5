package admin

import (
	"io/fs"

	"github.com/herna-hall/herna/web/internal/kit"
)

// Section is another package's page under one of the administration's tabs.
type Section[View any] struct{ page page[View] }

// NewSection parses a page's templates, one of which defines "section".
func NewSection[View any](s *kit.Site, tab string, files fs.FS, patterns ...string) Section[View] {
	return Section[View]{page[View]{tab, kit.NewPage[frame[View]](s, withFrame{files}, append([]string{framePath}, patterns...)...)}}
}

// Render answers with the page.
func (s Section[View]) Render(r *kit.Request, view View) error { return s.page.render(r, view) }

const framePath = "templates/frame.html"

// withFrame adds the administration's frame to a package's files.
type withFrame struct{ files fs.FS }

func (w withFrame) Open(name string) (fs.File, error) {
	if name == framePath {
		return templates.Open(name)
	}
	return w.files.Open(name)
}
