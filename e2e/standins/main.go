// Standins plays for the members whom a browser test has no time to drive. They enter each event
// whose number comes as a line of standard input, and the number is printed once all have.
// The earlier nickname wins, but in a final the opener does, and the first member is left to the browser.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/herna-hall/herna/e2e/internal/standin"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: standins URL PASSWORD NICK...")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		fmt.Fprintln(os.Stderr, "standins:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, url, password string, nicks []string) error {
	var field []*standin.Player
	for i, nick := range nicks {
		site := hallclient.NewSite(url)
		if err := site.Call(ctx, "/api/v1/sessions", map[string]string{"nick": nick, "password": password}, nil); err != nil {
			return fmt.Errorf("%s: %w", nick, err)
		}
		p, err := standin.Join(ctx, site, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", nick, err)
		}
		field = append(field, p)
		go p.Play(ctx, func(you wire.EventSelf, players [2]string) string {
			switch {
			case you.Stage != "final":
				return max(players[0], players[1])
			case i == 0:
				return ""
			}
			return players[1]
		})
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		event, err := strconv.ParseInt(lines.Text(), 10, 64)
		for i := 0; err == nil && i < len(field); i++ {
			err = field[i].Order(ctx, "event.enter", event)
		}
		if err != nil {
			return err
		}
		fmt.Println(event)
	}
	return lines.Err()
}
