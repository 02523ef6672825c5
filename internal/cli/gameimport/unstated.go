package gameimport

import (
	"fmt"
	"slices"

	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
)

const (
	sampleBytes = 128 << 10
	// In gomoku, Black makes a foul of renju in some four of ten games that offer one, so to spare this many is no chance.
	tellingSpared = 10
	tellingGames  = 3 // that begin as pente must, or that an overline ends
)

// verdict is what the moves tell of a file that states no rules. It is zero if they leave a doubt.
type verdict struct {
	variant   rules.Variant
	alsoRenju bool
	because   string
}

func (v verdict) String() string {
	name := string(v.variant)
	if v.alsoRenju {
		name += " and as renju"
	}
	return fmt.Sprintf("it states no rules, and is taken as %s, since %s; if that is wrong, remove the collection and give --game", name, v.because)
}

// apply gives a game under its own rules, or else under those told.
func (v verdict) apply(g *record.Game, problem *record.Problem) []found {
	if g == nil || g.Start.Variant != "" {
		return []found{foundOf(g, problem)}
	}
	g.Start.Variant = v.variant
	first := foundOf(g, problem)
	if v.alsoRenju && first.fault == nil {
		g.Start.Variant = rules.Renju
		if second := foundOf(g, nil); second.fault == nil {
			second.again = true
			return []found{first, second}
		}
	}
	return []found{first}
}

// tellRules plays a file's first games under the rules of each game.
func tellRules(sample []byte, options record.Options) verdict {
	unstated := unstatedIn(sample, options)
	if !slices.Contains(unstated, true) {
		return verdict{}
	}
	try := func(variant rules.Variant, skipI bool) trial {
		options := options
		options.Variant, options.SkipI = variant, options.SkipI || skipI
		return tryRules(sample, options, unstated)
	}
	gomoku, pente := try(rules.Gomoku, false), try(rules.Pente, false)
	switch {
	case pente.fits() && (pente.games >= tellingGames || !gomoku.fits()):
		return verdict{variant: rules.Pente, because: "its games keep to the rules of that"}
	case pente.fits() || try(rules.Pente, true).fits():
		return verdict{}
	}
	return amongFive(gomoku, try(rules.Freestyle, false), try(rules.Renju, false))
}

func amongFive(gomoku, freestyle, renju trial) verdict {
	ignored := renju.illegal - gomoku.illegal // play went on after a foul
	overlines, playedOn := freestyle.won-gomoku.won, freestyle.illegal-gomoku.illegal
	avoids := renju.spared >= renju.games/10 && renju.spared > 4*(max(ignored, 0)+renju.fouls)
	switch {
	case renju.fits() && avoids && renju.spared >= tellingSpared:
		return verdict{variant: rules.Renju, because: "Black keeps off the forbidden points"}
	case !gomoku.fits():
	case ignored > 0 && !avoids && overlines <= playedOn:
		return verdict{variant: rules.Gomoku, because: "play goes on after moves that renju forbids"}
	case ignored > 0 && !avoids && overlines >= tellingGames && playedOn == 0:
		return verdict{variant: rules.Freestyle, because: "overlines win, and Black has no forbidden points"}
	case ignored == 0 && renju.fouls+overlines+gomoku.recorded == 0:
		return verdict{variant: rules.Gomoku, alsoRenju: true, because: "it has only moves, which are as legal and end alike in both"}
	}
	return verdict{}
}
