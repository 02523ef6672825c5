package room

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/played"
)

// applyRatings shows the changes that a commit has made.
func (h *hall) applyRatings(finished []played.Game, changes []played.RatingChange) {
	if len(changes) == 0 {
		return
	}
	games := map[string]*played.Game{}
	for i := range finished {
		games[finished[i].Code] = &finished[i]
	}
	var changed []*Person
	var ended []*Table
	for _, change := range changes {
		if p := h.people[change.Account]; p != nil {
			if p.Account.Ratings == nil {
				p.Account.Ratings = map[string]int{}
			}
			p.Account.Ratings[change.Ladder] = change.After
			p.setAccount(p.Account)
			if !slices.Contains(changed, p) {
				changed = append(changed, p)
			}
		}
		if game := games[change.Game]; game != nil {
			if t := h.table(game.Table); t != nil && t.showRating(game, change) {
				ended = append(ended, t)
			}
		}
	}
	for _, t := range ended {
		h.Publish(t)
	}
	for _, p := range changed {
		h.personChanged(p)
	}
}

// showRating adds a change on a game's main ladder to its result.
func (t *Table) showRating(game *played.Game, change played.RatingChange) bool {
	if t.Game == nil || t.Game.Code != game.Code {
		return false
	}
	if t.Game.PointsHeld = change.Held; change.Ladder != game.Class.Main(game.Official) {
		return change.Held
	}
	for _, p := range t.Game.Players {
		if p.ID == change.Account {
			t.Game.Ratings = append(slices.Clip(t.Game.Ratings), wire.RatingChange{Nick: p.Nick, Before: change.Before, After: change.After})
		}
	}
	return true
}
