package fairplay

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/studies"
)

func TestAReportRestsOnOneEditionOfTheEngine(t *testing.T) {
	eachStore(t, func(t *testing.T, s *store.Store) {
		ctx, earlier, present := t.Context(), studies.Editions{"gomoku": "earlier"}, games.Editions()
		ann, bob, eva, ida := storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob"), storetest.Member(t, s, "Eva"), storetest.Member(t, s, "Ida")
		own, peers := storetest.Won("own", ann, bob), storetest.Won("peers", eva, ida)
		own.Moves, own.Quick, peers.Moves, peers.Quick = strings.Fields(edgeGame), 6, strings.Fields(edgeGame), 6
		storetest.SetLog(&own, gomoku, edgeGame)
		storetest.SetLog(&peers, gomoku, edgeGame)
		storetest.Finish(t, s, own, peers)
		// report tells whether it is outdated, and whose figures Ann's side and each peer's has.
		report := func() string {
			samples, err := studies.Samples(ctx, s, ann.ID, present)
			testenv.Check(t, err)
			var sides []string
			for _, study := range slices.Concat(samples[0].Own, samples[0].Peers) {
				sides = append(sides, map[[2]bool]string{{true, true}: "earlier", {true, false}: "present"}[[2]bool{study.Done, study.Agreed >= 99}])
			}
			return fmt.Sprintf("%t %q", samples[0].Outdated, sides)
		}
		claim := func() studies.Study {
			study, err := studies.Claim(ctx, s, earlier, 0)
			testenv.Check(t, err)
			study.Done, study.Next, study.Agreed = true, 99, 99
			return study
		}

		testenv.Check(t, studies.Ask(ctx, s, 0, ann.ID, earlier))
		testenv.Check(t, StudyFor(ctx, s, time.Hour))
		same(t, "while another edition is to do it", report(), `false ["" "" ""]`)
		for range 2 {
			testenv.Check(t, studies.Save(ctx, s, claim()))
		}
		same(t, "as far as that one got", report(), `true ["earlier" "earlier" ""]`)

		overtaken := claim()
		testenv.Check(t, studies.Ask(ctx, s, 0, ann.ID, present))
		testenv.Check(t, studies.Save(ctx, s, overtaken))
		same(t, "once asked for again", report(), `false ["" "" ""]`)
		testenv.Check(t, StudyFor(ctx, s, time.Hour))
		same(t, "renewed", report(), `false ["present" "present" "present"]`)

		testenv.Check(t, s.Exec(ctx, `UPDATE studies SET edition = 'earlier', agreed = 99 WHERE account_id = ?`, ida.ID))
		same(t, "with a peer of another edition", report(), `false ["present" "present" ""]`)
	})
}
