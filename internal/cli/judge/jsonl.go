// Package judge gives the rules' answers as text for an arbiter, and as JSON for programs.
package judge

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rules"
)

// longestLine is far more than the longest game needs.
const longestLine = 1 << 20

type question struct {
	Game    rules.Variant `json:"game"`
	Opening rules.Opening `json:"opening"`
	Black   []string      `json:"black"`
	White   []string      `json:"white"`
	Moves   []string      `json:"moves"`
	Setup   []string      `json:"setup"` // a handicap
	Dead    []string      `json:"dead"`
	Ms      *int          `json:"ms"` // to analyse for
}

type fouls struct {
	Fouls map[string]string `json:"fouls"`
}

type verdict struct {
	Result string `json:"result"`
	End    string `json:"end,omitempty"`
	Foul   string `json:"foul,omitempty"`
	Pairs  []int  `json:"pairs,omitempty"`
}

type refusal struct {
	Error  string `json:"error"`
	Move   int    `json:"move,omitempty"`
	Cause  string `json:"cause,omitempty"`
	Reason string `json:"reason"`
}

// Serve answers each line of JSON with one line, as soon as it is read. Blank lines get no answer.
func Serve(in io.Reader, out io.Writer) error { return serve(in, out, answer) }

func serve(in io.Reader, out io.Writer, answer func(line []byte) any) error {
	lines := bufio.NewReaderSize(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), longestLine)
	answers := json.NewEncoder(out)
	answers.SetEscapeHTML(false)
	for {
		var reply any
		line, err := lines.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			reply = refusal{Error: "bad-request", Reason: fmt.Sprintf("the line is longer than %d bytes", longestLine)}
			_, err = lines.ReadSlice('\n')
		}
		if reply == nil && len(bytes.TrimSpace(line)) > 0 {
			reply = answer(line)
		}
		if reply != nil {
			if err := answers.Encode(reply); err != nil {
				return fmt.Errorf("writing an answer: %w", err)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading questions: %w", err)
		}
	}
}

func answer(line []byte) any {
	var q question
	if err := json.Unmarshal(line, &q); err != nil {
		return badRequest(err)
	}
	if module := games.WithFiles(string(q.Game)); module != nil {
		play, refused := q.follow(line)
		if refused != nil {
			return refused
		}
		if err := q.count(play); err != nil {
			return badRequest(err)
		}
		return ruleOn(play)
	}
	game, err := q.start()
	switch {
	case err != nil:
		return badRequest(err)
	case q.Moves != nil:
		return playOut(game, q.Moves)
	case q.Black == nil && q.White == nil:
		return badRequest(errors.New(`give "moves", or "black" and "white"`))
	}
	found := map[string]string{}
	for _, p := range game.Forbidden() {
		found[p.String()] = game.FoulAt(p)
	}
	return fouls{found}
}

func (q question) start() (*rules.Game, error) {
	if _, err := rules.New(q.Game, q.Opening); err != nil {
		return nil, err
	}
	var stones [2][]rules.Point
	for i, names := range [][]string{q.Black, q.White} {
		for _, name := range names {
			p, err := rules.ParsePoint(name, q.Game.Size())
			if err != nil {
				return nil, err
			}
			stones[i] = append(stones[i], p)
		}
	}
	return rules.NewFrom(rules.Setup{Variant: q.Game, Opening: q.Opening, Black: stones[0], White: stones[1]})
}

func playAll(game *rules.Game, moves []string) *refusal {
	for i, text := range moves {
		action, err := rules.ParseAction(text, game.Size())
		if err == nil {
			err = game.Follow(action)
		}
		if err != nil {
			return &refusal{Error: "illegal-move", Move: i + 1, Cause: codeOf(err), Reason: err.Error()}
		}
	}
	return nil
}

func playOut(game *rules.Game, moves []string) any {
	if refused := playAll(game, moves); refused != nil {
		return refused
	}
	outcome := game.Outcome()
	v := verdict{Result: "none", End: outcome.End}
	if outcome.Over {
		v.Result = cmp.Or(outcome.Winner.String(), "draw")
	}
	if outcome.Foul != nil {
		v.Foul = outcome.Foul.Kind
	}
	if game.Variant() == rules.Pente {
		v.Pairs = []int{game.Pairs(rules.Black), game.Pairs(rules.White)}
	}
	return v
}

func badRequest(err error) refusal {
	return refusal{Error: "bad-request", Cause: codeOf(err), Reason: err.Error()}
}

func codeOf(err error) string {
	if refused, ok := errors.AsType[*rules.Error](err); ok {
		return refused.Code
	}
	return ""
}
