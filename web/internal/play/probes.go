package play

import (
	"context"
	"io"
	"net/http"
	"time"
)

func alive(w http.ResponseWriter, _ *http.Request) { probe(w, http.StatusOK, "alive") }

// ready answers 200 while any room can take games: one room's trouble must not
// make a load balancer drop the whole site.
func (f *feature) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	leases, err := f.Store.Rooms(ctx)
	if err != nil {
		probe(w, http.StatusServiceUnavailable, "the database does not answer")
		return
	}
	for _, lease := range leases {
		if _, ours := f.room(lease.Name); ours && lease.Ready {
			probe(w, http.StatusOK, "ready")
			return
		}
	}
	probe(w, http.StatusServiceUnavailable, "no room has a referee")
}

func probe(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, text+"\n")
}
