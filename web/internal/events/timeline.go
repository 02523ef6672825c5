package events

import (
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
)

// timelineView is a game's record for disputes: all that the referee logged, by its own clock.
type timelineView struct {
	played.Game
	Credits  [2]string
	Absences [2]int
	Lines    []timelineLine
}

// Winner names the winner, if any, since a game may end before its players have colours.
func (v timelineView) Winner() string {
	switch v.Result {
	case "black":
		return v.Nicks[v.Black]
	case "white":
		return v.Nicks[1-v.Black]
	}
	return ""
}

type timelineLine struct {
	At, Nick, What string
	Note           bool
	Spent, Credit  string
	Clocks         [2]string
}

func (f *feature) showTimeline(r *kit.Request) error {
	stored, err := played.Find(r.Context(), f.Store, r.PathValue("code"))
	if err != nil {
		return err
	}
	v := timelineView{Game: stored}
	var layout game.Layout
	if module, err := games.Find(stored.Game); err == nil {
		layout = module.Layout
	}
	var credits [2]time.Duration
	for _, a := range stored.Actions {
		line := timelineLine{At: a.At.UTC().Format("15:04:05.000"), Clocks: [2]string{exactClock(a.Clocks[0]), exactClock(a.Clocks[1])}}
		if stored.ByDays() {
			line.At = a.At.UTC().Format(time.DateTime)
		}
		note, detail := a.Read()
		switch line.Note = note != ""; note {
		case "":
			line.What, line.Spent, line.Credit = layout.Shown(detail), seconds(a.Spent), seconds(a.Credit)
		case game.End:
			line.What = r.T("end." + detail)
		case game.Pause:
			line.What = r.T("timeline.pause-" + detail)
		default:
			line.What = r.T("timeline.note."+string(note), "detail", detail)
		}
		if a.Player != game.Hall {
			line.Nick = stored.Nicks[a.Player]
			credits[a.Player] += a.Credit
			if note == game.Away {
				v.Absences[a.Player]++
			}
		}
		v.Lines = append(v.Lines, line)
	}
	v.Credits = [2]string{seconds(credits[0]), seconds(credits[1])}
	return f.timelinePage.Render(r, head(r.T("timeline.title")), v)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

func exactClock(d time.Duration) string {
	d = max(0, d)
	return fmt.Sprintf("%d:%06.3f", d/time.Minute, (d % time.Minute).Seconds())
}
