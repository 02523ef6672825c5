package fiveanalysis

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/kit"
)

// What a browser can be expected to hold; herna convert takes more.
const (
	uploadBytes = 8 << 20
	uploadMoves = 500_000
)

type upload struct {
	Games    []tree   `json:"games"`
	Messages []string `json:"messages"`
}

const mostMessages = 20

// takeTurn keeps more than a few large trees from being in memory at once.
func (p *pages) takeTurn(r *kit.Request) (body []byte, done func(), err error) {
	if err := p.files.Take(r.AddrKey()); err != nil {
		return nil, nil, err
	}
	// Read first, so that a slow sender holds up nobody.
	if body, err = io.ReadAll(r.Body); err != nil {
		return nil, nil, kit.BodyError(err)
	}
	select {
	case p.parsing <- struct{}{}:
		return body, sync.OnceFunc(func() { <-p.parsing }), nil
	case <-time.After(longestWait):
		return nil, nil, kit.ErrBusy
	}
}

const longestWait = 5 * time.Second

// readingOptions are what the visitor says of a record that does not say it itself.
func readingOptions(query url.Values) (record.Options, error) {
	options := record.Options{MaxMoves: uploadMoves, Charset: query.Get("charset"), SkipI: query.Has("skip-i"), Join: query.Has("join")}
	if board := query.Get("board"); board == string(rules.Pente) {
		options.Variant = rules.Pente
	} else if board != "" {
		if options.Size, _ = strconv.Atoi(board); options.Size < rules.MinSize || options.Size > rules.MaxSize {
			return options, kit.ErrBadRequest
		}
	}
	return options, nil
}

func onAnotherBoard(p *record.Problem) bool {
	return p.Code == rules.CodeOffBoard || p.Code == rules.CodeOutsideZone
}

func (p *pages) readUpload(r *kit.Request) error {
	options, err := readingOptions(r.URL.Query())
	if err != nil {
		return err
	}
	body, done, err := p.takeTurn(r)
	if err != nil {
		return err
	}
	defer done()
	answer := upload{Games: []tree{}, Messages: []string{}}
	if other := games.Claimant(body[:min(len(body), games.HeadBytes)]); other != nil && r.URL.Query().Get("board") == "" {
		answer.Messages = append(answer.Messages, r.T("analysis.other-game", "game", r.T("game."+other.Name)))
		return r.JSON(http.StatusOK, answer)
	}
	file, err := record.Read(bytes.NewReader(body), options)
	if trouble, ok := errors.AsType[*record.Problem](err); ok {
		file = &record.File{Problems: []*record.Problem{trouble}}
	} else if err != nil {
		return err
	}
	if file.Undecoded {
		answer.Messages = append(answer.Messages, r.T("analysis.undecoded"))
	}
	if file.Unclosed {
		answer.Messages = append(answer.Messages, r.T("analysis.unclosed"))
	}
	if file.MayWrap > 0 {
		answer.Messages = append(answer.Messages, r.T("analysis.may-wrap", "number", file.MayWrap))
	}
	for game, trouble := range file.All() {
		if game != nil {
			answer.Games = append(answer.Games, treeOf(game, file.Unread))
		}
		if trouble != nil && len(answer.Messages) < mostMessages {
			answer.Messages = append(answer.Messages, describe(r, trouble))
		}
	}
	if file.Format == record.Plain && slices.ContainsFunc(file.Problems, onAnotherBoard) {
		answer.Messages = append(answer.Messages, r.T("analysis.other-board"))
	}
	if len(file.Problems) > mostMessages {
		answer.Messages = append(answer.Messages, r.T("analysis.problems", "count", len(file.Problems)))
	}
	done() // nor does a slow reader
	return r.JSON(http.StatusOK, answer)
}

func describe(r *kit.Request, p *record.Problem) string {
	return r.DescribeFault(&game.Fault{Game: p.Game, Line: p.Line, Move: p.Move, Code: p.Code, Value: p.Value})
}
