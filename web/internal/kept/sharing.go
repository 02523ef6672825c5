package kept

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/web/internal/kit"
)

// A report quotes so many parts of an analysis's words, each of so many characters.
const quotedParts, partLength = 20, 5000

func pathOf(link string) string {
	if link == "" {
		return ""
	}
	return analyses.Analysis{Link: link}.Path()
}

// boardOf is the address of the board on which an analysis opens.
func boardOf(a analyses.Analysis) (string, error) {
	module, err := games.Find(a.Game)
	if err != nil {
		return "", err
	}
	return module.Analysis, nil
}

func (f *feature) setShared(r *kit.Request, key string, shared bool) (link string, err error) {
	switch {
	case !shared:
		return "", analyses.Withdraw(r.Context(), f.Store, r.Account.ID, key)
	case r.Account.Muted(time.Now()):
		return "", kit.Muted(*r.Account)
	}
	return analyses.Share(r.Context(), f.Store, r.Account.ID, key)
}

func (f *feature) shareFromBoard(r *kit.Request, key string) error {
	link, err := f.setShared(r, key, r.Method == http.MethodPut)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, map[string]string{"link": pathOf(link)})
}

// linked hides a muted or banned author's analysis from all but them and the moderators,
// since they could else go on writing in public.
func (f *feature) linked(r *kit.Request) (analyses.Shared, error) {
	a, err := analyses.ByLink(r.Context(), f.Store, r.PathValue("link"))
	if a.Silenced && !r.Has(kit.Moderator) && !isAuthor(r, a) {
		return a, kit.ErrNotFound
	}
	return a, err
}

func isAuthor(r *kit.Request, a analyses.Shared) bool {
	return r.Account != nil && r.Account.ID == a.Account
}

func (f *feature) followLink(r *kit.Request) error {
	a, err := f.linked(r)
	if err != nil {
		return err
	}
	board, err := boardOf(a.Analysis)
	if err != nil {
		return err
	}
	return r.Redirect(board + "?shared=" + a.Link)
}

// shown is an analysis as its readers get it.
type shown struct {
	Name   string          `json:"name"`
	Author string          `json:"author"`
	Tree   json.RawMessage `json:"tree"`
	// Key is for the author alone, and Moderated tells a moderator that they may withdraw it.
	Key       string `json:"key,omitempty"`
	Moderated bool   `json:"moderated,omitempty"`
}

func (f *feature) openShared(r *kit.Request) error {
	a, err := f.linked(r)
	if err != nil {
		return err
	}
	answer := shown{Name: a.Name, Author: a.Author, Tree: json.RawMessage(a.Tree), Moderated: r.Has(kit.Moderator)}
	if isAuthor(r, a) {
		answer.Key, answer.Moderated = a.Key, false
	}
	return r.JSON(http.StatusOK, answer)
}

func (f *feature) bar(r *kit.Request) error {
	a, err := f.linked(r)
	if err != nil {
		return err
	}
	words, err := wordsOf(a.Analysis)
	if err == nil {
		err = analyses.Bar(r.Context(), f.Store, r.Account.ID, a.Analysis, words)
	}
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, struct{}{})
}

// Quote gives the address of a shared analysis and its author's words, for a report.
func Quote(ctx context.Context, db *store.Store, link string) (place string, lines []social.ChatLine, err error) {
	a, err := analyses.ByLink(ctx, db, link)
	if err != nil || a.Silenced {
		return "", nil, cmp.Or(err, store.ErrNotFound)
	}
	words, err := wordsOf(a.Analysis)
	for part := range slices.Chunk([]rune(words), partLength) {
		if len(lines) < quotedParts {
			lines = append(lines, social.ChatLine{At: a.Changed, Nick: a.Author, Text: string(part)})
		}
	}
	return a.Path(), lines, err
}
