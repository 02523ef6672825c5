package embeds

import (
	"context"
	"sync"
	"time"

	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	// freshFor makes any number of one board's readers cost the database the same.
	freshFor = time.Second
	readFor  = 10 * time.Second
)

// recentBoards holds those read within the last moment, by path.
type recentBoards struct {
	mu     sync.Mutex
	since  time.Time
	boards map[string]func() (boardView, error)
}

func (c *recentBoards) of(read func(context.Context, *kit.Request) (boardView, error)) func(*kit.Request) (Head, boardView, error) {
	return func(r *kit.Request) (Head, boardView, error) {
		c.mu.Lock()
		if time.Since(c.since) > freshFor {
			c.since, c.boards = time.Now(), map[string]func() (boardView, error){}
		}
		board := c.boards[r.URL.Path]
		if board == nil {
			board = sync.OnceValues(func() (boardView, error) {
				// Others wait for it too, so it outlives its first reader.
				ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), readFor)
				defer cancel()
				return read(ctx, r)
			})
			c.boards[r.URL.Path] = board
		}
		c.mu.Unlock()
		v, err := board()
		return v.Head, v, err
	}
}
