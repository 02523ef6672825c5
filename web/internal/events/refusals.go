package events

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// refusalOf reads an error as the refusal that it stands for, if it is one.
func refusalOf(err error) (wire.Refusal, bool) {
	switch {
	case errors.Is(err, contests.ErrLive):
		return wire.Refusal{Code: "event-live"}, true
	case errors.Is(err, contests.ErrDecided):
		return wire.Refusal{Code: tourney.ResultChanged}, true
	case errors.Is(err, contests.ErrTooMany):
		return wire.Refusal{Code: "too-many-events"}, true
	}
	if refusal, ok := errors.AsType[wire.Refusal](err); ok {
		return refusal, true
	}
	code, ok := errors.AsType[wire.Code](err)
	return wire.Refusal{Code: code}, ok
}

// explain words a refusal for a form, and hands any other error back.
func explain(r *kit.Request, err error) (string, error) {
	if nick, ok := errors.AsType[uninvitable](err); ok {
		r.Status(http.StatusUnprocessableEntity)
		return r.T("plan.uninvitable", "nick", string(nick)), nil
	}
	refusal, ok := refusalOf(err)
	if !ok {
		return r.Explain(err)
	}
	if refusal.Code == wire.Muted {
		defer r.Status(http.StatusUnprocessableEntity)
		return r.Explain(kit.Muted(*r.Account))
	}
	r.Status(http.StatusUnprocessableEntity)
	for _, key := range []string{
		"plan.bad." + refusal.Reason, "room.error." + refusal.Reason, "events.error." + string(refusal.Code), "room.error." + string(refusal.Code),
	} {
		if r.Locale.Has(key) {
			return r.T(key), nil
		}
	}
	return r.T("events.error.not-allowed"), nil
}
