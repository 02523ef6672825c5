// Package correspondence serves a member's list of correspondence games, and the page for their leave.
package correspondence

import (
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/web/internal/kit"
)

type listJSON struct {
	Games []gameJSON `json:"games"`
	Leave leaveJSON  `json:"leave"`
}

type gameJSON struct {
	Code     string    `json:"code"`
	Room     string    `json:"room"`
	Turn     string    `json:"turn"`
	Deadline time.Time `json:"deadline"`
	Opponent string    `json:"opponent"`
	game.Spec
	Days  int   `json:"days"`
	Rated bool  `json:"rated"`
	Event int64 `json:"event,omitempty"`
	Moves int   `json:"moves"`
	Step  int64 `json:"step"`
}

type leaveJSON struct {
	Until    time.Time `json:"until,omitzero"`
	DaysLeft int       `json:"daysLeft"`
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	mountLeave(s)
	s.Handle("GET /api/v1/correspondence", kit.Member, func(r *kit.Request) error {
		games, err := correspondence.List(r.Context(), s.Store, r.Account.ID)
		if err != nil {
			return err
		}
		leave, err := correspondence.LeaveOf(r.Context(), s.Store, r.Account.ID)
		if err != nil {
			return err
		}
		list := listJSON{Games: make([]gameJSON, len(games)), Leave: leaveJSON(leave)}
		for i, g := range games {
			_, opponent := g.Opponent(r.Account.ID)
			list.Games[i] = gameJSON{g.Code, g.Room, g.TurnNick(), g.Deadline, opponent, g.Spec, g.Days, g.Rated, g.Event, g.MoveCount, g.Step}
		}
		return r.JSON(http.StatusOK, list)
	})
}
