//go:build noughts

package main

import (
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/noughts"
)

// Only a browser test builds with this tag, to play a game that the client has never heard of.
func init() { games.All = append(games.All, noughts.Module) }
