package report

import (
	"testing"

	"github.com/herna-hall/herna/store"
)

func TestTheViewsCountPupilsWithoutNamingThem(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *store.Store) {
		fillYear(t, s)
		want(t, s, `SELECT nick FROM stats_players WHERE kind = 'member' ORDER BY player_id`, "Ann; Bob; -; -")
		want(t, s, `SELECT opener, other, black, white, winner, result FROM stats_games WHERE move_count = 1 AND rated = 0`, "- - - - - black")
	})
}
