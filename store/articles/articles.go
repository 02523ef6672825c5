// Package articles keeps the site's news and extra pages.
package articles

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrSlugTaken says that another article of the same kind has that address.
var ErrSlugTaken = errors.New("another article has that address")

// Kind tells news from pages. Its value is the first part of an article's path.
type Kind string

// The kinds of article.
const (
	News Kind = "news"
	Page Kind = "pages"
)

// Article is a news item or an extra page.
type Article struct {
	ID        int64
	Kind      Kind
	Slug      string
	Title     string
	Body      string    // Markdown
	Published time.Time // zero for a draft
}

// Path is where the site shows the article.
func (a Article) Path() string { return "/" + string(a.Kind) + "/" + a.Slug }

const articleColumns = `id, kind, slug, title, body, published_at`

func articleFields(a *Article) []any {
	return []any{&a.ID, &a.Kind, &a.Slug, &a.Title, &a.Body, col.AsTime(&a.Published)}
}

// Published returns the published articles of a kind, newest first, and their number.
func Published(ctx context.Context, s *store.Store, kind Kind, span store.Span) (articles []Article, total int, err error) {
	var where query.Conditions
	where.Add(`kind = ? AND published_at > 0`, kind)
	return query.Page(ctx, s.Reader, articleFields, articleColumns, `articles`, where, `published_at DESC, id DESC`+span.SQL())
}

// All returns articles of both kinds, drafts too, the last changed first, and their number.
func All(ctx context.Context, s *store.Store, span store.Span) (articles []Article, total int, err error) {
	return query.Page(ctx, s.Reader, articleFields, articleColumns, `articles`, query.Conditions{}, `updated_at DESC, id DESC`+span.SQL())
}

// Find returns an article, even a draft, or ErrNotFound.
func Find(ctx context.Context, s *store.Store, kind Kind, slug string) (Article, error) {
	return query.One(ctx, s.Reader, articleFields, `SELECT `+articleColumns+` FROM articles WHERE kind = ? AND slug = ?`, kind, col.Clip(slug, 100))
}

// Save changes an article, or adds it if its ID is 0.
func Save(ctx context.Context, s *store.Store, by int64, a Article) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		query := `INSERT INTO articles (kind, slug, title, body, published_at, updated_at) VALUES (?, ?, ?, ?, ?, ?)`
		args := []any{a.Kind, a.Slug, a.Title, a.Body, col.Millis(a.Published), col.Millis(s.Now())}
		if a.ID != 0 {
			query = `UPDATE articles SET kind = ?, slug = ?, title = ?, body = ?, published_at = ?, updated_at = ? WHERE id = ?`
			args = append(args, a.ID)
		}
		if err := tx.AffectOne(ctx, query, args...); dialect.IsDuplicate(err) {
			return ErrSlugTaken
		} else if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "save-article", Subject: a.Path(), Detail: a.Title})
	})
}

// Delete removes an article.
func Delete(ctx context.Context, s *store.Store, by int64, a Article) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AffectOne(ctx, `DELETE FROM articles WHERE id = ?`, a.ID); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "delete-article", Subject: a.Path(), Detail: a.Title})
	})
}
