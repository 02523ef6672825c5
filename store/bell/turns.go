package bell

import (
	"strconv"
	"time"
)

// The kinds that ask for a move.
const (
	KindTurn  = "turn"
	KindHurry = "hurry"
)

// GameKey is the key of the notices about a running game.
func GameKey(code string) string { return "game:" + code }

// Turn says that a member must decide in a game, at a step.
func Turn(account, opponent int64, code string, step int, link string) Notice {
	return Notice{
		Account: account, Kind: KindTurn, Key: GameKey(code), From: opponent, Link: link,
		Args: Args{"code": code, "step": strconv.Itoa(step)},
	}
}

// Hurry takes the place of a Turn when little time is left.
func Hurry(account, opponent int64, code string, step int, link string, deadline time.Time) Notice {
	n := Turn(account, opponent, code, step, link)
	n.Kind, n.Urgent, n.Args["deadline_at"] = KindHurry, true, Time(deadline)
	return n
}

// Game returns the game and the step that a Turn or a Hurry is about.
func (n Notice) Game() (code string, step int, ok bool) {
	step, err := strconv.Atoi(n.Args["step"])
	return n.Args["code"], step, err == nil && (n.Kind == KindTurn || n.Kind == KindHurry)
}
