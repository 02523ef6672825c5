package wire

import (
	"errors"

	"github.com/herna-hall/herna/internal/game"
)

// Code names why a command was refused.
type Code string

func (c Code) Error() string { return string(c) }

// The core protocol's codes.
const (
	BadToken         Code = "bad-token"
	NotAuthenticated Code = "not-authenticated"
	BadRequest       Code = "bad-request"
	NoSuchTable      Code = "no-such-table"
	TooManyTables    Code = "too-many-tables"
	SeatTaken        Code = "seat-taken"
	NotYourTurn      Code = "not-your-turn"
	IllegalMove      Code = "illegal-move"
	StaleStep        Code = "stale-step"
	AccountRequired  Code = "account-required"
	Paused           Code = "paused"
	HallFull         Code = "hall-full"
	RateLimited      Code = "rate-limited"
)

// Further codes.
const (
	NotAllowed         Code = "not-allowed"
	NotAtTable         Code = "not-at-table"
	NotSeated          Code = "not-seated"
	NotOwner           Code = "not-owner"
	NoGame             Code = "no-game"
	GameRunning        Code = "game-running"
	OutOfTime          Code = "out-of-time"
	InvitationRequired Code = "invitation-required"
	RatingTooLow       Code = "rating-too-low"
	Barred             Code = "barred"
	Blocked            Code = "blocked"
	Declined           Code = "declined"
	NoSuchPlayer       Code = "no-such-player"
	Muted              Code = "muted"
	TooLong            Code = "too-long"
	TooManyReports     Code = "too-many-reports"
	TooManyGames       Code = "too-many-games"
	OtherRoom          Code = "other-room"
)

// Refusal is the payload of an IQ error. Reason refines the code.
type Refusal struct {
	Code   Code   `json:"error"`
	Reason string `json:"reason,omitempty"`
	Room   string `json:"room,omitempty"` // the right one, with OtherRoom
	Sanction
}

// Sanction is the end of a ban or a mute, if it has one, and the moderator's reason.
type Sanction struct {
	Until int64  `json:"until,omitempty"`
	Text  string `json:"text,omitempty"`
}

func (r Refusal) Error() string {
	if r.Reason == "" {
		return string(r.Code)
	}
	return string(r.Code) + ": " + r.Reason
}

// Unwrap lets errors.Is match a refusal by its code.
func (r Refusal) Unwrap() error { return r.Code }

// Because adds a reason to a code.
func (c Code) Because(reason string) Refusal { return Refusal{Code: c, Reason: reason} }

// Condition is the standard stanza error that goes with the code.
func (c Code) Condition() string {
	switch c {
	case BadRequest, IllegalMove, TooLong:
		return "bad-request"
	case BadToken, NotAuthenticated:
		return "not-authorized"
	case NoSuchTable, NoSuchPlayer:
		return "item-not-found"
	case SeatTaken, StaleStep:
		return "conflict"
	case Paused, HallFull, RateLimited, TooManyTables, TooManyReports, TooManyGames:
		return "resource-constraint"
	default:
		return "not-allowed"
	}
}

// RefuseSetting turns a game.BadSetting into the refusal that names its field. Any other error stays as it is.
func RefuseSetting(err error) error {
	if field, ok := errors.AsType[game.BadSetting](err); ok {
		return BadRequest.Because(string(field))
	}
	return err
}
