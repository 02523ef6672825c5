package wire

// The codes of seeks and challenges.
const (
	NoSuchChallenge   Code = "no-such-challenge"
	TooManyChallenges Code = "too-many-challenges"
)

// ChallengeCommand holds the fields of take and seeks.
type ChallengeCommand struct {
	Code  string `json:"code,omitempty"`
	Quiet bool   `json:"quiet,omitempty"`
}

// Challenged answers challenge, take, and a seek by days.
type Challenged struct {
	Code string `json:"code"`
	// State is waiting after a live challenge was accepted, but its sender is not ready to play.
	State string `json:"state" ts:"'open' | 'waiting' | 'taken'"`
	Room  string `json:"room,omitempty"`  // the home of a game by days that has begun
	Table int    `json:"table,omitempty"` // of a live game that has begun
}

// SeekRow is a seek as the lobby lists it.
type SeekRow struct {
	Code string `json:"code"`
	Player
	Settings
}

// Seeks is the notice of the seeks that somebody may take.
type Seeks struct {
	Type string    `json:"type"`
	Rows []SeekRow `json:"rows,omitempty"`
	More bool      `json:"more,omitempty"` // there are more by days
	Bots []BotRow  `json:"bots,omitempty"`
}

// ChallengeRow is a challenge as one of its two people sees it.
type ChallengeRow struct {
	Code   string `json:"code"`
	Nick   string `json:"nick,omitempty"`   // the other's; absent from one's own seek
	Rating int    `json:"rating,omitempty"` // of a received one's sender
	Settings
	Room     string `json:"room"`
	Accepted bool   `json:"accepted,omitempty"` // the sender has accepted the receiver's live challenge, and waits
	State    string `json:"state" ts:"'open' | 'taken' | 'declined'"`
	Reason   string `json:"reason,omitempty"` // why a bot has declined
	Expires  int64  `json:"expires"`
}

// Challenges answers GET /api/v1/challenges.
type Challenges struct {
	Received []ChallengeRow `json:"received"`
	Sent     []ChallengeRow `json:"sent"`
	Answered []ChallengeRow `json:"answered"` // sent ones, in the last ten minutes
}
