package jabber

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/gateway"
)

// mostLines keeps a list far below the smallest stanza that a server must accept, which is 10,000 bytes.
const mostLines = 20

// position is one of a member's games as it stands.
type position struct {
	correspondence.Game
	play *game.Play
	you  game.Player
}

func (t *talk) load(code string) (position, error) {
	found, err := correspondence.Find(t.ctx, t.Store, code)
	if err != nil {
		return position{}, err
	}
	p := position{Game: found, you: game.Player(slices.Index(found.Players[:], t.member.ID))}
	p.play, err = games.Replay(found.Spec, found.Actions...)
	return p, err
}

func (p position) over() bool { return !p.Ended.IsZero() }

func (p position) colour() string {
	if black, _ := p.play.Colours(); black == p.you {
		return "black"
	}
	return "white"
}

// prompt is nil unless the member has something to decide.
func (p position) prompt() *game.Prompt {
	if p.over() {
		return nil
	}
	return p.play.Prompt(p.you)
}

func (t *talk) running() ([]correspondence.Summary, error) {
	return correspondence.List(t.ctx, t.Store, t.member.ID)
}

// numbered loads a running game of the member's.
func (t *talk) numbered(id int64) (position, error) {
	running, err := t.running()
	if err != nil {
		return position{}, err
	}
	switch i := slices.IndexFunc(running, func(g correspondence.Summary) bool { return g.ID == id }); {
	case i >= 0:
		return t.load(running[i].Code)
	case len(running) == 0:
		return position{}, t.refuse("jabber.no-games")
	case t.game != 0:
		return position{}, t.refuse("jabber.no-such-game", "number", id)
	}
	return position{}, t.whichGame(running)
}

func (t *talk) whichGame(running []correspondence.Summary) error {
	return refusal(joinLines(t.T("jabber.which-game", "example", fmt.Sprint(running[0].ID, " ", t.quoted())), t.gameLines(running)))
}

func (t *talk) listGames() error {
	running, err := t.running()
	if err != nil {
		return err
	} else if len(running) == 0 {
		return t.refuse("jabber.no-games")
	}
	return t.say(t.gameLines(running), t.T("jabber.games-hint", "number", running[0].ID))
}

func (t *talk) gameLines(running []correspondence.Summary) string {
	var lines []string
	for _, g := range running[:min(len(running), mostLines)] {
		_, opponent := g.Opponent(t.member.ID)
		turn := t.T("room.guide.move.theirs", "nick", opponent)
		if g.Turn == t.member.ID {
			turn = t.T("room.guide.move.mine") + " " + t.deadline(g)
		}
		lines = append(lines, fmt.Sprintf("%d · %s · %s · %s", g.ID, opponent, t.NameOf("game", g.Spec.Game), turn))
	}
	if more := len(running) - len(lines); more > 0 {
		lines = append(lines, t.T("room.people.more", "count", more))
	}
	return joinLines(lines...)
}

func (t *talk) showNext() error {
	running, err := t.running()
	if err != nil {
		return err
	} else if len(running) == 0 || running[0].Turn != t.member.ID {
		return t.refuse("jabber.none-waits")
	}
	p, err := t.load(running[0].Code)
	if err != nil {
		return err
	}
	return t.show(p, "")
}

func (t *talk) showBoard() error {
	p, err := t.meant()
	if err != nil {
		return err
	}
	return t.show(p, "")
}

// show answers with a board, which the member's next move is then for.
func (t *talk) show(p position, preface string) error {
	if err := t.focusOn(p); err != nil {
		return err
	}
	return t.say(preface, t.describe(p))
}

func (t *talk) focusOn(p position) error {
	t.member.Focus, t.member.FocusAt = p.ID, time.Time{}
	return t.remember(p)
}

// remember comes before a board is sent, so that the quickest answer finds it.
func (t *talk) remember(p position) error {
	return gateway.Show(t.ctx, t.Store, t.member, gateway.Board{Game: p.ID, Step: p.Step, At: time.Now()})
}

// othersWaiting names the other games in which it is the member's turn, if there are any.
func (t *talk) othersWaiting(except int64) (string, error) {
	running, err := t.running()
	var numbers []string
	for _, g := range running {
		if g.Turn == t.member.ID && g.ID != except && len(numbers) < mostLines {
			numbers = append(numbers, strconv.FormatInt(g.ID, 10))
		}
	}
	if numbers == nil {
		return "", err
	}
	return t.T("jabber.others-wait", "numbers", strings.Join(numbers, ", ")), err
}
