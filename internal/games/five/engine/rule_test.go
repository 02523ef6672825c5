package engine

import (
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

func TestEachGameHasARuleOfItsOwn(t *testing.T) {
	games := map[board.Rule]rules.Variant{}
	for _, variant := range rules.Variants() {
		if other, taken := games[RuleOf(variant)]; taken {
			t.Errorf("%s is played as %s", variant, other)
		}
		games[RuleOf(variant)] = variant
	}
}

func TestAnUnknownGameIsNotPlayed(t *testing.T) {
	if _, err := parseBook("reversi h8 : h9 0\n"); err == nil {
		t.Error("the book takes it")
	}
	defer func() { _ = recover() }()
	t.Errorf("it has rule %d", RuleOf("reversi"))
}
