package analyses

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/herna-hall/herna/store/internal/col"
)

// MostStamps is how many writers an analysis remembers.
const MostStamps = 200

// Stamps has the last revision that each writer saved. One whose answer was lost learns
// from it whether the save arrived, however often others have saved since.
type Stamps map[string]int64

func intoStamps(s *Stamps) col.Text {
	return func(text string) error { return json.Unmarshal([]byte(text), s) }
}

// with adds a save, forgets the writer who has been away longest if there are too many, and gives the column.
func (s Stamps) with(stamp string, revision int64) string {
	if s[stamp] = revision; len(s) > MostStamps {
		delete(s, slices.MinFunc(slices.Collect(maps.Keys(s)), func(a, b string) int { return cmp.Compare(s[a], s[b]) }))
	}
	text, _ := json.Marshal(s) // a map of numbers cannot fail
	return string(text)
}
