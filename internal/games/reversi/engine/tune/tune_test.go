package tune

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
)

func TestTrainingIsSeededAndPredictsOtherGames(t *testing.T) {
	var models []pattern.Model
	for range 2 {
		err := Train(t.Context(), []Round{{150, 1, 6}}, 1, func(_ Round, m pattern.Model, _ [6]float64) error {
			models = append(models, m)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(models[0], models[1]) {
		t.Error("one seed gave two models")
	}
	others := Play(t.Context(), pattern.Fitted(), 50, search.Limits{Depth: 1, Solve: 10}, rand.New(rand.NewPCG(2, 2)))
	before, after := Errors(pattern.NewModel().Evaluator(), others)[0], Errors(models[0].Evaluator(), others)[0]
	if after > 0.8*before {
		t.Errorf("the error in solved endings went from %.1f to %.1f discs", before, after)
	}
}
