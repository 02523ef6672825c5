package events

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

var errGameWithheld = wire.BadRequest.Because("game-withheld")

// holdToSchool makes an event with a pupil in it unlisted and unrated, and refuses anybody from outside that pupil's group.
func (f *feature) holdToSchool(r *kit.Request, e *contests.Event, organiser int64, invited []int64) error {
	ids := append([]int64{organiser, e.Arbiter}, invited...)
	people, err := users.People(r.Context(), f.Store, ids)
	first := slices.IndexFunc(ids, func(id int64) bool { return people[id].Pupil() })
	if err != nil || first < 0 {
		return err
	}
	pupil := people[ids[first]]
	if pupil.Teacher != organiser || !e.Invitational {
		return uninvitable(pupil.Nick)
	}
	for _, id := range ids {
		if people[id].Apart(pupil) {
			return uninvitable(people[id].Nick)
		}
	}
	e.Unlisted, e.Rated, e.Endorsed, e.MinRating = true, false, false, 0
	return nil
}
