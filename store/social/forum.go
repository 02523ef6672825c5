package social

import (
	"context"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Topic is a thread of the discussion board.
type Topic struct {
	ID         int64
	Title      string // empty once a moderator has removed it
	Author     string
	Posts      int
	LastPost   int64
	LastAuthor string
	LastAt     time.Time
}

// Post is one entry of a topic.
type Post struct {
	ID       int64
	Topic    int64
	AuthorID int64
	Author   string
	Role     users.Role // the author's
	Body     string
	Created  time.Time
	Blocked  bool // the reader blocks the author
}

const (
	// authorIsBlocked takes the reader.
	authorIsBlocked = `EXISTS (SELECT 1 FROM blocks WHERE account_id = ? AND blocked_id = a.id)`

	topicQuery = `SELECT t.id, t.title, a.nick, t.post_count, p.id, b.nick, p.created_at FROM topics t
		JOIN accounts a ON a.id = t.author_id JOIN posts p ON p.id = t.last_post_id JOIN accounts b ON b.id = p.author_id `
	postQuery = `SELECT p.id, p.topic_id, a.id, a.nick, a.role, p.body, p.created_at, ` + authorIsBlocked + ` FROM posts p
		JOIN accounts a ON a.id = p.author_id WHERE p.deleted = 0 AND `
)

func topicFields(t *Topic) []any {
	return []any{&t.ID, &t.Title, &t.Author, &t.Posts, &t.LastPost, &t.LastAuthor, col.AsTime(&t.LastAt)}
}

func postFields(p *Post) []any {
	return []any{&p.ID, &p.Topic, &p.AuthorID, &p.Author, &p.Role, &p.Body, col.AsTime(&p.Created), &p.Blocked}
}

// Topics returns the board's topics, the last written to first, but for those begun by somebody whom the reader blocks.
func Topics(ctx context.Context, s *store.Store, reader int64, span store.Span) ([]Topic, error) {
	return query.All(ctx, s.Reader, topicFields, topicQuery+`WHERE NOT `+authorIsBlocked+` ORDER BY t.last_post_id DESC`+span.SQL(), reader)
}

// FindTopic returns a topic, or ErrNotFound.
func FindTopic(ctx context.Context, s *store.Store, id int64) (Topic, error) {
	return query.One(ctx, s.Reader, topicFields, topicQuery+`WHERE t.id = ?`, id)
}

// Posts returns a topic's posts, oldest first.
func Posts(ctx context.Context, s *store.Store, reader, topic int64, span store.Span) ([]Post, error) {
	return query.All(ctx, s.Reader, postFields, postQuery+`p.topic_id = ? ORDER BY p.id`+span.SQL(), reader, topic)
}

// FindPost returns a post, or ErrNotFound.
func FindPost(ctx context.Context, s *store.Store, id int64) (Post, error) {
	return query.One(ctx, s.Reader, postFields, postQuery+`p.id = ?`, 0, id)
}

// StartTopic opens a topic with its first post. It refuses with ErrMuted or ErrTooSoon.
func StartTopic(ctx context.Context, s *store.Store, author int64, title, body string) (topic int64, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		topic, err = tx.Insert(ctx, `INSERT INTO topics (title, author_id) VALUES (?, ?)`, col.Clip(title, LongestSubject), author)
		if err != nil {
			return err
		}
		return appendPost(ctx, tx, author, topic, body)
	})
	return topic, err
}

// AddPost answers in a topic. It refuses with ErrNotFound, ErrMuted or ErrTooSoon.
func AddPost(ctx context.Context, s *store.Store, author, topic int64, body string) error {
	return s.Write(ctx, func(tx *store.Tx) error { return appendPost(ctx, tx, author, topic, body) })
}

func appendPost(ctx context.Context, tx *store.Tx, author, topic int64, body string) error {
	err := checkPace(ctx, tx, author, pace{2, 10 * time.Minute}, pace{15, 10 * time.Minute},
		`SELECT COUNT(*) FROM posts WHERE author_id = ? AND created_at > ?`)
	if err != nil {
		return err
	}
	if err := lockTopic(ctx, tx, topic); err != nil {
		return err
	}
	id, err := tx.Insert(ctx, `INSERT INTO posts (topic_id, author_id, body, created_at) VALUES (?, ?, ?, ?)`,
		topic, author, col.Clip(body, LongestBody), col.Millis(tx.Store.Now()))
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE topics SET post_count = post_count + 1, last_post_id = ? WHERE id = ?`, id, topic)
}

func lockTopic(ctx context.Context, tx *store.Tx, topic int64) error {
	_, err := query.Value[int64](ctx, tx, `SELECT id FROM topics WHERE id = ?`+tx.SQL.ForUpdate, topic)
	return err
}

// DeletePost removes a post, and its topic with the last one. The caller has checked
// that by may; for anybody but the author it goes into the audit log.
func DeletePost(ctx context.Context, s *store.Store, by int64, post Post) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := lockTopic(ctx, tx, post.Topic); err != nil {
			return err
		}
		if err := tx.AffectOne(ctx, `UPDATE posts SET deleted = 1, body = '' WHERE id = ? AND deleted = 0`, post.ID); err != nil {
			return err
		}
		err := tx.Exec(ctx, `UPDATE topics SET post_count = post_count - 1,
			last_post_id = (SELECT COALESCE(MAX(id), 0) FROM posts WHERE topic_id = ? AND deleted = 0) WHERE id = ?`, post.Topic, post.Topic)
		if err != nil {
			return err
		}
		if err := tx.Exec(ctx, `DELETE FROM topics WHERE id = ? AND post_count = 0`, post.Topic); err != nil || by == post.AuthorID {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{
			Actor: by, Action: "delete-post", Account: post.AuthorID, Subject: fmt.Sprintf("/forum/%d", post.Topic), Detail: post.Body,
		})
	})
}

// Retitle is a moderator's change of a topic's title. The audit log keeps the old one.
func Retitle(ctx context.Context, s *store.Store, by, topic int64, title string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		deed, err := query.One(ctx, tx, func(d *audit.Deed) []any { return []any{&d.Account, &d.Detail} },
			`SELECT author_id, title FROM topics WHERE id = ?`+tx.SQL.ForUpdate, topic)
		if err != nil || deed.Detail == title {
			return err
		}
		if err := tx.Exec(ctx, `UPDATE topics SET title = ? WHERE id = ?`, col.Clip(title, LongestSubject), topic); err != nil {
			return err
		}
		deed.Actor, deed.Action, deed.Subject = by, "retitle-topic", fmt.Sprintf("/forum/%d", topic)
		return audit.Record(ctx, tx, deed)
	})
}
