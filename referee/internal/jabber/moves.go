package jabber

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
)

var (
	pointPattern = regexp.MustCompile(`^[a-z][0-9]{1,2}$`)
	// operations may stand before their values, as in "declare 5", and say nothing that the prompt does not.
	operations = []string{game.OpMove, game.OpChoose, game.OpDeclare, game.OpOffer, game.OpPick, game.OpMark}
)

// meant loads the game that a command is for: the one that it names, or else the one in focus.
func (t *talk) meant() (position, error) {
	if t.game == 0 && (t.quotes || t.message.Received.Before(t.member.FocusAt)) {
		return t.numbered(0)
	}
	return t.numbered(cmp.Or(t.game, t.member.Focus))
}

// hasSeen tells whether the message can be an answer to the position, which must have been sent before it came.
func (t *talk) hasSeen(p position) (bool, error) {
	last, err := gateway.LastBoard(t.ctx, t.Store, t.member.ID, p.ID)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return last.Step == p.Step && last.At.Before(t.message.Received), err
}

// inSeenPosition runs do if the game stands as the member last saw it, and otherwise shows how it stands.
func (t *talk) inSeenPosition(p position, do func() error) error {
	// Claimed even if it is then refused, or a copy could succeed in a later position.
	if err := t.claim(); err != nil {
		if words, refused := errors.AsType[refusal](err); refused {
			return t.show(p, string(words))
		}
		return err
	}
	if seen, err := t.hasSeen(p); err != nil {
		return err
	} else if !seen {
		return t.show(p, t.T("jabber.unseen", "text", t.quoted()))
	}
	return do()
}

// move takes whatever is no other command.
func (t *talk) move() error {
	p, err := t.meant()
	var choices []string
	if err == nil && p.prompt() != nil {
		choices = p.prompt().Choices
	}
	moveLike := pointPattern.MatchString(t.verb) || slices.Contains(slices.Concat(operations, choices, []string{game.Pass, "black", "white"}), t.verb)
	if !moveLike && (t.game == 0 || number(t.verb) == 0) {
		return t.puzzled("jabber.unknown")
	} else if err != nil {
		return t.spend(err)
	}
	return t.inSeenPosition(p, func() error {
		actions, err := t.actionsIn(p)
		if err != nil {
			return err
		}
		return t.carryOut(p, actions...)
	})
}

// spend claims a move that found no game, so that a copy of it cannot find one later.
func (t *talk) spend(cause error) error {
	if _, refused := errors.AsType[refusal](cause); refused {
		return cmp.Or(t.claim(), cause)
	}
	return cause
}

// actionsIn tries the words on a copy of the position, so that either all of them are ordered or none.
func (t *talk) actionsIn(p position) (actions []string, err error) {
	if p.prompt() == nil {
		waiting, err := t.othersWaiting(p.ID)
		return nil, cmp.Or(err, error(refusal(joinLines(t.T("jabber.not-your-turn", "number", p.ID), waiting))))
	}
	trial := p.play.Clone()
	for _, word := range t.words {
		prompt := trial.Prompt(p.you)
		if prompt == nil {
			return nil, t.illegal(p, t.T("jabber.too-many", "text", word))
		}
		if slices.Contains(operations, word) && !slices.Contains(prompt.Choices, word) {
			continue
		}
		action := game.Typed(word, prompt, trial.View())
		if _, err := trial.Apply(p.you, action); err != nil {
			rule, _ := errors.AsType[game.Illegal](err)
			return nil, t.illegal(p, t.T("jabber.illegal", "text", clipped(word))+t.brokenRule(string(rule)))
		}
		actions = append(actions, action)
	}
	if actions == nil {
		return nil, refusal(t.question(p))
	}
	return actions, nil
}

func (t *talk) illegal(p position, why string) error { return refusal(joinLines(why, t.question(p))) }

// brokenRule leaves out the zone, whose words speak of a shaded board. The question names it.
func (t *talk) brokenRule(rule string) string {
	if key := "board.refused." + rule; t.Has(key) {
		return " " + t.T(key)
	}
	if key := "room.error." + rule; t.Has(key) && rule != "outside-zone" {
		return " " + t.T(key)
	}
	return ""
}

// giveUp wants the game's number, so that one word typed in passing ends no game.
func (t *talk) giveUp() error {
	p, err := t.meant()
	if err != nil {
		return err
	}
	if t.game == 0 {
		_, opponent := p.Opponent(t.member.ID)
		return t.refuse("jabber.confirm", "nick", opponent, "text", t.verb, "number", p.ID)
	}
	if err := t.claim(); err != nil {
		return err
	}
	return t.carryOut(p, t.verb)
}

func (t *talk) answerDraw() error {
	p, err := t.meant()
	if err != nil {
		return t.spend(err)
	}
	return t.inSeenPosition(p, func() error { return t.carryOut(p, t.verb) })
}
