package pattern

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/herna-hall/herna/rules/reversi"
)

func TestValuesAreAlikeUnderTheSymmetriesAndAreTheFeaturesWeights(t *testing.T) {
	model, err := Decode(fitted)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		discs, mover := reversi.Squares(random.Uint64()), reversi.Squares(random.Uint64())
		b := reversi.Board{Mover: discs & mover, Other: discs &^ mover}
		var features Features
		features.Read(b)
		want := 0
		for _, slot := range features {
			want += int(model.blend(b.Empty().Count()).weight(slot))
		}
		want = max(-63*Disc, min(63*Disc, want))
		for symmetry := range reversi.Symmetries {
			if image := symmetry.Board(b); Fitted().Value(image, image.Moves()) != want {
				t.Fatalf("%x under symmetry %d: %d, want %d", b, symmetry, Fitted().Value(image, image.Moves()), want)
			}
		}
	}
}

func TestAModelSurvivesItsFile(t *testing.T) {
	model := NewModel()
	model[0][0], model[3][1000], model[Knots-1][Slots()-1] = 1, -500, 77
	file := model.Encode()
	if got, err := Decode(file); err != nil || !reflect.DeepEqual(got, model) {
		t.Errorf("it changed: %v", err)
	}
	if _, err := Decode(file[:len(file)/2]); err == nil {
		t.Error("half a file was read")
	}
}

func BenchmarkUnpackingTheWeights(b *testing.B) {
	for b.Loop() {
		model, _ := Decode(fitted)
		model.Evaluator()
	}
}
