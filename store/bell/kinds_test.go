package bell_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

// wantTold checks what Jana is sent now: each notice's text and link.
func (h *hall) wantTold(want ...string) {
	h.Helper()
	parcels, err := bell.Claim(h.Context(), h.s, bell.Jabber, 1)
	h.check(err)
	var got []string
	for _, p := range parcels {
		for _, n := range p.Notices {
			got = append(got, n.Text(locale.For("en"), time.UTC)+" "+n.Link)
		}
		h.check(bell.Finish(h.Context(), h.s, p))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		h.Fatalf("told %q, want %q", got, want)
	}
}

func TestLettersResultsAndSanctionsRing(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx := h.Context()
		for range 3 {
			h.check(social.SendLetter(ctx, h.s, h.karel.ID, []users.Account{h.jana}, "subject", "body"))
		}
		letters, err := social.Inbox(ctx, h.s, h.jana.ID, store.Span{Limit: 3})
		h.check(err)
		_, err = social.OpenLetter(ctx, h.s, h.jana.ID, letters[0].ID)
		h.check(errors.Join(err, social.DiscardLetter(ctx, h.s, h.jana.ID, letters[1].ID)))
		h.wantTold(fmt.Sprint("Karel has sent you a message. /mail/", letters[2].ID))

		game := halltest.WonGame(h.jana, h.karel, h.now)
		halltest.Commit(h.T, halltest.TakeRoom(h.T, h.s, "hall"), leases.Batch{Finished: []played.Game{game}})
		h.check(played.SetAnnulled(ctx, h.s, 0, game.Code, true, ""))
		h.wantTold("Your game with Karel has been annulled. /games/" + game.Code)
		h.check(played.SetAnnulled(ctx, h.s, 0, game.Code, false, ""))
		h.wantTold("Your game with Karel counts again. /games/" + game.Code)
		ruling := (&contests.Journal{Verdicts: []contests.Verdict{{Game: game.Code, Points: [2]float64{0, 1}}}}).Write(1)
		h.write(func(tx *store.Tx) error { return ruling(ctx, tx) })
		h.wantTold("The result of your game with Karel has been corrected. /games/" + game.Code)
		h.wantUnread(h.karel, 1)

		lift := moderation.Sanction{Account: h.jana.ID}
		h.check(errors.Join(moderation.Mute(ctx, h.s, lift), moderation.Ban(ctx, h.s, lift)))
		h.wantTold()
		h.check(moderation.Mute(ctx, h.s, moderation.Sanction{Account: h.jana.ID, Until: h.now.Add(time.Hour), Reason: "Spam."}))
		h.check(moderation.Ban(ctx, h.s, moderation.Sanction{Account: h.jana.ID, Until: users.Forever}))
		h.post(h.turn("unplayable", 1))
		h.wantTold("You may not write to others until 17 Nov 2026, 12:00 UTC. Spam. /", "You are barred from the hall. /")
		h.check(errors.Join(moderation.Mute(ctx, h.s, lift), moderation.Ban(ctx, h.s, lift)))
		h.wantTold("You may write to others again. /", "You may enter the hall again. /")
	})
}

func TestEventsRing(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx := h.Context()
		create := func(format contests.Format) int64 {
			id, err := contests.Create(ctx, h.s, contests.Event{Plan: contests.Plan{Name: "Cup", Format: format}, Organiser: h.karel.ID, Starts: h.now.Add(time.Hour)})
			h.check(err)
			return id
		}
		remind := func(after time.Duration) {
			h.wait(after)
			h.check(contests.Remind(ctx, h.s))
		}
		cup := create(contests.Swiss)
		change := func(do func(*contests.Tournament)) {
			h.check(contests.ChangeTournament(ctx, h.s, cup, func(t *contests.Tournament) error { do(t); return nil }))
		}
		change(func(t *contests.Tournament) {
			t.Entries, t.Arbiter = []contests.Entry{{Account: h.jana.ID, State: contests.EntryEntered}}, h.karel.ID
		})
		remind(0)
		h.wantTold()
		remind(30 * time.Minute)
		h.wantTold(fmt.Sprint("“Cup” starts soon: 17 Nov 2026, 12:00 UTC. /events/", cup))
		remind(time.Minute)
		h.wantTold()
		change(func(t *contests.Tournament) { t.Starts = t.Starts.Add(24 * time.Hour) })
		h.wantTold(fmt.Sprint("The plan of “Cup” has changed. It starts on 18 Nov 2026, 12:00 UTC. /events/", cup))
		h.wantUnread(h.jana, 1)
		h.check(bell.Purge(ctx, h.s, h.now.Add(24*time.Hour)))
		remind(24 * time.Hour)
		h.wantUnread(h.jana, 2)
		change(func(t *contests.Tournament) { t.Status, t.Ended = contests.Cancelled, h.now })
		h.check(contests.TellCalledOff(ctx, h.s, func(contests.Event, string) (string, string) { return "", "" }))
		h.wantTold(fmt.Sprint("“Cup” has been called off. /events/", cup))

		league := create(contests.TeamLeague)
		h.check(contests.ChangeLeague(ctx, h.s, league, func(l *contests.League) error {
			l.Status, l.Teams, l.Players = contests.Running, []contests.Team{{Number: 1}, {Number: 2}}, []contests.TeamPlayer{{Account: h.jana.ID, Team: 2}}
			l.Matches = []contests.Match{{Number: 1, Teams: [2]int{1, 2}, Due: h.now.Add(time.Hour)}}
			l.Fixtures = []contests.Fixture{{FixtureKey: contests.FixtureKey{Match: 1, Board: 1, Game: 1}, Players: [2]int64{0, h.jana.ID}}}
			return nil
		}))
		h.check(contests.ChangeLeague(ctx, h.s, league, func(l *contests.League) error { l.Matches[0].Due = h.now.Add(48 * time.Hour); return nil }))
		remind(0)
		h.wantTold(fmt.Sprint("Your match in “Cup” has a new deadline: 20 Nov 2026, 11:31 UTC. /leagues/", league, "/matches/1"))
		remind(24 * time.Hour)
		h.wantTold(fmt.Sprint("You have a game to play in “Cup” by 20 Nov 2026, 11:31 UTC. /leagues/", league, "/matches/1"))
	})
}
