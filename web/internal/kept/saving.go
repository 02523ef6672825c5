package kept

import (
	"encoding/json"
	"net/http"
	"strings"
	"unicode"

	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/web/internal/kit"
)

// envelopeBytes is room for what a save has beside its tree.
const envelopeBytes = 1 << 10

// own is an analysis as its author gets it.
type own struct {
	Owner    string          `json:"owner"`
	Name     string          `json:"name"`
	Revision int64           `json:"revision"`
	Stamped  int64           `json:"stamped,omitempty"`
	Link     string          `json:"link,omitempty"`
	Tree     json.RawMessage `json:"tree"`
}

func (f *feature) open(r *kit.Request, key string) error {
	a, err := analyses.Find(r.Context(), f.Store, r.Account.ID, key)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, own{ownerOf(r), a.Name, a.Revision, a.Stamps[r.URL.Query().Get("stamp")], pathOf(a.Link), json.RawMessage(a.Tree)})
}

func (f *feature) save(r *kit.Request, key string) error {
	if err := f.saves.Take(r.AccountKey()); err != nil {
		return err
	}
	var sent struct {
		Name, Stamp string
		Revision    int64
		Tree        tree
	}
	if err := r.ReadJSON(&sent); err != nil {
		return err
	}
	if sent.Revision < 0 || !token.MatchString(sent.Stamp) {
		return kit.ErrBadRequest
	}
	a := analyses.Analysis{Account: r.Account.ID, Key: key, Game: sent.Tree.Start.Game, Revision: sent.Revision}
	var err error
	if a.Tree, err = sent.Tree.stored(); err == nil && a.Revision == 0 {
		a.Name, err = nameOf(sent.Name)
	}
	if err == nil {
		err = analyses.Save(r.Context(), f.Store, a, sent.Stamp)
	}
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, map[string]any{"owner": ownerOf(r), "revision": a.Revision + 1})
}

// nameOf makes one line of what was typed.
func nameOf(typed string) (string, error) {
	name := strings.Join(strings.FieldsFunc(typed, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }), " ")
	if name == "" || kit.Longer(name, analyses.LongestName) {
		return "", kit.Refuse(http.StatusBadRequest, "bad-analysis-name")
	}
	return name, nil
}
