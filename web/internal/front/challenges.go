package front

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/web/internal/kit"
)

// answersShownFor covers a page that has lost its connection for a while.
const answersShownFor = 10 * time.Minute

// refusalMessages say, on the page that a form came from, why nothing came of it.
var refusalMessages = map[error]string{
	challenges.ErrGone:         "room.error.no-such-challenge",
	store.ErrNotFound:          "room.error.no-such-challenge",
	challenges.ErrOwn:          "room.error.yourself",
	challenges.ErrBlocked:      "room.error.blocked",
	challenges.ErrMembersOnly:  "room.error.members-only",
	challenges.ErrTooManyGames: "room.error.too-many-games",
}

func goBack(r *kit.Request, err error) error {
	for cause, message := range refusalMessages {
		if errors.Is(err, cause) {
			r.Flash(message)
			return r.Back()
		}
	}
	if err != nil {
		return err
	}
	return r.Back()
}

// existingRoom gives the hall's first room in place of one that it no longer has.
func (f *feature) existingRoom(name string) string {
	if slices.ContainsFunc(f.Rooms, func(room kit.Room) bool { return room.Name == name }) {
		return name
	}
	return f.Rooms[0].Name
}

func (f *feature) takeByForm(r *kit.Request) error {
	c, err := challenges.Find(r.Context(), f.Store, r.PathValue("code"))
	if err != nil {
		return goBack(r, err)
	}
	if c.Room = f.existingRoom(c.Room); c.Live() {
		return r.Redirect(c.TakeLink())
	}
	if c, err = challenges.Take(r.Context(), f.Store, c.Code, r.Account.ID, c.Room); err != nil {
		return goBack(r, err)
	}
	return r.Redirect(c.GameLink())
}

func (f *feature) endByForm(r *kit.Request) error {
	_, err := challenges.End(r.Context(), f.Store, r.PathValue("code"), r.Account.ID)
	return goBack(r, err)
}

func (f *feature) endChallenge(r *kit.Request) error {
	reason := r.URL.Query().Get("reason")
	if reason != "" && (r.Has(kit.Member) || !slices.Contains(wire.BotReasons, reason)) {
		return kit.Refuse(http.StatusBadRequest, "bad-request")
	}
	_, err := challenges.EndBecause(r.Context(), f.Store, r.PathValue("code"), r.Account.ID, reason)
	if errors.Is(err, challenges.ErrGone) {
		return kit.Refuse(http.StatusNotFound, string(wire.NoSuchChallenge))
	}
	if err != nil {
		return err
	}
	return f.listChallenges(r)
}

func (f *feature) listChallenges(r *kit.Request) error {
	ctx, me := r.Context(), r.Account.ID
	received, sent, err := challenges.Of(ctx, f.Store, me)
	if err != nil {
		return err
	}
	answered, err := challenges.Answered(ctx, f.Store, me, f.Store.Now().Add(-answersShownFor))
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, wire.Challenges{Received: f.rows(received, me), Sent: f.rows(sent, me), Answered: f.rows(answered, me)})
}

func (f *feature) rows(list []challenges.Challenge, viewer int64) []wire.ChallengeRow {
	rows := make([]wire.ChallengeRow, len(list))
	for i, c := range list {
		rows[i] = wire.ChallengeRow{
			Code: c.Code, Nick: c.ToNick, Room: f.existingRoom(c.Room), Accepted: c.Accepted, State: string(c.State), Reason: c.Reason,
			Expires: c.Expires.UnixMilli(),
			Settings: wire.Settings{
				Spec: c.Spec, TimeControl: c.TimeControl, Rated: c.Rated, Private: c.Private, NoTakebacks: c.NoTakebacks, ShowFouls: c.ShowFouls,
			},
		}
		if c.To == viewer {
			rows[i].Nick, rows[i].Rating = c.FromNick, c.Rating
		}
	}
	return rows
}
