package five

import (
	"cmp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
)

// Why puts into words why a point is or is not forbidden.
func Why(l game.Words, e rules.Explanation) game.Reason {
	verdict := cmp.Or(e.Foul, "allowed")
	if e.Five != nil {
		verdict = "wins"
	}
	return game.Reason{Text: l.T("why."+verdict, "point", e.At), Imagined: []string{e.At.String()}, Because: shapes(l, e, nil)}
}

// shapes lists what the stone makes, given the stones imagined before it.
func shapes(l game.Words, e rules.Explanation, before []string) []game.Reason {
	imagined := append(slices.Clip(before), e.At.String())
	shape := func(key string, line []rules.Point) game.Reason {
		names := Names(line)
		return game.Reason{Text: l.T(key, "stones", strings.Join(names, " ")), Imagined: imagined, Line: names}
	}
	if e.Five != nil {
		return []game.Reason{shape("why.shape.five", e.Five)}
	}
	var reasons []game.Reason
	for _, line := range e.Overlines {
		reasons = append(reasons, shape("why.shape.overline", line))
	}
	for _, line := range e.Fours {
		reasons = append(reasons, shape("why.shape.four", line))
	}
	for _, three := range e.Threes {
		if three.Real {
			reasons = append(reasons, shape("why.shape.three", three.Stones))
			continue
		}
		reason := shape("why.shape.false-three", three.Stones)
		reason.False = true
		for _, x := range three.Extensions {
			reason.Because = append(reason.Because, obstacle(l, x, imagined))
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

func obstacle(l game.Words, x rules.Extension, imagined []string) game.Reason {
	reason := game.Reason{Text: l.T("why.obstacle."+x.Obstacle, "point", x.At), Imagined: append(slices.Clip(imagined), x.At.String())}
	if x.Because != nil {
		reason.Because = shapes(l, *x.Because, imagined)
	}
	return reason
}

// illustrate adds the stone that an explanation is about, with the lines it would make.
func illustrate(d *game.Diagram, e rules.Explanation) {
	d.Stones = append(d.Stones, game.Stone{At: e.At.String(), Colour: "black", Faint: true})
	if e.Foul == "" {
		d.Mark(game.Allowed, e.At.String())
	} else {
		d.Mark(game.Last, e.At.String())
	}
	for _, line := range slices.Concat([][]rules.Point{e.Five}, e.Overlines, e.Fours) {
		if line != nil {
			d.Strokes = append(d.Strokes, game.Stroke{Points: Names(line)})
		}
	}
	for _, three := range e.Threes {
		d.Strokes = append(d.Strokes, game.Stroke{Points: Names(three.Stones), Dashed: !three.Real})
		for _, x := range three.Extensions {
			if !three.Real {
				d.Mark(game.Noted, x.At.String())
			}
		}
	}
}
