// Package wire holds the JSON that the referee and its clients exchange, as
// docs/protocol.md describes it. After a change, run `make wire` for the browser client's types.
package wire

import (
	"bytes"
	"encoding/json"
	"time"
	"unicode/utf8"
)

// Namespace is that of the <hall> element around every payload.
const Namespace = "urn:herna:1"

// Limits on what a client may send.
const (
	MaxCommandBytes = 4096
	MaxChatRunes    = 400
)

// AddedTime is what each player gains by an agreed proposal of more time.
const AddedTime = 2 * time.Minute

// Command is a request to the referee. Each operation reads its own fields.
type Command struct {
	Op    string `json:"op"`
	Token string `json:"token,omitempty"`
	Table int    `json:"table,omitempty"`
	Step  *int64 `json:"step,omitempty"`
	*Settings

	At     string `json:"at,omitempty"`
	Dead   *bool  `json:"dead,omitempty"`
	Choice string `json:"choice,omitempty"`
	Count  int    `json:"count,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Answer string `json:"answer,omitempty"`
	Reason string `json:"reason,omitempty"`

	Key    string `json:"key,omitempty"`
	Nick   string `json:"nick,omitempty"`
	Text   string `json:"text,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
	Prefs  *Prefs `json:"prefs,omitempty"`

	Sort   string `json:"sort,omitempty"`
	Search string `json:"search,omitempty"`
	Offset int    `json:"offset,omitempty"`
	Limit  int    `json:"limit,omitempty"`
}

// DecodeCommand reads a command, or refuses it with BadRequest.
func DecodeCommand(payload []byte) (Command, error) {
	var c Command
	if len(payload) > MaxCommandBytes || !utf8.Valid(payload) || json.Unmarshal(payload, &c) != nil || c.Op == "" {
		return Command{}, BadRequest
	}
	return c, nil
}

// Encode writes a payload. It panics on a value that JSON cannot hold, which
// only a programming error can produce.
func Encode(v any) []byte {
	var out bytes.Buffer
	encodeTo(&out, v)
	return out.Bytes()
}

func encodeTo(out *bytes.Buffer, v any) {
	if err := json.NewEncoder(out).Encode(v); err != nil {
		panic(err)
	}
	out.Truncate(out.Len() - 1) // the encoder's line end
}

// Prefs are the settings that follow an account. The first of a string's values is its default.
type Prefs struct {
	NoInvitations bool      `json:"noInvitations,omitempty"`
	Whispers      string    `json:"whispers,omitempty" ts:"'all' | 'contacts' | 'nobody'"`
	Silent        bool      `json:"silent,omitempty"`
	NoCountdown   bool      `json:"noCountdown,omitempty"` // in byo-yomi
	Look          string    `json:"look,omitempty" ts:"'wood' | 'paper'"`
	Confirm       string    `json:"confirm,omitempty" ts:"'touch' | 'always' | 'never'"`
	Last          *Settings `json:"last,omitempty"` // kept by the referee
}

// Self is what a person is told of their own account.
type Self struct {
	Nick       string         `json:"nick"`
	Kind       string         `json:"kind"`
	Role       string         `json:"role,omitempty"`
	Ratings    map[string]int `json:"ratings,omitempty"`
	Prefs      Prefs          `json:"prefs"`
	Blocked    []string       `json:"blocked,omitempty"`
	MutedUntil int64          `json:"mutedUntil,omitempty"`
	Seeking    *Settings      `json:"seeking,omitempty"`
	// Pupil says that the account is of a school group, and has no seat in the room.
	Pupil bool `json:"pupil,omitempty"`
}

// Welcome answers hello.
type Welcome struct {
	Self
	Tables []int `json:"tables" ts:"number[] | null"`
	Now    int64 `json:"now"`
	// Key is a guest's. A member who brings it to hello takes over the guest's places.
	Key string `json:"key,omitempty"`
}

// Pulse answers the ping operation, and rides in the referee's own pings.
type Pulse struct {
	Seqs   map[int]int64 `json:"seqs,omitempty"`
	Paused bool          `json:"paused,omitempty"`
}
