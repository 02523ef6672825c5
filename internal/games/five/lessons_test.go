package five

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
)

func TestExamplesShowWhatTheirCaptionsSay(t *testing.T) {
	obstacles := map[string]string{"false-white": rules.ByWhite, "false-overline": rules.ByOverline, "false-foul": rules.ByFoul, "false-five": rules.ByFive}
	for variant, list := range chapters {
		for _, chapter := range list {
			for _, e := range chapter.examples {
				play, explanation, err := e.run(variant)
				if err != nil {
					t.Fatal(err)
				}
				got := play.Outcome().End
				if len(play.View().Taken) > 0 {
					got = "taken"
				}
				if explanation != nil {
					got = explanation.Foul
				}
				if got != e.want {
					t.Errorf("%s %s is ruled %q, want %q", variant, e.key, got, e.want)
				}
				if strings.HasPrefix(e.key, "false-") {
					if threes := explanation.Threes; len(threes) != 2 || !threes[1].Real || threes[0].Extensions[0].Obstacle != obstacles[e.key] {
						t.Errorf("%s has the threes %+v", e.key, threes)
					}
				}
			}
		}
	}
}
