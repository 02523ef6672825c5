package events

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

const maxSlots = 100

type scheduleView struct {
	Zone  string
	Slots []slotRow
}

type slotRow struct{ contests.Slot }

// Day is the weekday's number.
func (s slotRow) Day() string { return strconv.Itoa(int(s.Weekday)) }

// Time is the time of day.
func (s slotRow) Time() string { return fmt.Sprintf("%02d:%02d", s.Minute/60, s.Minute%60) }

func (f *feature) showSchedule(r *kit.Request) error {
	slots, err := contests.Slots(r.Context(), f.Store)
	if err != nil {
		return err
	}
	v := scheduleView{Zone: f.Zone.String()}
	for _, slot := range slots {
		v.Slots = append(v.Slots, slotRow{slot})
	}
	return f.schedulePage.Render(r, head(r.T("tournament.schedule")), v)
}

// slot returns the slot that the path names; "new" names a blank one.
func (f *feature) slot(r *kit.Request) (slotRow, formView, error) {
	v := formView{Title: r.T("tournament.schedule"), Slot: true}
	slots, err := contests.Slots(r.Context(), f.Store)
	if err != nil {
		return slotRow{}, v, err
	}
	if r.PathValue("slot") == "new" && len(slots) < maxSlots {
		blank := contests.Slot{Plan: usualPlan(false), Weekday: time.Monday, Minute: 20 * 60}
		blank.Capacity = pairing.MaxPlayers
		return slotRow{blank}, v, nil
	}
	at := slices.IndexFunc(slots, func(s contests.Slot) bool { return strconv.FormatInt(s.ID, 10) == r.PathValue("slot") })
	if at < 0 {
		return slotRow{}, v, kit.ErrNotFound
	}
	v.Existing = true
	return slotRow{slots[at]}, v, nil
}

func (f *feature) showSlot(r *kit.Request) error {
	slot, v, err := f.slot(r)
	if err != nil {
		return err
	}
	v.Values = valuesOf(slot.Plan)
	v.Values.Set("weekday", slot.Day())
	v.Values.Set("time", slot.Time())
	return f.showForm(r, v, nil)
}

func (f *feature) saveSlot(r *kit.Request) error {
	slot, v, err := f.slot(r)
	if err != nil {
		return err
	}
	if r.Line("do") == "delete" {
		err = contests.DeleteSlot(r.Context(), f.Store, r.Account.ID, slot.Slot)
	} else if err = f.readSlot(r, &slot.Slot); err == nil {
		err = contests.SaveSlot(r.Context(), f.Store, r.Account.ID, slot.Slot)
	}
	if err != nil {
		return f.showForm(r, v, err)
	}
	return r.Redirect("/admin/schedule")
}

func (f *feature) readSlot(r *kit.Request, slot *contests.Slot) error {
	day := number(r.Line("weekday"))
	clock, err := time.Parse("15:04", r.Line("time"))
	if err != nil || day < 0 || day > int(time.Saturday) {
		return wire.BadRequest.Because("time")
	}
	slot.Weekday, slot.Minute = time.Weekday(day), clock.Hour()*60+clock.Minute()
	if slot.Plan, err = readPlan(r, false); err == nil {
		slot.Plan, err = f.complete(slot.Plan)
	}
	if slot.Format.IsCup() {
		return wire.BadRequest.Because("format")
	}
	slot.Vetted = false
	return err
}
