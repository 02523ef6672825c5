package events

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/kit"
)

// The form has a spec as game=GAME/OPENING, and a field GAME/OPTION for each option of each game.

func writeSpec(values url.Values, spec game.Spec) {
	values.Set("game", spec.Game+"/"+spec.Opening)
	chosen, _ := spec.Options.Chosen() // they were checked when the plan was stored
	for name, value := range chosen {
		values.Set(spec.Game+"/"+name, fmt.Sprint(value))
	}
}

// readSpec leaves it to the plan's check to refuse what is not on offer.
func readSpec(r *kit.Request) (spec game.Spec) {
	spec.Game, spec.Opening, _ = strings.Cut(r.Line("game"), "/")
	module, err := games.Find(spec.Game)
	if err != nil {
		return spec
	}
	chosen := map[string]any{}
	for _, option := range module.Options {
		typed := r.Line(spec.Game + "/" + option.Name)
		if typed != "" {
			chosen[option.Name] = typed
		}
		for _, value := range option.Values {
			if fmt.Sprint(value) == typed {
				chosen[option.Name] = value
			}
		}
	}
	text, _ := json.Marshal(chosen) // of plain values
	spec.Options = game.Options(text)
	return spec
}
