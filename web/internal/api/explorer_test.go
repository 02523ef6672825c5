package api

import (
	"testing"

	"github.com/herna-hall/herna/internal/explorer"
	index "github.com/herna-hall/herna/store/explorer"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// indexGames does the explorer's background work.
func indexGames(t *testing.T, h *sitetest.Hall) {
	t.Helper()
	sitetest.Check(t, index.NewIndexer(explorer.IndexIn(h.Store)).CatchUp(t.Context(), index.Hall))
}
