package weiqi

import (
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/weiqi"
)

func (p *position) View() game.View {
	s := p.game.Settings()
	v := game.View{
		Size: s.Size, Layout: game.Goban, Start: owned(s.Black, s.White), AllAlive: p.returns == mostReturns && !p.over(),
		Prisoners: []int{p.game.Prisoners(weiqi.Black), p.game.Prisoners(weiqi.White)},
	}
	v.Resumed = p.returns > 0 && p.resumedAt == p.moves
	if s.Handicap > 0 {
		v.Setup = weiqi.Names(s.Black)
	}
	m := p.marking
	if m == nil {
		return v
	}
	v.Dead, v.Territory = listed(m.count.Dead), owned(m.count.Black.Territory, m.count.White.Territory)
	score := []float64{m.count.Black.Score, m.count.White.Score}
	if p.counted {
		v.Score = score
		return v
	}
	v.Marking = &game.Marking{Count: score, Amended: m.amended()}
	for player, accepted := range m.accepted {
		if accepted {
			v.Marking.Accepted = append(v.Marking.Accepted, colours[player].String())
		}
	}
	return v
}

// listed is never nil, so that "no stone is dead" is said too.
func listed(points []weiqi.Point) []string { return append([]string{}, weiqi.Names(points)...) }

func owned(black, white []weiqi.Point) game.Stones {
	return game.Stones("").With("black", weiqi.Names(black)...).With("white", weiqi.Names(white)...)
}

func (p *position) Outcome() game.Outcome {
	switch {
	case p.game.Void():
		return game.Outcome{End: game.Cycle}
	case !p.counted:
		return game.Outcome{}
	case p.marking.count.Winner() == weiqi.None:
		return game.Outcome{End: game.Count, Result: "draw"}
	}
	return game.Outcome{End: game.Count, Result: p.marking.count.Winner().String()}
}

func (p *position) Key() uint64 {
	return game.KeyOf(p.game.Size(), func(column, row int) game.Holder {
		return game.HolderOf(p.game.At(weiqi.Point{X: column, Y: row}), p.game.Turn())
	})
}
