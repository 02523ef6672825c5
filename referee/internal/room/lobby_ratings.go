package room

import (
	"cmp"
	"slices"
	"sync"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
)

var ownLadders = sync.OnceValue(func() []string { return games.OwnLadders(games.Any) })

// ownRatings is nil for somebody who has none.
func (p *Person) ownRatings() (ratings map[string]int) {
	for _, ladder := range ownLadders() {
		if earned := p.Account.Ratings[ladder]; earned != 0 {
			if ratings == nil {
				ratings = map[string]int{}
			}
			ratings[ladder] = earned
		}
	}
	return ratings
}

// playerOrder is nil for a name that is none.
func playerOrder(name string) func(a, b *Person) int {
	switch {
	case name == "name":
		return byName
	case name == "rating":
		return func(a, b *Person) int { return cmp.Or(b.Rating-a.Rating, byName(a, b)) }
	case name == rating.Monthly || slices.Contains(ownLadders(), name):
		return func(a, b *Person) int { return cmp.Or(b.Account.Ratings[name]-a.Account.Ratings[name], byName(a, b)) }
	}
	return nil
}
