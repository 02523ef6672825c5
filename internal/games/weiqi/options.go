package weiqi

import (
	"math"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/weiqi"
)

const usualKomi = "usual"

var options = []game.Option{
	{Name: "size", Values: []any{19.0, 13.0, 9.0}},
	{Name: "rules", Values: []any{string(weiqi.Japanese), string(weiqi.Chinese)}},
	{Name: "handicap", Values: []any{0.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0}, Unrated: true},
	{Name: "komi", Values: []any{usualKomi, 0.0, 0.5, 3.5, 4.5, 5.5, 6.0, 6.5, 7.0, 7.5, 8.5}, Follows: true, Fit: fitKomi},
}

// fitKomi takes any komi that the rules do, though forms offer only the common ones.
func fitKomi(value any, earlier map[string]any) any {
	if value == usualKomi {
		return weiqi.DefaultKomi(weiqi.Rules(earlier["rules"].(string)), int(earlier["handicap"].(float64)))
	}
	if komi, ok := value.(float64); ok && math.Abs(komi) <= weiqi.MaxKomi && math.Mod(komi, 0.5) == 0 {
		return halves(komi)
	}
	return nil
}

func begin(spec game.Spec) (game.Position, error) {
	var settings weiqi.Settings // whose fields have the options' names
	if err := spec.Options.Read(&settings); err != nil {
		return nil, err
	}
	g, err := weiqi.New(settings)
	if err != nil {
		return nil, err
	}
	return positionOf(g), nil
}
