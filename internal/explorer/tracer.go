package explorer

import (
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

// keysVersion rises with any change to the keys of boards or the numbers of moves, and every hall then indexes anew.
const keysVersion = 1

// IndexIn gives a hall's index.
func IndexIn(s *store.Store) index.Index {
	return index.Index{Store: s, Tracer: tracer{}, Crowded: new(index.Crowded)}
}

type tracer struct{}

// The index has an opening rule by its place in its game's list, and nothing of a game that was not known.
var version = sync.OnceValue(func() uint32 {
	text := fmt.Append(nil, keysVersion)
	for _, module := range games.All {
		text = fmt.Append(text, module.Name, module.Openings)
	}
	return crc32.ChecksumIEEE(text)
})

func (tracer) Version() uint32 { return version() }

func (tracer) Opening(spec game.Spec) int {
	module, err := games.Find(spec.Game)
	if err != nil {
		return 0
	}
	return slices.Index(module.Openings, spec.Opening) + 1
}

func (tracer) Trace(spec game.Spec, moves []string, visit func(uint64, index.Move)) {
	start, err := startOf(spec)
	if err != nil {
		return
	}
	position, b := start.position.Clone(), start.board
	for i := 0; i < len(moves); {
		next, _ := position.OnClock()
		effect, err := position.Apply(next, moves[i])
		if err != nil || len(effect.Moves) == 0 {
			break
		}
		visit(b.key(), b.canonical(numberOf(effect.Moves[0].Name)))
		for _, move := range effect.Moves {
			b.play(move.Stones)
		}
		i += len(effect.Moves) // a forced pass is among the stored moves too
	}
	visit(b.key(), index.NoMove)
}

// start is a game before its first move. Its position is shared, and only ever cloned.
type start struct {
	position game.Position
	board    board
}

// begin starts a game without an opening rule, as which the stones of any rule can be played one after the other.
func begin(spec game.Spec) (start, error) {
	spec.Opening = ""
	play, err := games.BeginRecord(spec)
	if err != nil {
		return start{}, err
	}
	return start{play.Position, *newBoard(spec.Game, play.Position)}, nil
}

var starts sync.Map // by spec

// startOf is begin for the specs of stored games, which are few.
func startOf(spec game.Spec) (start, error) {
	if known, ok := starts.Load(spec); ok {
		return known.(start), nil
	}
	made, err := begin(spec)
	if err == nil {
		starts.Store(spec, made)
	}
	return made, err
}
