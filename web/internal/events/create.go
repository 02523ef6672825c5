package events

import (
	"cmp"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

func newForm(r *kit.Request) formView {
	if aboutLeagues(r) {
		return formView{Title: r.T("league.new"), League: true}
	}
	return formView{Title: r.T("tournament.new")}
}

func (f *feature) showNew(r *kit.Request) error {
	v := newForm(r)
	v.Values, v.Fresh = valuesOf(usualPlan(v.League)), true
	v.Values.Set("starts", time.Now().Add(30*time.Minute).Truncate(15*time.Minute).In(f.Zone).Format(localTime))
	v.Values.Set("zone", f.Zone.String())
	prefill(r, v.Values)
	return f.showForm(r, v, nil)
}

func (f *feature) create(r *kit.Request) error {
	e, invited, err := f.readEvent(r, aboutLeagues(r), r.Account.ID)
	if err == nil {
		e.ID, err = f.add(r, e, invited...)
	}
	if err != nil {
		return f.showForm(r, newForm(r), err)
	}
	return r.Redirect(eventURL(e))
}

func (f *feature) add(r *kit.Request, e contests.Event, invited ...int64) (int64, error) {
	if r.Account.Muted(time.Now()) {
		return 0, wire.Muted // a name in the list is speech too
	}
	if !f.Hall().Offers(e.Game) {
		return 0, errGameWithheld
	}
	if err := f.checkQualifier(r, e); err != nil {
		return 0, err
	}
	if err := f.creations.Take(r.AccountKey()); err != nil {
		return 0, err
	}
	e.Organiser = r.Account.ID
	return contests.Create(r.Context(), f.Store, e, invited...)
}

// readEvent reads what the form says of an event.
func (f *feature) readEvent(r *kit.Request, league bool, organiser int64) (e contests.Event, invited []int64, err error) {
	if e.Plan, err = readPlan(r, league); err != nil {
		return e, nil, err
	}
	if readTerms(r, &e.Plan); e.Endorsed && !r.Has(kit.Admin) {
		return e, nil, kit.ErrForbidden
	}
	if e.Plan, err = f.complete(e.Plan); err != nil {
		return e, nil, err
	}
	if e.Starts, err = readTime(r, "starts"); err != nil {
		return e, nil, err
	}
	e.Zone, e.Arbiter = r.Line("zone"), organiser
	if nick := r.Line("arbiter"); nick != "" {
		arbiter, err := f.member(r, nick)
		if err != nil {
			return e, nil, err
		}
		e.Arbiter = arbiter.ID
	}
	if err = checkStart(e.Starts); err == nil && !league {
		err = readTimes(r, &e)
	}
	if err == nil {
		invited, err = f.readInvited(r, organiser)
	}
	if err == nil {
		err = f.holdToSchool(r, &e, organiser, invited)
	}
	return e, invited, err
}

func checkStart(starts time.Time) error {
	if now := time.Now(); !starts.After(now) || starts.After(now.AddDate(1, 0, 0)) {
		return wire.BadRequest.Because("starts")
	}
	return nil
}

func (f *feature) member(r *kit.Request, nick string) (users.Account, error) {
	account, err := users.ByNick(r.Context(), f.Store, nick)
	if errors.Is(err, store.ErrNotFound) || err == nil && (account.Kind != users.Member || !account.Deleted.IsZero()) {
		err = wire.NoSuchPlayer
	}
	return account, err
}

// editable returns the event whose plan the sender may still change.
func (f *feature) editable(r *kit.Request) (contests.Event, formView, error) {
	e, err := f.event(r)
	if err == nil && !mayEdit(actorOf(r), e) {
		err = kit.ErrForbidden
	}
	return e, formView{Title: e.Name, League: e.Format == contests.TeamLeague, Existing: true, Announced: e.Game}, err
}

// mayEdit leaves an official event to the weekly schedule, or to the admins.
func mayEdit(by tourney.Actor, e contests.Event) bool {
	return by.Organises(e) && e.Status == contests.Scheduled && e.Slot == 0 && (!e.Endorsed || by.Role == users.Admin)
}

func (f *feature) showEdit(r *kit.Request) error {
	e, v, err := f.editable(r)
	if err != nil {
		return err
	}
	invited, err := contests.InvitedNicks(r.Context(), f.Store, e.ID)
	if err != nil {
		return err
	}
	if e.Invitational && len(invited) == 0 {
		invited = []string{e.OrganiserNick} // the invited have all left the hall, which must not open the event
	}
	zone := e.Location()
	v.Values = valuesOf(e.Plan)
	writeTerms(v.Values, e, invited)
	v.Values.Set("starts", e.Starts.In(zone).Format(localTime))
	v.Values.Set("zone", zone.String())
	v.Values.Set("arbiter", e.ArbiterNick)
	return f.showForm(r, v, nil)
}

func (f *feature) edit(r *kit.Request) error {
	old, v, err := f.editable(r)
	if err != nil {
		return err
	}
	e, invited, err := f.readEvent(r, v.League, old.Organiser)
	if err == nil && e.Game != old.Game && !f.Hall().Offers(e.Game) {
		err = errGameWithheld
	}
	if err == nil && r.Account.Muted(time.Now()) && (e.Name != old.Name || e.Description != old.Description) {
		err = wire.Muted
	}
	if err == nil {
		err = f.checkQualifier(r, e)
	}
	if err != nil {
		return f.showForm(r, v, err)
	}
	replan := func(stored *contests.Event, journal *contests.Journal) error {
		if !mayEdit(actorOf(r), *stored) {
			return kit.ErrForbidden
		}
		stored.Plan, stored.Starts, stored.Zone, stored.Arbiter = e.Plan, e.Starts, e.Zone, e.Arbiter
		stored.Timetable, stored.Weekly = e.Timetable, e.Weekly
		journal.Acts = append(journal.Acts, actorOf(r).Act("edit"))
		return nil
	}
	if v.League {
		err = contests.ChangeLeague(r.Context(), f.Store, old.ID, func(l *contests.League) error {
			return cmp.Or(replan(&l.Event, &l.Journal), tourney.League{League: l}.Invite(invited))
		})
	} else {
		err = contests.ChangeTournament(r.Context(), f.Store, old.ID, func(t *contests.Tournament) error {
			if (tourney.Tournament{Tournament: t}).Entered() > e.Capacity && e.Qualifier == 0 {
				return wire.BadRequest.Because("entered")
			}
			return cmp.Or(replan(&t.Event, &t.Journal), tourney.Tournament{Tournament: t}.Invite(invited))
		})
	}
	if err != nil {
		return f.showForm(r, v, err)
	}
	return r.Redirect(eventURL(old))
}
