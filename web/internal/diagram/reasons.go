package diagram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/rules"
)

// Reason is one sentence of an explanation, with what to draw for it.
type Reason struct {
	Text     string   `json:"text"`
	Imagined []string `json:"imagined"` // black stones to suppose on the board, the latest last
	Line     []string `json:"line,omitempty"`
	False    bool     `json:"false,omitempty"` // the line is a three that does not count
	Because  []Reason `json:"because,omitempty"`
}

// Why puts into words why a point is or is not forbidden.
func Why(l *locale.Locale, e rules.Explanation) Reason {
	verdict := cmp.Or(e.Foul, "allowed")
	if e.Five != nil {
		verdict = "wins"
	}
	return Reason{Text: l.T("why."+verdict, "point", e.At), Imagined: []string{e.At.String()}, Because: shapes(l, e, nil)}
}

// shapes lists what the stone makes, given the stones imagined before it.
func shapes(l *locale.Locale, e rules.Explanation, before []string) []Reason {
	imagined := append(slices.Clip(before), e.At.String())
	shape := func(key string, line []rules.Point) Reason {
		names := Names(line)
		return Reason{Text: l.T(key, "stones", strings.Join(names, " ")), Imagined: imagined, Line: names}
	}
	if e.Five != nil {
		return []Reason{shape("why.shape.five", e.Five)}
	}
	var reasons []Reason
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

func obstacle(l *locale.Locale, x rules.Extension, imagined []string) Reason {
	reason := Reason{Text: l.T("why.obstacle."+x.Obstacle, "point", x.At), Imagined: append(slices.Clip(imagined), x.At.String())}
	if x.Because != nil {
		reason.Because = shapes(l, *x.Because, imagined)
	}
	return reason
}
