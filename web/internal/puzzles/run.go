package puzzles

import (
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

// run is a solver's latest timed run.
type run struct {
	Number int    `json:"number"`
	Game   string `json:"game"`
	// LeftMs is by the hall's clock, and 0 once the run is over.
	LeftMs int64 `json:"leftMs"`
	Solved int   `json:"solved"`
	Missed int   `json:"missed"`
	ToBeat int   `json:"toBeat"`
	// These come once it is over.
	Puzzles []puzzles.Dealt `json:"puzzles,omitempty"`
	Bests   map[string]int  `json:"bests,omitempty"`
}

// runOf is nil before a solver's first. The list of its puzzles and the bests are read only if it is wanted whole.
func (f *feature) runOf(r *kit.Request, solver puzzles.Solver, whole bool) (v *run, err error) {
	latest, now := solver.Run, f.Store.Now()
	if latest.Number == 0 {
		return nil, nil
	}
	v = &run{Number: latest.Number, Game: latest.Game, Solved: latest.Solved, Missed: latest.Missed, ToBeat: latest.ToBeat}
	if latest.Going(now) {
		v.LeftMs = max(latest.Ends.Sub(now).Milliseconds(), 1)
	} else if whole {
		if v.Puzzles, err = puzzles.DealtInRun(r.Context(), f.Store, solver); err != nil {
			return nil, err
		}
		v.Bests, err = puzzles.Bests(r.Context(), f.Store, accountOf(r))
	}
	return v, err
}

// getRun gives the puzzle that a run is at, which is the next one once the last has ended.
func (f *feature) getRun(r *kit.Request) error {
	p, err := puzzles.RunPuzzle(r.Context(), f.Store, accountOf(r), namesOf(f.stock.offered()))
	return f.replyIfAny(r, p, err)
}

func (f *feature) startRun(r *kit.Request) error {
	var asked struct{ Game string }
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if _, err := f.filter(asked.Game, ""); err != nil {
		return err
	}
	if err := f.stock.install(r.Context()); err != nil {
		return err
	}
	if err := f.admit(r); err != nil {
		return err
	}
	if err := puzzles.StartRun(r.Context(), f.Store, r.Account.ID, asked.Game); err != nil {
		return err
	}
	return f.getRun(r)
}

func (f *feature) stopRun(r *kit.Request) error {
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	if err := puzzles.StopRun(r.Context(), f.Store, r.Account.ID); err != nil {
		return err
	}
	return f.getRun(r)
}
