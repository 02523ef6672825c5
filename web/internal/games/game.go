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

	"github.com/herna-hall/herna/internal/games/gamelog"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/kit"
)

type gameView struct {
	store.Game
	Sides       [2]side // Black first
	Running     bool
	Verdict     string
	OpeningName string
	EventName   string
	Duration    time.Duration
	WatchURL    string
	PictureURL  string
	Downloads   []download
	Replay      string // JSON for the page's script
}

type download struct {
	kit.Link
	Lacks string // what the format cannot hold of this game, in words
}

type side struct {
	Nick, Colour string
	Linked       bool // guests have no profile
	Rating       int  // before the game; 0 if it moved none
	Change       int
}

func (p *pages) showGame(r *kit.Request) error {
	game, err := p.Store.Game(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	play, steps, err := gamelog.Replay(&game)
	if err != nil {
		return err
	}
	view := gameView{Game: game, Running: game.Ended.IsZero()}
	if view.Sides, err = p.sides(r, game, play); err != nil {
		return err
	}
	head := kit.Head{Title: view.Sides[0].Nick + " – " + view.Sides[1].Nick, Styles: []string{"study"}}
	if view.Running {
		// Who may watch, and how late, is for the table to decide.
		view.WatchURL = "/play?" + url.Values{"room": {game.Room}, "table": {strconv.Itoa(game.Table)}}.Encode()
		return p.game.Render(r, head, view)
	}

	if game.Event != 0 {
		event, err := p.Store.Event(r.Context(), game.Event)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		view.EventName = event.Name
	}
	shown := stepAsked(r, steps)
	view.Verdict = r.T("result."+cmp.Or(game.Result, "none")) + " · " + r.T("end."+game.End)
	if game.NoColours && game.Result != "" && game.Result != "draw" {
		winner := view.Sides[slices.IndexFunc(view.Sides[:], func(s side) bool { return s.Colour == game.Result })]
		view.Verdict = r.T("replay.won-by", "nick", winner.Nick) + " · " + r.T("end."+game.End)
	}
	view.OpeningName, view.Duration = play.OpeningName(), game.Ended.Sub(game.Started)
	view.PictureURL = fmt.Sprintf("/games/%s/picture.png?step=%d", game.Code, shown)
	if view.Downloads, err = p.downloads(r, &game); err != nil {
		return err
	}
	data, err := json.Marshal(newReplay(&game, play, steps, shown))
	if err != nil {
		return err
	}
	view.Replay = string(data)

	head.Description, head.Image = r.T("game."+game.Game)+" · "+view.Verdict, r.BaseURL()+view.PictureURL
	head.Script, head.Messages = "game", append([]string{"replay"}, studyMessages...)
	if !game.Rated {
		r.W.Header().Set("X-Robots-Tag", "noindex") // friendly games are unlisted
	}
	return p.game.Render(r, head, view)
}

// studyMessages are the prefixes that both pages' scripts need.
var studyMessages = []string{"study", "board", "game", "colour", "result", "end", "http", "computer"}

func (p *pages) sides(r *kit.Request, game store.Game, play *rules.Game) ([2]side, error) {
	var sides [2]side
	people, err := p.Store.People(r.Context(), game.Players[:])
	if err != nil {
		return sides, err
	}
	ladder := game.Class.Main(game.Official)
	for i, colour := range []rules.Colour{rules.Black, rules.White} {
		player := play.PlayerOf(colour)
		person, known := people[game.Players[player]]
		sides[i] = side{Nick: game.Nicks[player], Colour: colour.String(), Linked: known && person.Kind != store.Guest && !person.Banned}
		for _, change := range game.Changes {
			if change.Account == game.Players[player] && change.Ladder == ladder {
				sides[i].Rating, sides[i].Change = change.Before, change.After-change.Before
			}
		}
	}
	return sides, nil
}

// stepAsked gives how many steps to show: ?step counts every action, ?move only
// stones and passes, and without either the game is shown at its end.
func stepAsked(r *kit.Request, steps []gamelog.Step) int {
	if step, err := strconv.Atoi(r.FormValue("step")); err == nil {
		return min(max(step, 0), len(steps))
	}
	moves, err := strconv.Atoi(r.FormValue("move"))
	if err != nil {
		return len(steps)
	}
	for i, step := range steps {
		if moves <= 0 {
			return i
		}
		if step.Action.IsMove() {
			moves--
		}
	}
	return len(steps)
}

// downloads offers each format that can hold the game.
func (p *pages) downloads(r *kit.Request, game *store.Game) ([]download, error) {
	rec, err := gamelog.Record(game, p.Zone)
	if err != nil {
		return nil, err
	}
	var links []download
	for _, file := range fileTypes {
		lost, err := writeRecord(io.Discard, file.format, "", rec)
		if err != nil {
			continue
		}
		for i, loss := range lost {
			lost[i] = r.T("study.lost." + loss)
		}
		links = append(links, download{Lacks: strings.Join(lost, r.T("study.lost-separator")), Link: kit.Link{
			Title: r.T("study.format." + string(file.format)),
			URL:   fmt.Sprintf("/games/%s/download?format=%s", game.Code, file.format),
		}})
	}
	return links, nil
}
