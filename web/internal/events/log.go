package events

import (
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

type logView struct {
	heading
	Acts  []logRow
	Pager *kit.Pager
}

type logRow struct {
	contests.Act
	Players [2]string // of the game that it is about, in the order of its outcome
}

func (f *feature) showLog(r *kit.Request) error {
	e, err := f.event(r)
	if err != nil {
		return err
	}
	v := logView{heading: heading{e}, Pager: r.Pager(100)}
	acts, err := contests.Log(r.Context(), f.Store, e.ID, v.Pager.Ahead())
	if err != nil {
		return err
	}
	playersIn, err := f.playersIn(r, e)
	if err != nil {
		return err
	}
	for _, act := range kit.Trim(v.Pager, acts) {
		v.Acts = append(v.Acts, logRow{act, playersIn(act)})
	}
	return f.logPage.Render(r, head(e.Name+" · "+r.T("tournament.log")), v)
}

// playersIn returns a function that names the players of the game which a line is about, if any.
func (f *feature) playersIn(r *kit.Request, e contests.Event) (func(contests.Act) [2]string, error) {
	if e.Format == contests.TeamLeague {
		l, err := f.league(r, 0)
		return func(act contests.Act) [2]string {
			if x := l.FixtureIn(act); x != nil {
				return x.Nicks
			}
			return [2]string{}
		}, err
	}
	t, err := f.tournament(r)
	if err != nil {
		return nil, err
	}
	nicks := nicksOf(t)
	return func(act contests.Act) [2]string {
		if p := t.Pairing(act.Round, act.Board); p != nil {
			return [2]string{nicks[p.Players[0]], nicks[p.Players[1]]}
		}
		return [2]string{}
	}, nil
}
