package fairplay

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store/studies"
)

const (
	simulatedGames   = 100 // of each kind of player
	simulatedPlayers = 500 // of each kind, each drawn from those games
	peerLevel        = 3
)

// kind is a simulated player: a level of the computer stands for a person, and asks a stronger one for a share of the moves.
type kind struct {
	name   string
	level  int
	helped float64
}

var kinds = []kind{
	{"honest", peerLevel, 0}, {"honest, a level stronger", peerLevel + 1, 0},
	{"assisted in 1 of 4 moves", peerLevel, 0.25}, {"assisted in 1 of 2 moves", peerLevel, 0.5}, {"assisted in every move", peerLevel, 1},
}

// side is a studied side of a game, with which of its judged moves had help.
type side struct {
	studies.Study
	helped []bool
}

// playAndStudy has a kind of player meet an honest peer, after three random stones.
func (k kind) playAndStudy(b *testing.B, minds [3]*engine.Engine, random *rand.Rand) side {
	play, err := games.Replay(gomoku)
	testenv.Check(b, err)
	for len(play.Moves) < 3 {
		_ = play.Continue(game.Point(4+random.IntN(7), 4+random.IntN(7))) // a taken point is drawn again
	}
	player, helped := game.Player(random.IntN(2)), map[int]bool{}
	for play.Outcome().End == "" && len(play.Moves) < 60 {
		mind, level := minds[0], peerLevel
		if next, _ := play.OnClock(); next == player && random.Float64() < k.helped {
			mind, level, helped[len(play.Steps)] = minds[1], 5, true
		} else if next == player {
			mind, level = minds[2], k.level
		}
		testenv.Check(b, play.Continue(mind.Decide(b.Context(), play.Position.(five.Position).Game, engine.Effort{Level: level}).String()))
	}
	var s side
	testenv.Check(b, advance(b.Context(), five.Gomoku, play, player, &s.Study, time.Now().Add(time.Hour)))
	for _, i := range judgedSteps(play, player, five.Gomoku.Lengths.Opening) {
		s.helped = append(s.helped, helped[i])
	}
	return s
}

// draw makes one player of some games, with habits of their own. Their own moves' times are log-normal, and up to
// 15% follow a hidden window. A move with help takes about 8 s, and follows one unless they use a second device, as half do.
func draw(from []side, count int, random *rand.Rand) (drawn []studies.Study) {
	spread, restless, oneScreen := 0.6+0.6*random.Float64(), 0.15*random.Float64(), random.IntN(2) == 0
	for _, i := range random.Perm(len(from))[:count] {
		s, lines := from[i], []game.Line{}
		for _, helped := range s.helped {
			seconds := 5 * math.Exp(spread*random.NormFloat64())
			if helped {
				seconds = 8 * math.Exp(0.3*random.NormFloat64())
			}
			lines = append(lines, game.Line{Spent: time.Duration(seconds * float64(time.Second)), Hidden: helped && oneScreen || random.Float64() < restless})
		}
		countHabits(&s.Figures, lines)
		drawn = append(drawn, s.Study)
	}
	return drawn
}

// BenchmarkSeparation prints how many simulated players of each kind stand out in a report. Run it with -benchtime 1x.
func BenchmarkSeparation(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	minds := [3]*engine.Engine{engine.New(1<<20, 1), engine.New(1<<20, 2), engine.New(1<<20, 3)}
	pool := func(k kind) (sides []side) {
		for range simulatedGames {
			sides = append(sides, k.playAndStudy(b, minds, random))
		}
		return sides
	}
	peers := pool(kinds[0])
	for _, k := range kinds {
		own, agreement, outliers := pool(k), 0.0, [4]int{}
		for range simulatedPlayers {
			sample := studies.Sample{Own: draw(own, studies.OwnGames, random)}
			for range 12 {
				sample.Peers = append(sample.Peers, draw(peers, 5, random)...)
			}
			measures, some := Compare(sample), 0
			for i, m := range measures {
				if m.StandsOut() {
					outliers[i], some = outliers[i]+1, 1
				}
			}
			agreement, outliers[3] = agreement+measures[0].Own.Percent/simulatedPlayers, outliers[3]+some
		}
		percent := func(i int) float64 { return 100 * float64(outliers[i]) / simulatedPlayers }
		fmt.Printf("%-26s agrees in %2.0f%%; stands out by agreement %5.1f%%, times %5.1f%%, hidden %5.1f%%, any %5.1f%%\n",
			k.name, agreement, percent(0), percent(1), percent(2), percent(3))
	}
}
