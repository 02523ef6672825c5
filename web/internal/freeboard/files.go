package freeboard

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/web/internal/kit"
)

// What a browser can be expected to list; herna convert takes more.
const uploadBytes, mostGames, mostMessages = 8 << 20, 1000, 20

type upload struct {
	Games    []listed `json:"games"`
	Messages []string `json:"messages"`
}

type listed struct {
	Title string `json:"title"`
	study
}

func (f *feature) readUpload(r *kit.Request, module *game.Module) error {
	if err := f.files.Take(r.AddrKey()); err != nil {
		return err
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return kit.BodyError(err)
	}
	answer, number, noted := upload{Games: []listed{}, Messages: []string{}}, 0, 0
	tell := func(message string) {
		if len(answer.Messages) < mostMessages && !slices.Contains(answer.Messages, message) {
			answer.Messages = append(answer.Messages, message)
		}
	}
	for record, err := range module.Files.Open(bytes.NewReader(body), "") {
		if number++; number > mostGames || noted > uploadBytes {
			answer.Messages = append(answer.Messages, r.T("analysis.listed", "number", number-1))
			break
		}
		if fault, faulty := errors.AsType[*game.Fault](err); faulty {
			tell(r.DescribeFault(fault))
		} else if err != nil {
			return err
		}
		if record.Play == nil {
			continue
		}
		if record.Unclosed {
			tell(r.T("analysis.unclosed"))
		}
		noted += study{Others: record.Variations, Comments: record.Comments, Marks: record.Marks}.size()
		opened, lost, err := studyOf(module, record)
		if err != nil {
			return err
		}
		for _, loss := range slices.Concat(record.Unread, lost) {
			if loss == "letters" {
				tell(r.T("analysis.damaged-letters"))
			} else if r.Locale.Has("study.lost." + loss) {
				tell(r.T("analysis.dropped", "list", r.T("study.lost."+loss)))
			}
		}
		title := r.T("analysis.place.game", "number", number)
		if record.Nicks != [2]string{} {
			title += ": " + strings.Join(record.Nicks[:], " – ")
		}
		answer.Games = append(answer.Games, listed{title, opened})
	}
	return r.JSON(http.StatusOK, answer)
}
