package wire

// CupView is what a knockout or an arena adds to its room's view.
type CupView struct {
	Closes    int64 `json:"closes,omitempty"`    // when an arena pairs no more
	Qualifier int64 `json:"qualifier,omitempty"` // the event whose end a knockout is waiting for
	Deadlines bool  `json:"deadlines,omitempty"`
}

// MatchGame places a game in a knockout.
type MatchGame struct {
	Stage    string `json:"stage,omitempty"` // final, third-place, semi-final or quarter-final
	Game     int    `json:"game,omitempty"`  // of the match
	Phase    string `json:"phase,omitempty"` // playoff or sudden-death
	Deadline int64  `json:"deadline,omitempty"`
}

// CupSelf is what a knockout or an arena adds to a person's own state.
type CupSelf struct {
	Format string `json:"format,omitempty"`
	MatchGame
	Score   float64 `json:"score,omitempty"` // in the match so far
	Against float64 `json:"against,omitempty"`
	Awaited bool    `json:"awaited,omitempty"` // the opponent has sat down
	Fate    string  `json:"fate,omitempty" ts:"'through' | 'out' | 'cut'"`
}

// BracketMatch is a match of a knockout's bracket, the upper line first.
type BracketMatch struct {
	Match   int        `json:"match"`
	Stage   string     `json:"stage,omitempty"`
	Players [2]string  `json:"players"`
	Score   [2]float64 `json:"score"`
	Winner  string     `json:"winner,omitempty"`
	Boards  []int      `json:"boards,omitempty"` // its games among the round's pairings
}
