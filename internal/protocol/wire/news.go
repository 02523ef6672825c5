package wire

import "bytes"

// Line is one line of chat, or a whisper.
type Line struct {
	Nick     string `json:"nick"`
	Text     string `json:"text"`
	At       int64  `json:"at"`
	To       string `json:"to,omitempty"`
	Watching bool   `json:"watching,omitempty"`
}

// Notice is a direct message other than a change of a table's snapshot.
type Notice struct {
	Type   string    `json:"type"`
	Table  int       `json:"table,omitempty"`
	Seq    int64     `json:"seq,omitempty"`
	Lines  []Line    `json:"lines,omitempty"`
	Reason string    `json:"reason,omitempty"`
	From   string    `json:"from,omitempty"`
	Row    *TableRow `json:"row,omitempty"`
	Self   *Self     `json:"self,omitempty"`
	Sanction
}

// TableRow is a table as the lobby lists it.
type TableRow struct {
	Table  int    `json:"table"`
	Status string `json:"status" ts:"'waiting' | 'playing' | 'over'"`
	Settings
	Players []Player `json:"players,omitempty"`
	Present int      `json:"present"`
	Event   int64    `json:"event,omitempty"`
}

// PlayerRow is a person as the lobby lists them.
type PlayerRow struct {
	Player
	Monthly int `json:"monthly,omitempty"`
	// Ladders has the ratings earned in games that share no ladder.
	Ladders map[string]int `json:"ladders,omitempty"`
	Table   int            `json:"table,omitempty"`
	Seated  bool           `json:"seated,omitempty"`
}

// Lobby is what the referee says in the room; with nothing new it is the heartbeat.
type Lobby struct {
	Lobby   int64       `json:"lobby"`
	Now     int64       `json:"now"`
	Online  int         `json:"online"`
	Open    int         `json:"open"`
	Games   int         `json:"games"`
	Paused  bool        `json:"paused,omitempty"`
	Partial bool        `json:"partial,omitempty"`
	Tables  []TableRow  `json:"tables,omitempty"`
	Closed  []int       `json:"closed,omitempty"`
	Players []PlayerRow `json:"players,omitempty"`
	Left    []string    `json:"left,omitempty"`
	Chat    []Line      `json:"chat,omitempty"`
}

// Page answers the tables and players operations.
type Page[Row any] struct {
	Lobby int64 `json:"lobby"`
	Total int   `json:"total"`
	Limit int   `json:"limit"`
	// Refresh is the least time, in milliseconds, between fetches that nobody asked for.
	Refresh int64 `json:"refresh"`
	Rows    []Row `json:"rows" ts:"Row[] | null"`
}

// IsLobby tells an encoded Lobby from the referee's other messages.
func IsLobby(payload []byte) bool { return bytes.HasPrefix(payload, []byte(`{"lobby":`)) }
