package events

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/web/internal/kit"
)

const chatLines = 50

type matchView struct {
	heading
	Problem string
	Typed   typed
	Match   matchRow
	Overdue bool
	Awaited bool
	Boards  []matchBoard
	LineUps []lineUp
	Chat    []social.ChatLine
	Team    string // the reader's, if it plays in this match

	Arbitrates, SetsDeadline, Postpones, Agrees bool
	HallZone, Suggested                         string
}

// matchBoard shows its latest game that has begun.
type matchBoard struct {
	Number       int
	Fixtures     []matchFixture
	Time         *boardTime // nil once nothing is left to begin
	Play         *game.Play
	Black, White string // empty until the opening has settled them
}

type matchFixture struct {
	contests.Fixture
	Result   outcome
	PlayURL  string
	WatchURL string
}

// Sealed tells whether a side's player is named, but hidden from the reader.
func (x matchFixture) Sealed(side int) bool { return x.Players[side] == tourney.Sealed }

// Appoints tells whether the reader may name a time for some board.
func (v matchView) Appoints() bool {
	return v.Postpones && slices.ContainsFunc(v.Boards, func(b matchBoard) bool { return b.Time != nil })
}

type lineUp struct {
	Team   contests.Team
	Roster []contests.TeamPlayer
	Boards []lineUpBoard
	Fresh  bool // nobody is named yet, so the roster's order is only suggested
}

type lineUpBoard struct {
	Number int
	Player int64
	Done   bool
}

func (f *feature) showMatch(r *kit.Request, problem string) error {
	n := number(r.PathValue("match"))
	if n < 1 {
		return kit.ErrNotFound
	}
	l, err := f.league(r, n)
	if err != nil {
		return err
	}
	m, by, part := l.Match(n), actorOf(r), livePart(r)
	if m == nil {
		return kit.ErrNotFound
	}
	v := matchView{heading: heading{l.Event}, Problem: problem, Typed: typedIn(r), Match: matchRowOf(l, *m), Overdue: len(l.ForArbiter(by.Now)) > 0, Awaited: l.Awaited(by.Now)}
	if listed := l.Player(by.ID); listed != nil && slices.Contains(m.Teams[:], listed.Team) && part != "live" {
		v.Team = l.Team(listed.Team).Name
		if v.Chat, err = contests.TeamChat(r.Context(), f.Store, l.ID, listed.Team, by.ID, chatLines); err != nil {
			return err
		}
	}
	if part != "chat" {
		if v.Boards, err = f.matchBoards(r, l, n); err != nil {
			return err
		}
	}
	v.addControls(l, by)
	if part == "live" || part == "chat" {
		return f.matchPage.RenderPart(r, part, v)
	}
	v.HallZone, v.Suggested = f.Zone.String(), m.Due.In(f.Zone).AddDate(0, 0, l.DaysPerRound).Format(localTime)
	return f.matchPage.Render(r, head(v.Match.Names[0]+" – "+v.Match.Names[1]), v)
}

func (v *matchView) addControls(l tourney.League, by tourney.Actor) {
	v.Arbitrates = by.Arbitrates(l.Event) && l.Status != contests.Cancelled
	if v.Match.Complete || l.Status != contests.Running {
		return
	}
	v.SetsDeadline = l.SetsDeadline(by, v.Match.Number)
	v.Postpones = v.SetsDeadline
	for side, number := range v.Match.Teams {
		if l.Team(number).Captain == by.ID {
			v.Postpones, v.Agrees = true, v.Match.ProposedBy == v.Match.Teams[1-side]
		}
		if l.Manages(by, number) && slices.ContainsFunc(l.Fixtures, tourney.Unplayed) {
			v.LineUps = append(v.LineUps, lineUpOf(l, v.Match.Match, side))
		}
	}
	v.Agrees = v.Agrees || v.SetsDeadline
}

func lineUpOf(l tourney.League, m contests.Match, side int) lineUp {
	up := lineUp{Team: *l.Team(m.Teams[side]), Roster: l.Roster(m.Teams[side]), Fresh: true}
	for fixtures := range slices.Chunk(l.FixturesOf(m.Number), l.GamesPerBoard) {
		next := slices.IndexFunc(fixtures, tourney.Unplayed)
		shown := fixtures[max(next, 0)]
		up.Boards = append(up.Boards, lineUpBoard{shown.Board, shown.Players[side], next < 0})
		up.Fresh = up.Fresh && shown.Players[side] == 0
	}
	for i := 0; up.Fresh && i < min(len(up.Boards), len(up.Roster)); i++ {
		up.Boards[i].Player = up.Roster[i].Account
	}
	return up
}

func (f *feature) matchBoards(r *kit.Request, l tourney.League, match int) (boards []matchBoard, err error) {
	by := actorOf(r)
	start, err := games.Replay(l.Spec)
	if err != nil {
		return nil, err
	}
	for fixtures := range slices.Chunk(l.FixturesOf(match), l.GamesPerBoard) {
		board, latest := matchBoard{Number: fixtures[0].Board, Play: start, Time: boardTimeOf(l, by, *l.Match(match), fixtures[0].Board)}, -1
		for i, x := range fixtures {
			shown := matchFixture{Fixture: x, Result: outcome(x.Outcome)}
			if slices.Contains(x.Players[:], by.ID) && l.Playable(x.FixtureKey, by.Now) == nil {
				shown.PlayURL = playURL(l, x.FixtureKey)
			}
			if l.ByDays() && x.Code != "" && x.Outcome == "" && l.Status.Live() {
				if shown.WatchURL = correspondence.Link(l.Room, x.Code); slices.Contains(x.Players[:], by.ID) {
					shown.PlayURL = shown.WatchURL
				}
			}
			if x.Code != "" {
				latest = i
			}
			board.Fixtures = append(board.Fixtures, shown)
		}
		if latest >= 0 {
			if err := f.showGame(r, &board, &board.Fixtures[latest]); err != nil {
				return nil, err
			}
		}
		boards = append(boards, board)
	}
	return boards, nil
}

func (f *feature) showGame(r *kit.Request, board *matchBoard, x *matchFixture) error {
	stored, err := played.Find(r.Context(), f.Store, x.Code)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if stored.Ended.IsZero() && !stored.ByDays() {
		x.WatchURL = fmt.Sprintf("/play?table=%d&room=%s", stored.Table, url.QueryEscape(stored.Room))
	}
	if board.Play, err = games.Replay(stored.Spec, stored.Actions...); err != nil {
		return err
	}
	if black, settled := board.Play.Colours(); settled {
		board.Black, board.White = stored.Nicks[black], stored.Nicks[1-black]
	}
	return nil
}
