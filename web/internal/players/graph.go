package players

import (
	"fmt"
	"strings"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/ranking"
)

// graph is a rating's course in a square of 100 by 100, which the page stretches.
// Changes are spaced evenly, since an evening's games would share one point in time.
type graph struct {
	Line      string // the points of a polyline
	Rules     []rule
	From, To  time.Time
	Low, Peak int
}

// rule is a horizontal line at a round rating.
type rule struct {
	Rating int
	Y      string
}

func plot(points []ranking.Point) *graph {
	if len(points) == 0 {
		return nil
	}
	g := &graph{From: points[0].At, To: points[len(points)-1].At, Low: points[0].Rating, Peak: points[0].Rating}
	start := rating.Start
	if first := points[0].Rating; max(first-start, start-first) > rating.MostPerGame { // no game moves it so far: it was imported
		start = first
	}
	ratings := []int{start}
	for _, point := range points {
		ratings = append(ratings, point.Rating)
		g.Low, g.Peak = min(g.Low, point.Rating), max(g.Peak, point.Rating)
	}
	lowest, highest := min(g.Low, start), max(g.Peak, start)
	step := roundStep(highest - lowest)
	bottom, top := lowest/step*step, (highest/step+1)*step
	y := func(value int) string { return fmt.Sprintf("%.1f", 100*float64(top-value)/float64(top-bottom)) }
	for value := bottom; value <= top; value += step {
		g.Rules = append(g.Rules, rule{value, y(value)})
	}
	var line strings.Builder
	for i, value := range ratings {
		fmt.Fprintf(&line, "%.2f,%s ", 100*float64(i)/float64(len(points)), y(value))
	}
	g.Line = strings.TrimSpace(line.String())
	return g
}

// roundStep divides a range into at most five parts or so.
func roundStep(span int) int {
	for _, step := range []int{10, 20, 50, 100, 200} {
		if span <= 4*step {
			return step
		}
	}
	return 500
}
