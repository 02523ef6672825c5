package games

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/internal/testkit/noughts"
)

func TestEveryFormatRoundTrips(t *testing.T) {
	written := map[string]bool{}
	eachStart(t, func(t *testing.T, module *game.Module, spec game.Spec, random *rand.Rand) {
		play, _ := playOut(t, spec, random, func(*game.Play) {})
		record := game.Record{Spec: spec, Play: play, Nicks: [2]string{"ann", "bob"}, Result: play.Outcome().Result, End: play.Outcome().End}
		for _, format := range module.Formats {
			var file bytes.Buffer
			_, err := format.Write(&file, record)
			unfit := errors.Is(err, game.ErrUnfit) && file.Len() == 0
			if written[format.Name] = written[format.Name] || !unfit; unfit {
				continue
			}
			moves, unread := format.Read(&file, spec)
			if err = errors.Join(err, unread); err != nil || !slices.Equal(moves, play.Moves) {
				t.Errorf("%v comes back from %s as %v (%v)", play.Moves, format.Name, moves, err)
			}
		}
	})
	for name, some := range written {
		if !some {
			t.Errorf("%s held no game at all", name)
		}
	}
}

func TestEveryGameHasItsTexts(t *testing.T) {
	for _, module := range All {
		keys := []string{"game." + module.Name, "ladder." + module.Ladder, "ladder." + ClassOf(module.Info).ByDays().Ladder, "ladders.about." + module.Ladder}
		for _, opening := range module.Openings {
			keys = append(keys, "opening."+opening)
		}
		for _, option := range module.Options {
			keys = append(keys, "game.option."+option.Name)
		}
		for _, format := range module.Formats {
			keys = append(keys, "study.format."+format.Name)
		}
		if missing := slices.DeleteFunc(keys, locale.For("").Has); len(missing) > 0 && module != noughts.Module {
			t.Errorf("%s lacks the messages %v", module.Name, missing)
		}
	}
}

func TestEveryEngineHasAnEdition(t *testing.T) {
	for _, module := range All {
		if (module.Engine != nil || module.Review != nil) && (module.Edition == nil || module.Edition() == "") {
			t.Errorf("%s does not say which engine it has", module.Name)
		}
	}
}
