package puzzles

import (
	"net/http"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

// deed is a solver's request on one puzzle.
type deed struct {
	Step *int   `json:"step"` // of the attempt as the sender has it
	At   string `json:"at"`

	puzzle   puzzles.Puzzle
	rules    game.Puzzles
	attempt  puzzles.Attempt
	unproven []string // the move, and its parry if there is one
}

// A ruling gives the try that follows from a deed, or nil if that changes nothing.
type ruling func(*kit.Request, *deed) (*puzzles.Try, error)

// acting stores a ruling first, and then answers with the attempt as it is stored. So a verdict that was
// seen has been counted, and a request that is repeated, or comes from a stale tab, only learns how things stand.
func (f *feature) acting(rule ruling) kit.Handler {
	return func(r *kit.Request) error {
		asked := f.Store.Now()
		d, err := f.readDeed(r)
		if err != nil {
			return err
		}
		var try *puzzles.Try
		if *d.Step == d.attempt.Step {
			if try, err = rule(r, d); err != nil {
				return kit.QueueError(err)
			}
		}
		if d.unproven != nil {
			if _, err := f.shown(r, d.puzzle, slices.Concat(d.attempt.Line, d.unproven)); err != nil {
				return err
			}
		}
		if try != nil {
			if _, err := f.shown(r, d.puzzle, try.Line); err != nil {
				return err
			}
			if err := puzzles.Record(r.Context(), f.Store, d.puzzle, r.Account.ID, *d.Step, *try, asked); err != nil {
				return err
			}
		}
		return f.reply(r, &d.puzzle, answer{Unproven: d.unproven})
	}
}

func (f *feature) readDeed(r *kit.Request) (d *deed, err error) {
	d = &deed{}
	if err := r.ReadJSON(d); err != nil {
		return nil, err
	}
	if d.puzzle, err = f.find(r); err != nil {
		return nil, err
	}
	if d.Step == nil {
		return nil, kit.Refuse(http.StatusBadRequest, "bad-step")
	}
	module, err := games.Find(d.puzzle.Game)
	if err != nil || module.Puzzles == nil {
		return nil, kit.ErrNotFound
	}
	d.rules = module.Puzzles
	if err := f.admit(r); err != nil {
		return nil, err
	}
	d.attempt, err = puzzles.AttemptAt(r.Context(), f.Store, d.puzzle, r.Account.ID)
	return d, err
}

func (f *feature) find(r *kit.Request) (puzzles.Puzzle, error) {
	if err := f.stock.install(r.Context()); err != nil {
		return puzzles.Puzzle{}, err
	}
	return puzzles.Find(r.Context(), f.Store, r.PathValue("puzzle"), accountOf(r))
}
