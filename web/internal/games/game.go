package games

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/embeds"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/records"
)

type gameView struct {
	played.Game
	Sides       [2]side // Black first
	Running     bool
	Taught      bool // whether its rules have pages
	Verdict     string
	OpeningName string
	EventName   string
	Duration    time.Duration
	WatchURL    string
	PictureURL  string
	Downloads   []download
	Embeds      []embeds.Snippet
	Replay      string // JSON for the page's script
}

type download struct {
	kit.Link
	Lacks string // what the format cannot hold of this game, in words
}

type side struct {
	Nick, Colour string
	Label        string // marks a program
	Linked       bool   // guests have no profile
	Rating       int    // before the game; 0 if it moved none
	Change       int
}

func (p *pages) showGame(r *kit.Request) error {
	stored, err := played.Find(r.Context(), p.Store, r.PathValue("code"))
	if err != nil {
		return err
	}
	module, record, err := records.Of(stored, p.Zone, r.BaseURL())
	if err != nil {
		return err
	}
	view := gameView{Game: stored, Running: stored.Ended.IsZero(), Taught: module.Lessons != nil}
	if view.Sides, err = p.sides(r, stored, record.Play); err != nil {
		return err
	}
	head := kit.Head{Title: view.Sides[0].Nick + " – " + view.Sides[1].Nick, Styles: []string{"study"}}
	if allowed, err := embeds.Allowed(r.Context(), p.Store, stored); err != nil {
		return err
	} else if allowed {
		view.Embeds = []embeds.Snippet{embeds.NewSnippet(r, "board", "/games/"+stored.Code, head.Title)}
	}
	if view.Running {
		// Who may watch, and how late, is for the table to decide.
		view.WatchURL = "/play?" + url.Values{"room": {stored.Room}, "table": {strconv.Itoa(stored.Table)}}.Encode()
		if stored.ByDays() {
			view.WatchURL = correspondence.Link(stored.Room, stored.Code)
		}
		return p.game.Render(r, head, view)
	}

	if stored.Event != 0 {
		if view.EventName, err = p.eventName(r, stored.Event); err != nil {
			return err
		}
	}
	replay := newReplay(r, stored.Code, module, record)
	black, _ := record.Play.Colours()
	replay.Labels[black], replay.Labels[1-black] = view.Sides[0].Label, view.Sides[1].Label
	view.Verdict = r.T("result."+cmp.Or(stored.Result, "none")) + " · " + r.T("end."+stored.End)
	if stored.NoColours && stored.Result != "" && stored.Result != "draw" {
		winner := view.Sides[slices.IndexFunc(view.Sides[:], func(s side) bool { return s.Colour == stored.Result })]
		view.Verdict = r.T("replay.won-by", "nick", winner.Nick) + " · " + r.T("end."+stored.End)
	}
	if stored.End == game.Count {
		view.Verdict += " " + record.Play.View().Scored()
	}
	view.OpeningName, view.Duration = record.Play.View().OpeningName, stored.Ended.Sub(stored.Started)
	view.PictureURL = fmt.Sprintf("/games/%s/picture.png?step=%d", stored.Code, replay.Shown)
	view.Downloads = downloads(r, stored.Code, module, record)
	data, err := json.Marshal(replay)
	if err != nil {
		return err
	}
	view.Replay = string(data)

	head.Description, head.Image = r.Locale.NameOf("game", stored.Game)+" · "+view.Verdict, r.BaseURL()+view.PictureURL
	head.Script, head.Messages = "game", []string{"replay", "study", "board", "game", "colour", "result", "end", "http", "computer"}
	if !stored.Rated {
		r.W.Header().Set("X-Robots-Tag", "noindex") // friendly games are unlisted
	}
	return p.game.Render(r, head, view)
}

// eventName is empty for an event that is gone, or private and not the reader's own.
func (p *pages) eventName(r *kit.Request, id int64) (string, error) {
	event, err := contests.Find(r.Context(), p.Store, id)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	var reader int64
	if r.Account != nil {
		reader = r.Account.ID
	}
	if shown, err := contests.MaySee(r.Context(), p.Store, event, reader); !shown {
		return "", err
	}
	return event.Name, nil
}

func (p *pages) sides(r *kit.Request, stored played.Game, play *game.Play) ([2]side, error) {
	var sides [2]side
	people, err := users.People(r.Context(), p.Store, stored.Players[:])
	if err != nil {
		return sides, err
	}
	ladder := stored.Class.Main(stored.Official)
	black, _ := play.Colours()
	for i, player := range []game.Player{black, 1 - black} {
		person, known := people[stored.Players[player]]
		sides[i] = side{Nick: stored.Nicks[player], Colour: []string{"black", "white"}[i], Linked: known && person.Kind != users.Guest && !person.Banned}
		if person.Kind == users.Bot || person.Kind == users.Computer {
			sides[i].Label = r.T("player.kind." + string(person.Kind))
		}
		for _, change := range stored.Changes {
			if change.Account == stored.Players[player] && change.Ladder == ladder {
				sides[i].Rating, sides[i].Change = change.Before, change.After-change.Before
			}
		}
	}
	return sides, nil
}

// downloads offers each format that can hold the game.
func downloads(r *kit.Request, code string, module *game.Module, record game.Record) (links []download) {
	for _, format := range module.Formats {
		lost, err := format.Write(io.Discard, record)
		if err != nil {
			continue
		}
		for i, loss := range lost {
			lost[i] = r.T("study.lost." + loss)
		}
		links = append(links, download{Lacks: strings.Join(lost, r.T("study.lost-separator")), Link: kit.Link{
			Title: r.T("study.format." + format.Name),
			URL:   fmt.Sprintf("/games/%s/download?format=%s", code, format.Name),
		}})
	}
	return links
}
