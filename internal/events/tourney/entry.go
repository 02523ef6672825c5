package tourney

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// maxEntries bounds the list with its applicants and leavers.
const maxEntries = 2 * pairing.MaxPlayers

// Tournament is any event but a league. A method that refuses changes nothing.
type Tournament struct{ *contests.Tournament }

// Entry returns a player's entry, or nil.
func (t Tournament) Entry(account int64) *contests.Entry {
	return find(t.Entries, func(e contests.Entry) bool { return e.Account == account })
}

// EntryOf returns the entry under a nickname, or nil.
func (t Tournament) EntryOf(nick string) *contests.Entry {
	return find(t.Entries, func(e contests.Entry) bool { return e.Nick == nick })
}

func find[T any](items []T, match func(T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return &items[i]
	}
	return nil
}

// Entered counts the players who will be paired.
func (t Tournament) Entered() (n int) {
	for _, e := range t.Entries {
		if e.State == contests.EntryEntered {
			n++
		}
	}
	return n
}

// RatingOf is the rating that seeds a person, or 0.
func (t Tournament) RatingOf(p users.Person) int {
	return games.Strength(p.Ratings, t.Spec, t.Official())
}

// MayEnter says why a person cannot enter, or is nil.
func (t Tournament) MayEnter(p users.Person) error {
	entry := t.Entry(p.ID)
	switch {
	case p.Kind != users.Member || p.Banned:
		return wire.AccountRequired
	case entry != nil && (entry.State == contests.EntryRefused || entry.State == contests.EntryDisqualified):
		return EntryRefused
	case !t.OpenTo(p.ID) || t.ShutsOut(p.School):
		return NotInvited
	case entry == nil && cmp.Or(games.Strength(p.Ratings, t.Spec, false), rating.Start) < t.MinRating:
		return wire.RatingTooLow
	}
	return t.roomFor(entry)
}

// roomFor takes nil for a newcomer.
func (t Tournament) roomFor(entry *contests.Entry) error {
	switch {
	case t.Status.Over():
		return EntryClosed
	case entry != nil && entry.State == contests.EntryEntered:
		return nil
	case !t.TakesEntries(entry):
		return EntryClosed
	case t.Entered() >= t.Capacity && t.Qualifier == 0, entry == nil && len(t.Entries) >= maxEntries:
		return EventFull
	}
	return nil
}

// Enter enters a person from the next round on, or puts them before the organiser.
func (t Tournament) Enter(p users.Person, now time.Time) error {
	if err := t.MayEnter(p); err != nil {
		return err
	}
	if t.Entry(p.ID) == nil {
		t.Entries = append(t.Entries, contests.Entry{Account: p.ID, Nick: p.Nick, Country: p.Country, Rating: t.RatingOf(p)})
	}
	entry := t.Entry(p.ID)
	if entry.State == contests.EntryWithdrawn || entry.State == contests.EntryAbsent {
		t.logAbout(Actor{ID: p.ID, Now: now}, "return", p.ID)
	}
	vetted := t.Vetted || entry.State == contests.EntryAbsent || entry.State == contests.EntryApplied
	free := t.Format == contests.Arena && (!t.Vetted || t.everPaired(p.ID)) // to come and go
	if vetted && !free && entry.State != contests.EntryEntered && t.Slot == 0 && p.ID != t.Organiser {
		entry.State = contests.EntryApplied
	} else {
		entry.State = contests.EntryEntered
	}
	return nil
}

// Withdraw takes a player out of the rounds to come. They forfeit a game that
// has not begun, and play out one that has.
func (t Tournament) Withdraw(account int64, now time.Time) error {
	entry := t.Entry(account)
	switch {
	case t.Status.Over():
		return EntryClosed
	case entry == nil:
	case entry.State == contests.EntryApplied && t.everPaired(account):
		// Or taking back the request would be a way round the organiser.
		entry.State = contests.EntryAbsent
	case entry.State == contests.EntryApplied, entry.State == contests.EntryEntered:
		t.logAbout(Actor{ID: account, Now: now}, "withdraw", account)
		t.remove(entry, contests.EntryWithdrawn, now)
	}
	return nil
}

func (t Tournament) everPaired(account int64) bool {
	return slices.ContainsFunc(t.Pairings, func(p contests.Pairing) bool { return slices.Contains(p.Players[:], account) })
}

func (t Tournament) remove(entry *contests.Entry, state contests.EntryState, now time.Time) {
	entry.State = state
	if t.ByDays() {
		t.giveUpGames(*entry)
	}
	if p := t.BoardOf(entry.Account); p != nil && p.Outcome == "" && p.Game == "" {
		t.Decide(p, forfeit([2]bool{p.Players[0] == entry.Account, p.Players[1] == entry.Account}), now)
	}
}

// Admit lets in a player who applied, was absent or was refused.
func (t Tournament) Admit(by Actor, nick string) error {
	entry, err := t.managed(by, nick)
	switch {
	case err != nil || entry.State == contests.EntryEntered:
		return err
	case entry.State == contests.EntryWithdrawn:
		return wire.NotAllowed
	}
	if err := t.roomFor(entry); err != nil {
		return err
	}
	entry.State = contests.EntryEntered
	t.logAbout(by, "admit", entry.Account)
	return nil
}

// AdmitAll lets in the applicants in order of arrival, while there is room.
func (t Tournament) AdmitAll(by Actor) error {
	if !by.Organises(t.Event) {
		return NotOrganiser
	}
	var refusal error
	admitted := false
	for _, entry := range t.Entries {
		if entry.State == contests.EntryApplied {
			refusal = t.Admit(by, entry.Nick)
			admitted = admitted || refusal == nil
		}
	}
	if admitted {
		return nil
	}
	return refusal
}

// Refuse takes a player out, and keeps them out until they are admitted.
func (t Tournament) Refuse(by Actor, nick string) error {
	entry, err := t.managed(by, nick)
	if err != nil || entry.State == contests.EntryRefused {
		return err
	}
	if p := t.BoardOf(entry.Account); p != nil && p.Outcome == "" && (p.Game == "" || t.Format == contests.Knockout) &&
		entry.Account != by.ID && slices.Contains(p.Players[:], by.ID) {
		return OwnGame
	}
	if t.ByDays() && entry.Account != by.ID && len(t.RunningOf(by.ID)) > 0 {
		return OwnGame
	}
	t.logAbout(by, "refuse", entry.Account)
	t.remove(entry, contests.EntryRefused, by.Now)
	return nil
}

func (t Tournament) managed(by Actor, nick string) (*contests.Entry, error) {
	entry := t.EntryOf(nick)
	switch {
	case !by.Organises(t.Event):
		return nil, NotOrganiser
	case t.Status.Over():
		return nil, EntryClosed
	case entry == nil:
		return nil, wire.NoSuchPlayer
	case entry.State == contests.EntryDisqualified:
		return nil, wire.NotAllowed
	}
	return entry, nil
}

func (t Tournament) logAbout(by Actor, action string, account int64) *contests.Act {
	act := by.Act(action)
	act.Account, act.Round = account, t.Round
	t.Acts = append(t.Acts, act)
	return &t.Acts[len(t.Acts)-1]
}
