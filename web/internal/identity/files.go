package identity

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/web/internal/kit"
)

var logoSides = []int{192, 512}

func iconName(side int) string { return fmt.Sprintf("icon-%d.png", side) }

func mountFiles(s *kit.Site) {
	s.HandleBare("GET /hall/colours.css", func(w http.ResponseWriter, r *http.Request) {
		hall, sheet := s.Hall(), ""
		if own, ok := parseColour(hall.Colour); ok {
			sheet = paletteOf(own).css()
		}
		send(w, r, hall, "text/css; charset=utf-8", []byte(sheet))
	})
	s.HandleBare("GET /hall/manifest.webmanifest", func(w http.ResponseWriter, r *http.Request) {
		hall := s.Hall()
		send(w, r, hall, "application/manifest+json", manifest(hall))
	})
	for _, side := range logoSides {
		s.Handle("GET /hall/"+iconName(side), kit.Public, func(r *kit.Request) error {
			hall := s.Hall()
			logo, err := identity.Logo(r.Context(), s.Store, side)
			if errors.Is(err, store.ErrNotFound) {
				return r.Redirect(s.Asset(iconName(side)))
			}
			if err == nil {
				send(r.W, r.Request, hall, "image/png", logo)
			}
			return err
		})
	}
}

// send lets a browser keep a file only under the revision that it was made from.
func send(w http.ResponseWriter, r *http.Request, hall kit.Hall, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-cache")
	if r.URL.Query().Get("v") == strconv.FormatInt(hall.Revision, 10) {
		w.Header().Set("Cache-Control", "public, max-age=86400")
	}
	_, _ = w.Write(body) // nothing can be done for a reader that has gone
}

func manifest(hall kit.Hall) []byte {
	var icons []map[string]string
	for _, side := range logoSides {
		icon := map[string]string{"src": hall.File(iconName(side)), "sizes": fmt.Sprintf("%[1]dx%[1]d", side), "type": "image/png"}
		if !hall.HasLogo { // only our own icon is known to survive a mask
			icon["src"], icon["purpose"] = "/static/"+iconName(side), "any maskable"
		}
		icons = append(icons, icon)
	}
	encoded, _ := json.Marshal(map[string]any{ // strings cannot fail
		"id": "/", "start_url": "/", "scope": "/", "display": "standalone", "name": hall.Name(), "short_name": hall.Name(),
		"theme_color": hall.BeamColour(), "background_color": hall.BeamColour(), "icons": icons,
	})
	return encoded
}
