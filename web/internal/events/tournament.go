package events

import (
	"slices"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/embeds"
	"github.com/herna-hall/herna/web/internal/kit"
)

const crossTableSize = 100

type tournamentView struct {
	heading
	Problem string
	Typed   typed
	Member  bool
	State   contests.EntryState // the reader's
	Reader  string
	Barred  bool // the reader is not in the field
	Invited []string
	Mine    []boardRow // the reader's running games by days

	Organises, Corrects, Edits bool

	Entries []contests.Entry // before the first round
	Table   crossTable
	Pager   *kit.Pager
	Shown   int // the round whose boards are listed in place of the table, or 0
	Boards  []boardRow
	LiveURL string
	Head    cupView
	Embeds  []embeds.Snippet
}

type boardRow struct {
	contests.Pairing
	First, Second string
	Result        outcome
}

// Played lists the rounds so far.
func (v tournamentView) Played() []int {
	rounds := make([]int, v.Round)
	for i := range rounds {
		rounds[i] = i + 1
	}
	return rounds
}

func (f *feature) tournament(r *kit.Request) (tourney.Tournament, error) {
	id, err := r.PathID("id")
	if err != nil {
		return tourney.Tournament{}, err
	}
	t, err := contests.FindTournament(r.Context(), f.Store, id)
	if err == nil {
		err = f.admitReader(r, t.Event)
	}
	return tourney.Tournament{Tournament: t}, err
}

// liveURL is where the script fetches a page's live part, which the query's "part" names.
func liveURL(r *kit.Request, part string) string {
	query := r.URL.Query()
	query.Set("part", part)
	return r.URL.EscapedPath() + "?" + query.Encode()
}

// livePart takes "part" out of the query, so that it gets into no link.
func livePart(r *kit.Request) string {
	query := r.URL.Query()
	part := query.Get("part")
	query.Del("part")
	r.URL.RawQuery = query.Encode()
	return part
}

func (f *feature) showTournament(r *kit.Request, problem string) error {
	t, err := f.tournament(r)
	if err != nil {
		if e, failed := f.event(r); failed == nil && e.Format == contests.TeamLeague {
			return r.Redirect(eventURL(e)) // a game knows its event's number, but not its kind
		}
		return err
	}
	by, part := actorOf(r), livePart(r)
	v := tournamentView{
		heading: heading{t.Event}, Problem: problem, Typed: typedIn(r), Member: r.Has(kit.Member), Pager: r.Pager(crossTableSize), LiveURL: liveURL(r, "live"),
		Organises: by.Organises(t.Event), Corrects: by.Arbitrates(t.Event) && (t.Status == contests.Finished || t.ByDays() && t.Status.Live()), Edits: mayEdit(by, t.Event),
	}
	if entry := t.Entry(by.ID); entry != nil {
		v.State, v.Reader = entry.State, entry.Nick
	}
	v.Barred = !t.OpenTo(by.ID)
	if v.Invited, err = f.invitedTo(r, t.Event); err != nil {
		return err
	}
	if t.ByDays() && t.Status.Live() {
		v.Mine = rowsOf(t, t.RunningOf(by.ID))
	}
	switch round := number(r.Line("round")); {
	case t.Round == 0:
		for _, entry := range t.Entries {
			if entry.State == contests.EntryEntered || entry.State == contests.EntryApplied || entry.State == contests.EntryRefused && v.Organises {
				v.Entries = append(v.Entries, entry)
			}
		}
	case round >= 1 && round <= t.Round:
		v.Shown, v.Boards = round, boardsOf(t, round)
		if t.Format == contests.Arena {
			v.Boards = kit.Trim(v.Pager, v.Boards[min(v.Pager.Offset(), len(v.Boards)):])
		}
	default:
		v.Table, v.Head = newCrossTable(t), newCupView(t, by.ID)
		v.Table.Rows = kit.Trim(v.Pager, v.Table.Rows[min(v.Pager.Offset(), len(v.Table.Rows)):])
	}
	if part == "live" {
		return f.tournamentPage.RenderPart(r, part, v)
	}
	v.Embeds = snippetsOf(r, t.Event)
	return f.tournamentPage.Render(r, head(t.Name), v)
}

func nicksOf(t tourney.Tournament) map[int64]string {
	nicks := make(map[int64]string, len(t.Entries))
	for _, entry := range t.Entries {
		nicks[entry.Account] = entry.Nick
	}
	return nicks
}

func boardsOf(t tourney.Tournament, round int) []boardRow {
	return rowsOf(t, slices.DeleteFunc(slices.Clone(t.Pairings), func(p contests.Pairing) bool { return p.Round != round }))
}

func rowsOf(t tourney.Tournament, pairings []contests.Pairing) (boards []boardRow) {
	nicks := nicksOf(t)
	for _, p := range pairings {
		boards = append(boards, boardRow{p, nicks[p.Players[0]], nicks[p.Players[1]], outcome(p.Outcome)})
	}
	return boards
}

func decisionOf(r *kit.Request) tourney.Decision {
	d := tourney.Decision{Outcome: pairing.Outcome(r.Line("outcome")), Reason: r.Line("reason")}
	if r.PostForm.Has("was") {
		d.Was = new(r.Line("was"))
	}
	return d
}

// changeTournament does what can be done before entry opens and after the end, and all of a round robin by days.
func (f *feature) changeTournament(r *kit.Request) (string, error) {
	id, err := r.PathID("id")
	if err != nil {
		return "", err
	}
	people, err := users.People(r.Context(), f.Store, []int64{r.Account.ID})
	if err != nil {
		return "", err
	}
	by, action, nick := actorOf(r), r.Line("do"), r.Line("nick")
	return "", contests.ChangeTournament(r.Context(), f.Store, id, func(stored *contests.Tournament) error {
		switch t := (tourney.Tournament{Tournament: stored}); action {
		case "enter":
			return t.Enter(people[by.ID], by.Now)
		case "withdraw":
			return t.Withdraw(by.ID, by.Now)
		case "admit":
			return t.Admit(by, nick)
		case "admit-all":
			return t.AdmitAll(by)
		case "refuse":
			return t.Refuse(by, nick)
		case "hurry":
			return t.StartByDays(by)
		case "stop":
			return t.Stop(by)
		case "rule":
			return t.Rule(by, number(r.Line("round")), number(r.Line("board")), decisionOf(r))
		}
		return wire.BadRequest
	})
}
