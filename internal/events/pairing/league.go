package pairing

// What a match is worth.
const (
	matchWin  = 2
	matchDraw = 1
)

// Match is two teams, the home team first, and the outcomes of all their games
// from the home team's side.
type Match struct {
	Teams Pair
	Games []Outcome
}

// Score sums the game points so far, and reports whether every game is decided.
func (m Match) Score() (points [2]float64, complete bool) {
	complete = len(m.Games) > 0
	for _, outcome := range m.Games {
		points[0] += outcome.Points()[0]
		points[1] += outcome.Points()[1]
		complete = complete && outcome != Pending
	}
	return points, complete
}

// TeamStanding is one line of a league's table.
type TeamStanding struct {
	Team             int64
	Place            int
	Won, Drawn, Lost int
	MatchPoints      int
	For, Against     float64 // game points
}

// Played counts the team's complete matches.
func (s TeamStanding) Played() int { return s.Won + s.Drawn + s.Lost }

// LeagueTable ranks teams by match points and then game points; teams level on
// both share a place. A match counts once all its games are decided, and one in
// which neither team scored is lost by both.
func LeagueTable(teams []int64, matches []Match) []TeamStanding {
	table := make([]TeamStanding, len(teams))
	rows := make(map[int64]*TeamStanding, len(teams))
	for i, id := range teams {
		table[i].Team = id
		rows[id] = &table[i]
	}
	for _, match := range matches {
		points, complete := match.Score()
		for side, id := range match.Teams {
			if row := rows[id]; row != nil && complete {
				row.add(points[side], points[1-side])
			}
		}
	}
	place := 1
	for _, level := range splitBy(table, func(s TeamStanding) float64 { return float64(s.MatchPoints) }) {
		for _, tied := range splitBy(level, func(s TeamStanding) float64 { return s.For }) {
			for i := range tied {
				tied[i].Place = place
			}
			place += len(tied)
		}
	}
	return table
}

func (s *TeamStanding) add(scored, conceded float64) {
	s.For += scored
	s.Against += conceded
	switch {
	case scored > conceded:
		s.Won++
		s.MatchPoints += matchWin
	case scored == conceded && scored > 0:
		s.Drawn++
		s.MatchPoints += matchDraw
	default:
		s.Lost++
	}
}
