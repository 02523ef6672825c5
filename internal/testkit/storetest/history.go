package storetest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// History is an invented past for a hall.
type History struct {
	Players, Games int
	From, To       time.Time
	Progress       func(games int) // may be nil
}

// Nick returns the nickname of a player of a History. The lower the number, the more they play.
func Nick(player int) string {
	const consonants, vowels = "bdfghjkpstvz", "aeouy"
	var nick []byte
	for range 3 {
		nick = append(nick, consonants[player%len(consonants)], vowels[player/len(consonants)%len(vowels)])
		player /= len(consonants) * len(vowels)
	}
	return string(nick) + strconv.Itoa(player+2)
}

// Code returns the code of a game of a History.
func Code(game int) string { return strconv.FormatUint(uint64(game+1)*2654435761%(1<<41), 36) }

// PickPlayer draws a player as often as they play. Of 100,000, the busiest is in one game of 160.
func (h History) PickPlayer(random *rand.Rand) int {
	u := random.Float64()
	return int(u * u * float64(h.Players))
}

// Write fills an empty hall, by the same calls as a referee. The same History gives the same games.
func (h History) Write(ctx context.Context, config store.Config) error {
	var now atomic.Int64
	config.Now = func() time.Time { return time.UnixMilli(now.Load()) }
	s, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	ids, err := h.signUp(ctx, s, &now)
	if err != nil {
		return err
	}
	lease, err := leases.Acquire(ctx, s, leases.Request{Room: "history", TTL: time.Minute})
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	plays := randomPlays(random, min(h.Games, 200))
	var batch leases.Batch
	for i := range h.Games {
		game := h.invent(random, plays[random.IntN(len(plays))], ids)
		game.Code, game.Ended = Code(i), h.at(i, h.Games)
		game.Started = game.Ended.Add(-time.Duration(len(game.Actions)) * 9 * time.Second)
		if batch.Finished = append(batch.Finished, game); len(batch.Finished) < 1000 && i < h.Games-1 {
			continue
		}
		if _, err := lease.Commit(ctx, &batch); err != nil {
			return fmt.Errorf("game %d: %w", i, err)
		}
		if batch.Finished = nil; h.Progress != nil {
			h.Progress(i + 1)
		}
	}
	return lease.Release(ctx)
}

func (h History) at(i, of int) time.Time {
	return h.From.Add(h.To.Sub(h.From) / time.Duration(of) * time.Duration(i))
}

func (h History) signUp(ctx context.Context, s *store.Store, now *atomic.Int64) ([]int64, error) {
	ids := make([]int64, h.Players)
	var crowd errgroup.Group
	crowd.SetLimit(1 + h.Players/1000)
	for i := range ids {
		crowd.Go(func() error {
			now.Store(h.at(i, h.Players).UnixMilli())
			account, err := users.Create(ctx, s, users.NewAccount{Nick: Nick(i), Language: []string{"cs", "en", "pl"}[i%3]})
			ids[i] = account.ID
			return err
		})
	}
	return ids, crowd.Wait()
}

// invent gives a play its players and a result; the busier player wins more often.
func (h History) invent(random *rand.Rand, game played.Game, ids []int64) played.Game {
	first, second := h.PickPlayer(random), h.PickPlayer(random)
	if first == second {
		second = (first + 1) % h.Players
	}
	game.Players, game.Rated = [2]int64{ids[first], ids[second]}, random.IntN(10) > 0
	game.Official = game.Rated && random.IntN(20) == 0
	openerWins := (first < second) == (random.IntN(3) > 0)
	game.Result, game.End = "white", []string{"resign", "resign", "resign", "time", "abandon"}[random.IntN(5)]
	switch {
	case random.IntN(25) == 0:
		game.Result, game.End = "draw", "agreement"
	case openerWins == (game.Black == 0):
		game.Result = "black"
	}
	return game
}

// randomPlays returns legal games of every variant and opening, broken off after some 30 actions.
func randomPlays(random *rand.Rand, n int) []played.Game {
	var plays []played.Game
	for len(plays) < n {
		variant := rules.Variants()[random.IntN(len(rules.Variants()))]
		opening := variant.Openings()[random.IntN(len(variant.Openings()))]
		play, _ := rules.New(variant, opening) // both are the rules' own
		g := played.Game{Table: 1, Spec: game.Spec{Game: string(variant), Opening: string(opening)}, TimeControl: game.TimeControl{Minutes: 10}}
		module, _ := games.Find(g.Game)
		g.Class = games.ClassOf(module.Info)
		for length := 20 + random.IntN(20); len(g.Actions) < length && !play.Outcome().Over; {
			player := game.Player(play.Prompt().Player)
			if action := randomAction(random, play); play.Apply(action) == nil {
				g.Actions = append(g.Actions, game.Line{
					Step: int64(len(g.Actions) + 1), Player: player, Text: action.String(),
					Clocks: [2]time.Duration{g.Base(), g.Base()}, Spent: 9 * time.Second,
				})
			}
		}
		for _, move := range play.Moves() {
			g.Moves = append(g.Moves, move.String())
		}
		if g.Black = int(play.PlayerOf(rules.Black)); !play.Outcome().Over {
			plays = append(plays, g)
		}
	}
	return plays
}

func randomAction(random *rand.Rand, play *rules.Game) rules.Action {
	prompt := play.Prompt()
	switch prompt.Kind {
	case rules.Choose:
		return rules.Action{Kind: rules.Choose, Choice: prompt.Choices[random.IntN(len(prompt.Choices))]}
	case rules.Declare:
		return rules.Action{Kind: rules.Declare, N: 2}
	}
	near := func() int { return play.Size()/2 - 4 + random.IntN(9) }
	return rules.Action{Kind: prompt.Kind, At: rules.Point{X: near(), Y: near()}}
}
