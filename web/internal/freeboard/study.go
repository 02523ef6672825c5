package freeboard

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	// keptAs is the format in which the board's address holds an opened record.
	keptAs = "sgf"
	// studyBytes is how much of an opened game's variations and comments an address is given to hold.
	studyBytes = 256 << 10
	// studyMoves bounds the work of one download.
	studyMoves = studyBytes
)

// study is all that the board holds.
type study struct {
	Options game.Options `json:"options,omitempty"`
	// Record is the opened game, with its start, names and result; empty if its moves say it all.
	Record   string                       `json:"record,omitempty"`
	Moves    []string                     `json:"moves"`
	Others   [][]string                   `json:"others,omitempty"`
	Comments map[string]string            `json:"comments,omitempty"`
	Marks    map[string]map[string]string `json:"marks,omitempty"`
	// About has the names of a game that came by a link, without a Record.
	About about `json:"about,omitzero"`
}

// size is about what the variations, comments and marks add to an address.
func (s study) size() (bytes int) {
	for _, line := range s.Others {
		bytes += len(strings.Join(line, ""))
	}
	for line, text := range s.Comments {
		bytes += len(line) + len(text)
	}
	for line, labels := range s.Marks {
		bytes += len(line)
		for point, label := range labels {
			bytes += len(point + `"":"",` + label)
		}
	}
	return bytes
}

func readStudy(r *kit.Request, limiter *kit.Limiter) (s study, err error) {
	if err = limiter.Take(r.AddrKey()); err == nil {
		err = r.ReadJSON(&s)
	}
	return s, err
}

// studyOf puts a file's game on the board, and names what does not fit there.
func studyOf(module *game.Module, r game.Record) (s study, lost []string, err error) {
	s = study{Options: r.Options, Moves: r.Play.Moves, Others: r.Variations, Comments: r.Comments, Marks: r.Marks}
	if s.size() > studyBytes {
		s.Others, s.Comments, s.Marks, lost = nil, nil, nil, (&game.Format{}).Drops(r)
	}
	if aboutOf(r) == (about{}) && r.Site == "" && r.TimeControl == (game.TimeControl{}) && fromUsualStart(r) {
		return s, lost, nil
	}
	var text strings.Builder
	r.Variations, r.Comments, r.Marks, r.Original = nil, nil, nil, ""
	unwritten, err := module.Format(keptAs).Write(&text, r)
	s.Record = text.String()
	return s, append(lost, unwritten...), err
}

func fromUsualStart(r game.Record) bool {
	start, err := games.BeginRecord(r.Spec)
	return err == nil && r.Play.After(0).Key() == start.Key() && r.Play.View().Start == start.View().Start
}

// about is what the board tells of an opened game.
type about struct {
	Black  string `json:"black,omitempty"`
	White  string `json:"white,omitempty"`
	Event  string `json:"event,omitempty"`
	Date   string `json:"date,omitempty"`
	Result string `json:"result,omitempty"` // unless the board shows it
}

func aboutOf(r game.Record) about {
	black, _ := r.Play.Colours()
	a := about{Black: r.Nicks[black], White: r.Nicks[1-black], Event: r.Event, Date: r.Date}
	if r.Result != r.Play.Outcome().Result {
		a.Result = r.Result
	}
	return a
}

// opened gives the game that the study began with.
func (s study) opened(module *game.Module) (r game.Record, err error) {
	if s.Record == "" {
		r.Spec = game.Spec{Game: module.Name, Options: s.Options}
		r.Play, err = games.BeginRecord(r.Spec)
	} else {
		for r, err = range module.Files.Open(strings.NewReader(s.Record), "") {
			break
		}
	}
	if err != nil || r.Play == nil {
		return r, kit.ErrBadRequest
	}
	return r, nil
}

// recordFor leads with the study's first line. If that only goes on from the opened game, a format
// that holds all lines keeps the game with its result, and has the rest as a variation.
func (s study) recordFor(module *game.Module, format *game.Format) (game.Record, error) {
	r, err := s.opened(module)
	if err != nil {
		return r, err
	}
	r.Variations, r.Comments, r.Marks, r.Original = nil, s.Comments, s.Marks, ""
	if black, _ := r.Play.Colours(); s.Record == "" {
		r.Nicks[black], r.Nicks[1-black], r.Event, r.Date = s.About.Black, s.About.White, s.About.Event, s.About.Date
	}
	opened, left := r.Play.Moves, studyMoves
	for i, moves := range slices.Concat([][]string{s.Moves}, s.Others) {
		if left -= len(moves) + 1; left < 0 || len(moves) > mostMoves {
			return r, kit.ErrTooLarge
		}
		play := r.Play.After(0)
		if _, err := play.Follow(moves...); err != nil {
			return r, kit.Refuse(http.StatusUnprocessableEntity, "illegal-study")
		}
		goesOn := len(opened) > 0 && slices.Equal(opened, play.Moves[:min(len(opened), len(play.Moves))])
		switch {
		case slices.Equal(play.Moves, r.Play.Moves):
		case i == 0 && (!format.Studies || !goesOn):
			r.Play, r.Result, r.End, r.Lead = play, play.Outcome().Result, play.Outcome().End, 0
		default:
			r.Variations = append(r.Variations, play.Moves)
		}
	}
	return r, nil
}

func (f *feature) download(r *kit.Request, module *game.Module) error {
	format := module.Format(r.URL.Query().Get("format"))
	s, err := readStudy(r, f.files)
	if err != nil {
		return err
	} else if format == nil {
		return kit.ErrBadRequest
	}
	record, err := s.recordFor(module, format)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	lost, err := format.Write(&file, record)
	if errors.Is(err, game.ErrUnfit) {
		return kit.Refuse(http.StatusUnprocessableEntity, "wrong-format")
	} else if err != nil {
		return err
	}
	r.W.Header().Set("Herna-Lost", strings.Join(append(lost, format.Drops(record)...), ","))
	r.Download(module.Name+format.Suffix, format.MediaType)
	_, err = file.WriteTo(r.W)
	return err
}
