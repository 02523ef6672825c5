package events

import (
	"slices"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/embeds"
	"github.com/herna-hall/herna/web/internal/kit"
)

type leagueView struct {
	heading
	Problem string
	Typed   typed
	Table   []teamRow
	Season  []roundRow
	Duties  duties
	Invited []string
	Embeds  []embeds.Snippet

	Organises, Edits, MayEnter, Awaited bool
}

type teamRow struct {
	pairing.TeamStanding
	Number        int
	Name, Captain string
	Players       int
	Scored        points
	Meetings      [][]meeting // with each team, in the table's order
}

// meeting is a match from one team's side.
type meeting struct {
	Match  int
	Scored points
}

type roundRow struct {
	Round   int
	Matches []matchRow
}

type matchRow struct {
	contests.Match
	Names           [2]string
	Score           [2]points
	Begun, Complete bool
}

// league reads the path's league as the sender may see it.
func (f *feature) league(r *kit.Request, match int) (tourney.League, error) {
	id, err := r.PathID("id")
	if err != nil {
		return tourney.League{}, err
	}
	l, err := contests.FindLeague(r.Context(), f.Store, id, match)
	if err == nil {
		tourney.League{League: l}.SealFor(actorOf(r))
		err = f.admitReader(r, l.Event)
	}
	return tourney.League{League: l}, err
}

func matchRowOf(l tourney.League, m contests.Match) matchRow {
	result := l.Result(m)
	score, complete := result.Score()
	return matchRow{
		Match: m, Names: [2]string{l.Team(m.Teams[0]).Name, l.Team(m.Teams[1]).Name}, Score: [2]points{points(score[0]), points(score[1])},
		Begun: slices.ContainsFunc(result.Games, func(o pairing.Outcome) bool { return o != pairing.Pending }), Complete: complete,
	}
}

func leagueTable(l tourney.League) []teamRow {
	var table []teamRow
	lines := map[int]int{}
	for i, s := range l.Table() {
		team := l.Team(int(s.Team))
		row := teamRow{
			TeamStanding: s, Number: team.Number, Name: team.Name, Players: len(l.Roster(team.Number)),
			Scored: points(s.For), Meetings: make([][]meeting, len(l.Teams)),
		}
		if captain := l.Player(team.Captain); captain != nil {
			row.Captain = captain.Nick
		}
		table, lines[team.Number] = append(table, row), i
	}
	for _, m := range l.Matches {
		row := matchRowOf(l, m)
		for side, team := range m.Teams {
			if against := &table[lines[team]].Meetings[lines[m.Teams[1-side]]]; row.Complete {
				*against = append(*against, meeting{m.Number, row.Score[side]})
			}
		}
	}
	return table
}

func (f *feature) showLeague(r *kit.Request, problem string) error {
	l, err := f.league(r, 0)
	if err != nil {
		return err
	}
	by := actorOf(r)
	v := leagueView{
		heading: heading{l.Event}, Problem: problem, Typed: typedIn(r), Table: leagueTable(l), Duties: dutiesOf(l, by),
		Organises: by.Organises(l.Event), Edits: mayEdit(by, l.Event), Awaited: l.Awaited(by.Now),
	}
	v.MayEnter = l.Status == contests.Scheduled && (v.Organises || r.Has(kit.Member) && !l.Vetted && l.Player(by.ID) == nil && l.OpenTo(by.ID))
	if v.Invited, err = f.invitedTo(r, l.Event); err != nil {
		return err
	}
	for _, m := range l.Matches {
		if len(v.Season) < m.Round {
			v.Season = append(v.Season, roundRow{Round: m.Round})
		}
		v.Season[m.Round-1].Matches = append(v.Season[m.Round-1].Matches, matchRowOf(l, m))
	}
	v.Embeds = snippetsOf(r, l.Event)
	return f.leaguePage.Render(r, head(l.Name), v)
}

type teamView struct {
	heading
	Problem string
	Typed   typed
	Team    contests.Team
	Roster  []rosterRow
	Matches []matchRow
	Reader  int64

	Manages, Removes bool
}

type rosterRow struct {
	contests.TeamPlayer
	Games  int
	Scored points
}

func (f *feature) showTeam(r *kit.Request, problem string) error {
	l, err := f.league(r, 0)
	if err != nil {
		return err
	}
	team, by := l.Team(number(r.PathValue("team"))), actorOf(r)
	if team == nil {
		return kit.ErrNotFound
	}
	v := teamView{heading: heading{l.Event}, Problem: problem, Typed: typedIn(r), Team: *team, Reader: by.ID, Manages: l.Manages(by, team.Number)}
	v.Removes = l.Status == contests.Scheduled && l.MayRemove(by, team.Number)
	for _, p := range l.Roster(team.Number) {
		row := rosterRow{TeamPlayer: p}
		for _, x := range l.Fixtures {
			if side := slices.Index(x.Players[:], p.Account); side >= 0 && x.Outcome != "" {
				row.Games++
				row.Scored += points(pairing.Outcome(x.Outcome).Points()[side])
			}
		}
		v.Roster = append(v.Roster, row)
	}
	for _, m := range l.Matches {
		if slices.Contains(m.Teams[:], team.Number) {
			v.Matches = append(v.Matches, matchRowOf(l, m))
		}
	}
	return f.teamPage.Render(r, head(team.Name+" · "+l.Name), v)
}
