package freeboard

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/kit"
)

// What a browser can be expected to list; herna convert takes more.
const uploadBytes, mostGames, mostMessages = 8 << 20, 1000, 20

type upload struct {
	Games    []listed `json:"games"`
	Messages []string `json:"messages"`
}

type listed struct {
	Title   string       `json:"title"`
	Moves   []string     `json:"moves"`
	Options game.Options `json:"options,omitempty"`
}

func (f *feature) readUpload(r *kit.Request, module *game.Module) error {
	if err := f.files.Take(r.AddrKey()); err != nil {
		return err
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return kit.BodyError(err)
	}
	answer, number := upload{Games: []listed{}, Messages: []string{}}, 0
	tell := func(message string) {
		if len(answer.Messages) < mostMessages && !slices.Contains(answer.Messages, message) {
			answer.Messages = append(answer.Messages, message)
		}
	}
	for record, err := range module.Files.Open(bytes.NewReader(body), "") {
		if number++; number > mostGames {
			answer.Messages = append(answer.Messages, r.T("analysis.listed", "number", mostGames))
			break
		}
		if fault, faulty := errors.AsType[*game.Fault](err); faulty {
			tell(r.DescribeFault(fault))
		} else if err != nil {
			return err
		}
		for _, loss := range record.Unread {
			if r.Locale.Has("study.lost." + loss) {
				tell(r.T("analysis.dropped", "list", r.T("study.lost."+loss)))
			}
		}
		switch place := r.T("analysis.place.game", "number", number); {
		case record.Play == nil:
		case !fromUsualStart(record):
			tell(place + ": " + r.T("analysis.set-up"))
		case record.Nicks == [2]string{}:
			answer.Games = append(answer.Games, listed{place, record.Play.Moves, record.Options})
		default:
			answer.Games = append(answer.Games, listed{place + ": " + strings.Join(record.Nicks[:], " – "), record.Play.Moves, record.Options})
		}
	}
	return r.JSON(http.StatusOK, answer)
}

// fromUsualStart tells whether a record begins as its spec says, which is all that the board's address holds.
func fromUsualStart(record game.Record) bool {
	start, err := games.BeginRecord(record.Spec)
	return err == nil && record.Play.After(0).Key() == start.Key() && record.Play.View().Start == start.View().Start
}

func (f *feature) download(r *kit.Request, module *game.Module) error {
	play, illegal, err := follow(r, module, game.Options(r.FormValue("options")), strings.Fields(r.FormValue("moves")))
	format := module.Format(r.FormValue("format"))
	if err != nil {
		return err
	} else if illegal != "" || format == nil {
		return kit.ErrBadRequest
	}
	var file bytes.Buffer
	if _, err := format.Write(&file, game.Record{Play: play, Result: play.Outcome().Result, End: play.Outcome().End}); err != nil {
		return err
	}
	r.Download(module.Name+format.Suffix, format.MediaType)
	_, err = file.WriteTo(r.W)
	return err
}
