package web

import (
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/watch"
)

func (s *Server) mountHealth(config Config) {
	var sender watch.Mailer
	if s.mailer != nil {
		sender = s.mailer
	}
	admin.MountHealth(s.site, watch.Start(s.site, config.Health, config.Process, sender))
}
