package jabber

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
)

const (
	outcomeEvery = 100 * time.Millisecond
	// outcomePatience is how long a member waits before hearing that the game's room has yet to answer.
	outcomePatience = 20 * time.Second
)

// carryOut has the game's home room take the actions in turn, and tells the member how the game then stands.
func (t *talk) carryOut(p position, actions ...string) error {
	var done []string
	for _, action := range actions {
		outcome, err := t.order(p, action)
		if err != nil {
			return err
		} else if !outcome.Done {
			return t.refuse("jabber.pending", "text", p.valueOf(action), "number", p.ID)
		}
		before := p
		if p, err = t.load(p.Code); err != nil {
			return err
		}
		if outcome.Refusal != "" {
			return t.show(p, t.whyRefused(p.valueOf(action), outcome))
		}
		// Anything else that has happened meanwhile makes a position that the member has not seen.
		if done = append(done, p.valueOf(action)); len(p.play.Steps) != len(before.play.Steps)+1 {
			break
		}
	}
	return t.confirm(p, t.T("jabber.done", "number", p.ID, "text", strings.Join(done, " ")))
}

func (p position) valueOf(action string) string {
	_, value := game.Operation(action)
	return p.play.View().Layout.Shown(value)
}

// order waits for the room, which carries an order out once, and only at the position's step.
func (t *talk) order(p position, action string) (outcome correspondence.Outcome, err error) {
	order := correspondence.Order{Key: "jabber:" + rand.Text(), Code: p.Code, Account: t.member.ID, Step: p.Step, Action: action}
	err = t.Store.Write(t.ctx, func(tx *store.Tx) error { return correspondence.Submit(t.ctx, tx, order) })
	for began := time.Now(); err == nil && !outcome.Done && time.Since(began) < outcomePatience && sleep(t.ctx, outcomeEvery); {
		outcome, err = correspondence.OutcomeOf(t.ctx, t.Store, order.Key)
	}
	return outcome, err
}

func (t *talk) whyRefused(value string, outcome correspondence.Outcome) string {
	if outcome.Refusal == string(wire.StaleStep) {
		return t.T("jabber.unseen", "text", value)
	}
	keys := []string{"room.error." + outcome.Reason, "room.error." + outcome.Refusal, "room.error.other"}
	return t.T(keys[slices.IndexFunc(keys, t.Has)], "code", outcome.Refusal)
}

// confirm sends the board only if there is more to decide, or nothing more at all.
func (t *talk) confirm(p position, done string) error {
	if p.over() || p.prompt() != nil {
		return t.show(p, done)
	}
	waiting, err := t.othersWaiting(p.ID)
	if err == nil {
		err = t.focusOn(p)
	}
	if err != nil {
		return err
	}
	return t.say(done+" "+t.question(p), waiting)
}
