package kit

import (
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// DescribeFault names the game, the line, the move and the cause of a file's fault in the reader's language.
func (r *Request) DescribeFault(f *game.Fault) string {
	var place []string
	for i, n := range []int{f.Game, f.Line, f.Move} {
		if n > 0 {
			place = append(place, r.T("analysis.place."+[]string{"game", "line", "move"}[i], "number", n))
		}
	}
	key := "analysis.problem." + f.Code
	if !r.Locale.Has(key) {
		key = "analysis.problem.illegal"
	}
	cause := r.T(key, "value", f.Value)
	if place == nil {
		return cause
	}
	return strings.Join(place, ", ") + ": " + cause
}
