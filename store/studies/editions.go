package studies

import (
	"maps"
	"slices"

	"github.com/herna-hall/herna/store/internal/query"
)

// Editions names this process's engine for each game. A study is done by the edition that was asked for it,
// so two releases side by side neither mix their judgements nor take each other's work.
type Editions map[string]string

func (e Editions) list() (list string, args []any) { return query.In(slices.Sorted(maps.Values(e))) }

// keepOneEdition leaves the figures of the edition that has most of the player's games, and shows the rest as not yet
// asked for. Another engine agrees with other moves, which would pass for a difference between players.
func (s *Sample) keepOneEdition(present string) {
	stands := func(study Study) bool { return study.Done || study.ID != 0 && study.Edition == present }
	games, chosen := map[string]int{}, present
	for _, study := range s.Own {
		if stands(study) {
			games[study.Edition]++
		}
	}
	for _, study := range s.Own {
		if games[study.Edition] > games[chosen] {
			chosen = study.Edition
		}
	}
	s.Outdated = chosen != present
	for _, side := range [][]Study{s.Own, s.Peers} {
		for i, study := range side {
			if !stands(study) || study.Edition != chosen {
				side[i].ID, side[i].Figures, side[i].Done = 0, Figures{}, false
			}
		}
	}
}
