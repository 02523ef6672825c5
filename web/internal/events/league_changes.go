package events

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// changeLeague handles the forms of a league's page, its teams' and its matches'.
func (f *feature) changeLeague(r *kit.Request) (next string, err error) {
	id, err := r.PathID("id")
	if err != nil {
		return "", err
	}
	action, named := r.Line("do"), *r.Account
	if action == "say" {
		return "", f.sayToTeam(r)
	}
	if nick := r.Line("nick"); nick != "" {
		if named, err = f.member(r, nick); err != nil {
			return "", err
		}
	}
	if action == "remove-team" {
		next = fmt.Sprint("/leagues/", id)
	}
	return next, contests.ChangeLeague(r.Context(), f.Store, id, func(l *contests.League) error {
		return applyToLeague(r, tourney.League{League: l}, action, named)
	})
}

// applyToLeague is given the account that the form names, or else the sender's.
func applyToLeague(r *kit.Request, l tourney.League, action string, named users.Account) error {
	by, team, match := actorOf(r), number(r.PathValue("team")), number(r.PathValue("match"))
	switch action {
	case "add-team":
		if r.Account.Muted(by.Now) {
			return wire.Muted
		}
		return l.AddTeam(by, r.Line("team"), named)
	case "remove-team":
		return l.RemoveTeam(by, team)
	case "add-player":
		return l.AddPlayer(by, team, named)
	case "remove-player":
		return l.RemovePlayer(by, int64(number(r.Line("player"))))
	case "captain":
		return l.MakeCaptain(by, int64(number(r.Line("player"))))
	case "appoint":
		return l.Appoint(by, named)
	case "start":
		return l.Start(by, l.Location())
	case "hurry":
		return l.Hurry(by)
	case "stop":
		return l.Cancel(by)
	case "line-up":
		var players []int64
		for _, value := range r.PostForm["player"] {
			players = append(players, int64(number(value)))
		}
		return l.LineUp(by, match, number(r.Line("team")), players)
	case "postpone":
		due, err := readTime(r, "due")
		if err != nil {
			return err
		}
		return l.Postpone(by, match, due)
	case "agree":
		// The time agreed to is the one that the captain saw.
		if m := l.Match(match); m != nil && strconv.FormatInt(m.Proposed.Unix(), 10) == r.Line("proposed") {
			return l.Postpone(by, match, m.Proposed)
		}
		return wire.NotAllowed
	case "propose-time", "agree-time", "decline-time":
		return changeBoardTime(r, l, action)
	case "keep":
		return l.KeepDeadline(by, match)
	case "rule":
		key := contests.FixtureKey{League: l.ID, Match: match, Board: number(r.Line("board")), Game: number(r.Line("number"))}
		return l.Rule(by, key, decisionOf(r))
	}
	return wire.BadRequest
}

func (f *feature) sayToTeam(r *kit.Request) error {
	l, err := f.league(r, -1)
	if err != nil {
		return err
	}
	by, text := actorOf(r), tourney.Tidy(r.Line("text"))
	listed := l.Player(by.ID)
	switch {
	case listed == nil:
		return kit.ErrForbidden
	case r.Account.Muted(by.Now):
		return wire.Muted
	case text == "" || utf8.RuneCountInString(text) > wire.MaxChatRunes:
		return wire.BadRequest.Because("text")
	}
	if err := f.lines.Take(r.AccountKey()); err != nil {
		return err
	}
	return contests.SayToTeam(r.Context(), f.Store, l.ID, listed.Team, by.ID, text)
}
