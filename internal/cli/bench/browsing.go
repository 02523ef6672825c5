package bench

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// addBrowser brings somebody who sits in the lobby with both lists on view.
// Like a browser in a busy hall, they fetch them again as often as the referee allows.
func (c *crowd) addBrowser(ctx context.Context, _ int) error {
	client, err := c.connect(ctx, hallclient.Options{})
	if err != nil {
		return err
	}
	refresh, err := c.fetchLists(ctx, client)
	if err != nil {
		return err
	}
	c.browsers.Go(func() {
		// People have not all arrived in the same few seconds.
		for wait := rand.N(refresh); ; wait = refresh {
			select {
			case <-c.leaving.Done():
				return
			case <-time.After(wait):
			}
			if next, err := c.fetchLists(c.leaving, client); err == nil {
				refresh = next
			} else if c.leaving.Err() == nil {
				c.complain(err)
			}
		}
	})
	return nil
}

func (c *crowd) fetchLists(ctx context.Context, client *hallclient.Client) (refresh time.Duration, err error) {
	var page struct {
		Refresh int64 `json:"refresh"`
	}
	for _, command := range []wire.Command{{Op: "tables", Sort: "waiting"}, {Op: "players", Sort: "rating"}} {
		if err := client.Do(ctx, command, &page); err != nil {
			return 0, err
		}
		c.lobbyPages.Add(1)
	}
	return max(time.Second, time.Duration(page.Refresh)*time.Millisecond), nil
}
