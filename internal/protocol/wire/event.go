package wire

// EventCommand holds the fields of the tournament and league operations, as
// docs/tournaments-protocol.md describes them.
type EventCommand struct {
	Op    string `json:"op"`
	Event int64  `json:"event,omitempty"`
	Table int    `json:"table,omitempty"`
	Page  int    `json:"page,omitempty"`
	Quiet bool   `json:"quiet,omitempty"`
	Nick  string `json:"nick,omitempty"`
	Text  string `json:"text,omitempty"`

	Round   int    `json:"round,omitempty"`
	Match   int    `json:"match,omitempty"`
	Board   int    `json:"board,omitempty"`
	Number  int    `json:"number,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	Paused  bool   `json:"paused,omitempty"`
	Seconds int    `json:"seconds,omitempty"`
	Days    int    `json:"days,omitempty"`

	// Was is the outcome that a ruling's sender saw. It is a pointer because a pending game's is empty.
	Was *string `json:"was,omitempty"`
}

// EventView is one page of a tournament's room.
type EventView struct {
	Event     int64    `json:"event"`
	Name      string   `json:"name"`
	Format    string   `json:"format"`
	Settings  Settings `json:"settings"`
	Organiser string   `json:"organiser,omitempty"`
	Status    string   `json:"status" ts:"'open' | 'running' | 'finished' | 'cancelled'"`
	Ending    string   `json:"ending,omitempty"`
	Paused    bool     `json:"paused,omitempty"`
	Round     int      `json:"round"`
	Rounds    int      `json:"rounds"`
	Due       int64    `json:"due,omitempty"` // when the next round is paired
	Entered   int      `json:"entered"`
	Capacity  int      `json:"capacity"`
	TieBreaks []string `json:"tieBreaks,omitempty"`
	CupView

	Page      int            `json:"page"`
	Pages     int            `json:"pages"`
	Standings []EventEntrant `json:"standings,omitempty"`
	Boards    []EventBoard   `json:"boards,omitempty"`
	Waiting   []EventEntrant `json:"waiting,omitempty"` // for organisers: whom they may admit
}

// EventEntrant is a line of the standings.
type EventEntrant struct {
	Player
	State     string    `json:"state,omitempty"` // absent while entered
	Place     int       `json:"place,omitempty"`
	Points    float64   `json:"points,omitempty"`
	TieBreaks []float64 `json:"tieBreaks,omitempty"`
}

// EventBoard is a pairing of the current round.
type EventBoard struct {
	Board   int    `json:"board"`
	First   string `json:"first"`
	Second  string `json:"second,omitempty"`
	Table   int    `json:"table,omitempty"`
	Code    string `json:"code,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	MatchGame
}

// EventSelf is what a tournament holds for one person.
type EventSelf struct {
	Event  int64  `json:"event"`
	Name   string `json:"name"`
	Status string `json:"status" ts:"'open' | 'running' | 'finished' | 'cancelled'"`
	Round  int    `json:"round,omitempty"`
	State  string `json:"state,omitempty"`
	// Crowded says that no table is free for the event, so the player would miss the round.
	Crowded bool `json:"crowded,omitempty"`

	Bye      bool   `json:"bye,omitempty"`
	Table    int    `json:"table,omitempty"` // until the game is over
	Opponent string `json:"opponent,omitempty"`
	Starts   int64  `json:"starts,omitempty"` // when the game begins without both Starts
	CupSelf

	Place   int     `json:"place,omitempty"` // at the end
	Points  float64 `json:"points,omitempty"`
	Players int     `json:"players,omitempty"`
}

// EventNews is a notice of a tournament or league, and the answer to event.watch.
type EventNews struct {
	Type       string      `json:"type,omitempty"`
	Event      int64       `json:"event"`
	View       *EventView  `json:"view,omitempty"`
	You        *EventSelf  `json:"you,omitempty"`
	Lines      []Line      `json:"lines,omitempty"`
	Organises  bool        `json:"organises,omitempty"`
	Arbitrates bool        `json:"arbitrates,omitempty"`
	Game       *EventTable `json:"game,omitempty"`
	From       string      `json:"from,omitempty"`
}

// EventTable places a table in its event. A league's has Match and Number, a tournament's Round.
type EventTable struct {
	Name   string `json:"name,omitempty"`
	Round  int    `json:"round,omitempty"`
	Match  int    `json:"match,omitempty"`
	Board  int    `json:"board"`
	Number int    `json:"number,omitempty"`
	Games  int    `json:"games,omitempty"` // on each of a league's boards
	MatchGame
}
