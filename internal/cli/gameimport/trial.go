package gameimport

import (
	"bytes"

	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
)

// trial counts how a sample's games fare under one game's rules.
type trial struct {
	games, illegal int
	won            int // on the board
	fouls, spared  int // games that end by a foul, and others in which Black had one to make
	recorded       int // games with a player or a result
}

// fits allows for the faults that any collection has.
func (t trial) fits() bool {
	return t.games > 0 && t.illegal <= max(t.games/10, min(2, (t.games-1)/2))
}

// unstatedIn tells of each game of a sample whether it names no rules. A last one that may be cut short is left out.
func unstatedIn(sample []byte, options record.Options) (unstated []bool) {
	source, err := record.Open(bytes.NewReader(sample), options)
	if err != nil {
		return nil
	}
	for g := range source.All() {
		unstated = append(unstated, g == nil || g.Start.Variant == "")
	}
	if len(sample) == sampleBytes && len(unstated) > 0 {
		return unstated[:len(unstated)-1]
	}
	return unstated
}

func tryRules(sample []byte, options record.Options, unstated []bool) (t trial) {
	source, err := record.Open(bytes.NewReader(sample), options)
	if err != nil {
		return t
	}
	number := 0
	for g, problem := range source.All() {
		if number++; number > len(unstated) || !unstated[number-1] {
			continue
		}
		if t.games++; problem != nil || !t.play(g) {
			t.illegal++
		}
	}
	return t
}

func (t *trial) play(g *record.Game) (legal bool) {
	play, err := rules.NewFrom(g.Start)
	if err != nil || play.Size() != g.Start.Variant.Size() {
		return false
	}
	offered := false
	for _, move := range g.Moves() {
		if play.Follow(move) != nil {
			return false
		}
		offered = offered || len(play.Forbidden()) > 0
	}
	if g.Black+g.White+g.Result != "" {
		t.recorded++
	}
	if outcome := play.Outcome(); outcome.Foul != nil {
		t.fouls++
		return true
	} else if outcome.Over {
		t.won++
	}
	if offered {
		t.spared++
	}
	return true
}
