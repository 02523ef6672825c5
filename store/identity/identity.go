// Package identity keeps what an admin has made the hall's own: its name and look, the games on offer, and its terms.
package identity

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Notice tells the referees that the identity has changed.
const Notice = "identity"

// The most characters in the texts.
const (
	LongestName  = 40
	LongestIntro = 2000 // also of the contact
)

// Identity is the hall as its admins have set it up. The zero value is a hall where they have not.
type Identity struct {
	OwnName               string
	Colour                string   // as #1a2b3c, or empty
	Introduction, Contact string   // in Markdown
	Games                 []string // those on offer; none means all, those of later releases too
	NoDecay               bool

	// Filled in by reads.
	Revision int64 // rises with each change
	HasLogo  bool
	Terms    int // the version that members accept; 0 if there is nothing to accept
}

// Name is what the hall is called.
func (i Identity) Name() string { return cmp.Or(i.OwnName, "Herna") }

// Offers tells whether new games of a kind may be arranged.
func (i Identity) Offers(game string) bool {
	return len(i.Games) == 0 || slices.Contains(i.Games, game)
}

// Read returns the hall's identity, from a pool or within a transaction.
func Read(ctx context.Context, q query.Querier) (Identity, error) {
	var games string
	i, err := query.One(ctx, q, func(i *Identity) []any {
		return []any{&i.OwnName, &i.Colour, &i.Introduction, &i.Contact, &games, &i.NoDecay, &i.Revision, &i.Terms, &i.HasLogo}
	}, `SELECT name, colour, introduction, contact, games, no_decay, revision, terms_version, EXISTS (SELECT 1 FROM hall_logos)
		FROM hall_identity WHERE id = 1`)
	if errors.Is(err, store.ErrNotFound) {
		return Identity{}, nil
	}
	i.Games = strings.Fields(games)
	return i, err
}

// Logos are a logo's PNG files, by their side in pixels.
type Logos map[int][]byte

// Save replaces the identity. Nil logos leave the logo as it is, and empty ones remove it.
func Save(ctx context.Context, s *store.Store, by int64, i Identity, logos Logos) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := revise(ctx, tx); err != nil {
			return err
		}
		err := tx.Exec(ctx, `UPDATE hall_identity SET name = ?, colour = ?, introduction = ?, contact = ?, games = ?, no_decay = ? WHERE id = 1`,
			col.Clip(i.OwnName, LongestName), i.Colour, col.Clip(i.Introduction, LongestIntro), col.Clip(i.Contact, LongestIntro),
			strings.Join(i.Games, " "), i.NoDecay)
		if err == nil && logos != nil {
			err = replaceLogos(ctx, tx, logos)
		}
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "identity", Subject: i.Name()})
	})
}

// revise also locks the one row, which it makes at first use.
func revise(ctx context.Context, tx *store.Tx) error {
	tx.Notify(Notice, 0)
	return tx.Exec(ctx, `INSERT INTO hall_identity (id, revision) VALUES (1, 1)`+tx.SQL.OnConflict("id")+`revision = revision + 1`)
}

func replaceLogos(ctx context.Context, tx *store.Tx, logos Logos) error {
	if err := tx.Exec(ctx, `DELETE FROM hall_logos`); err != nil {
		return err
	}
	var rows [][]any
	for side, png := range logos {
		rows = append(rows, []any{side, png})
	}
	return tx.InsertRows(ctx, "hall_logos (side, png)", rows, "")
}

// Logo returns the logo as a square PNG, or ErrNotFound.
func Logo(ctx context.Context, s *store.Store, side int) ([]byte, error) {
	return query.Value[[]byte](ctx, s.Reader, `SELECT png FROM hall_logos WHERE side = ?`, side)
}
