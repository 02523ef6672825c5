package referee

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store/played"
)

var (
	simulationSeeds = flag.Int("simulation.seeds", 2, "how many seeds the simulation tries")
	simulationMoves = flag.Int("simulation.moves", 150, "how many moves are played for each seed")
)

// simulation throws random commands and faults at a referee, and keeps all that it announces.
type simulation struct {
	*world
	random *rand.Rand
	tabs   []*tab

	announced map[string]wire.Table // the furthest state of each game, by code
	steps     map[int]int64
	faults    []string
}

func TestSimulation(t *testing.T) {
	for seed := range *simulationSeeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				s := &simulation{world: w, random: rand.New(rand.NewPCG(uint64(seed), 0)), announced: map[string]wire.Table{}, steps: map[int]int64{}}
				for i := range 5 {
					s.tabs = append(s.tabs, w.member(fmt.Sprint("player", i)))
				}
				s.tabs = append(s.tabs, s.tabs[0].connect(), s.tabs[1].connect(), w.guest())
				// Scheduling varies even for one seed, so the run goes by what gets played.
				for steps := 0; s.movesAnnounced() < *simulationMoves; steps++ {
					if steps > 200**simulationMoves {
						t.Fatal("play has stopped")
					}
					s.step()
					s.observe()
				}
				s.finish(t)
			})
		})
	}
}

func (s *simulation) movesAnnounced() (count int) {
	for _, game := range s.announced {
		count += len(game.Moves)
	}
	return count
}

func pick[T any](s *simulation, from ...T) T { return from[s.random.IntN(len(from))] }

func (s *simulation) step() {
	i := s.random.IntN(len(s.tabs))
	switch roll := s.random.IntN(1000); {
	case roll < 5:
		s.command(s.tabs[i]) // so that the kill may come in mid-commit
		s.kill()
		s.start()
		s.returnSome()
	case roll < 7:
		s.stop()
		s.start()
		s.returnSome()
	case roll < 10:
		s.server.cut()
		s.pass(pick(s, time.Second, 20*time.Second))
		s.server.mend()
		s.returnSome()
	case roll < 12:
		s.server.freeze()
		s.command(s.tabs[i])
		s.pass(pick(s, 3*time.Second, 15*time.Second))
		s.server.thaw()
	case roll < 14:
		mend := s.breakDatabase()
		s.command(s.tabs[i])
		s.pass(4 * time.Second)
		mend()
		s.pass(time.Second)
	case roll < 24:
		s.tabs[i].close()
	case roll < 28:
		s.pass(pick(s, 10*time.Second, 70*time.Second))
	case s.tabs[i].closed:
		s.reconnect(i)
	default:
		s.command(s.tabs[i])
		s.pass(pick(s, 0, 0, 30*time.Millisecond))
	}
}

func (s *simulation) returnSome() {
	s.pass(200 * time.Millisecond)
	for i, tab := range s.tabs {
		tab.close()
		if s.random.IntN(4) > 0 {
			s.reconnect(i)
		}
	}
}

func (s *simulation) reconnect(i int) {
	tab := s.tabs[i].connect()
	s.tabs[i] = tab
	if len(tab.welcome.Tables) > maxTables {
		s.t.Fatalf("%s has tables %v", tab.nick(), tab.welcome.Tables)
	}
	for _, table := range tab.welcome.Tables {
		_, _ = tab.do("state", "table", table) // it may have closed meanwhile
	}
}

func (s *simulation) settings() *wire.Settings {
	g := pick(s, rules.Variants()...)
	return &wire.Settings{
		Spec:        game.Spec{Game: string(g), Opening: string(pick(s, g.Openings()...))},
		TimeControl: game.TimeControl{Minutes: pick(s, 1, 3), Increment: pick(s, 0, 2)}, Rated: s.random.IntN(3) > 0,
	}
}

// command sends something, mostly sensible, without waiting for the answer.
func (s *simulation) command(tab *tab) {
	number := 1 + s.random.IntN(6)
	view := tab.view(number)
	for try := 1; try <= 6 && s.random.IntN(8) > 0 && view.Turn != tab.nick(); try++ {
		if other := tab.view(try); other.Turn == tab.nick() {
			number, view = try, other
		}
	}
	c := wire.Command{Table: number, Step: &view.Step}
	switch {
	case s.random.IntN(12) == 0:
		c.Op = pick(s, "open", "open", "leave", "stand", "settings", "kick", "resign", "abort", "seek", "unseek", "move", "propose", "propose")
		c.Settings, c.Nick, c.At = s.settings(), pick(s, s.tabs...).nick(), "h8"
		c.Kind = pick(s, "draw", "takeback", "takeback", "time")
	case view.Table == 0:
		c.Op = "join"
	case view.Proposal != nil && view.Proposal.By != tab.nick():
		c.Op, c.Kind, c.Answer = "answer", view.Proposal.Kind, pick(s, "yes", "yes", "no", "ignore")
	case view.Turn != tab.nick():
		c.Op = pick(s, "sit", "start", "start")
	default:
		s.decide(&c, view)
	}
	s.server.request(tab, wire.Encode(c))
}

func (s *simulation) decide(c *wire.Command, view wire.Table) {
	c.Op = "move"
	reach := 3
	if p := view.Prompt; p != nil {
		c.Op, c.Count = p.Op, 1+s.random.IntN(3)
		if p.Zone != nil {
			reach = min(p.Zone[1], 4)
		}
		if p.Choices != nil {
			c.Choice = pick(s, p.Choices...)
		}
	}
	near := func() int { return view.Size/2 - reach + s.random.IntN(2*reach+1) }
	c.At = fmt.Sprintf("%c%d", 'a'+near(), 1+near())
	if c.Op == "pick" {
		c.At = pick(s, view.Offers...)
	}
}

// observe checks what the clients now believe against what they were told before.
func (s *simulation) observe() {
	s.server.with(func() {
		for _, tab := range s.tabs {
			if tab.closed {
				continue
			}
			if len(tab.tables) > maxTables || tab.gaps > 0 {
				s.faults = append(s.faults, fmt.Sprintf("%s has %d tables and %d gaps", tab.nick(), len(tab.tables), tab.gaps))
			}
			for number, view := range tab.tables {
				before, known := s.announced[view.Code]
				if view.Step < s.steps[number] && !known && view.Code != "" {
					s.faults = append(s.faults, fmt.Sprintf("table %d went back to step %d", number, view.Step))
				}
				s.steps[number] = max(s.steps[number], view.Step)
				if known && view.Step == before.Step && (!slices.Equal(view.Moves, before.Moves) || view.End != before.End) {
					s.faults = append(s.faults, fmt.Sprintf("step %d of game %s was both %v and %v", view.Step, view.Code, before.Moves, view.Moves))
				}
				if view.Code != "" && (!known || view.Step > before.Step && before.End == "") {
					s.announced[view.Code] = *view
				}
			}
		}
	})
	if len(s.faults) > 0 {
		s.t.Fatal(strings.Join(s.faults, "\n"))
	}
}

func (s *simulation) finish(t *testing.T) {
	for _, tab := range s.tabs {
		tab.close()
	}
	s.guest() // or it would be an outage
	s.pass(5 * time.Minute)
	running, err := played.Running(context.Background(), s.store, 10)
	s.check(err)
	want(t, "games still running with every player gone", len(running), 0)

	moves, ends := 0, map[string]int{}
	for code, told := range s.announced {
		game, err := played.Find(context.Background(), s.store, code)
		s.check(err)
		ends[game.End]++
		moves += len(game.Moves)
		if told.End != "" {
			want(t, "the stored end of "+code, fmt.Sprint(game.End, game.Result, game.Moves), fmt.Sprint(told.End, told.Result, told.Moves))
		}
		want(t, "the replay of "+code, s.replay(code, 1<<62), fmt.Sprint(game.Moves))
		want(t, "the log of "+code+" up to what was announced", s.replay(code, told.Step), fmt.Sprint(told.Moves))
	}
	t.Logf("%d games, %d moves, ends %v", len(s.announced), moves, ends)
	db := s.rawDatabase()
	defer db.Close()
	ledgertest.Check(t, db)
}

// replay gives a stored game's moves before a step.
func (s *simulation) replay(code string, step int64) string {
	game, err := played.Find(context.Background(), s.store, code)
	s.check(err)
	for len(game.Actions) > 0 && game.Actions[len(game.Actions)-1].Step >= step {
		game.Actions = game.Actions[:len(game.Actions)-1]
	}
	play, err := games.Replay(game.Spec, game.Actions...)
	s.check(err)
	return fmt.Sprint(play.Moves)
}
