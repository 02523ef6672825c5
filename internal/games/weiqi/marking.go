package weiqi

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/weiqi"
)

const (
	// mostMarks is each player's share of one marking.
	mostMarks = 50

	codeNoMarksLeft game.Illegal = "no-marks-left"
	codeMarking     game.Illegal = "marking"
)

// marking is the agreement on dead stones. Its counts are replaced and never changed, so a copy may share them.
type marking struct {
	proposal, count weiqi.Count
	accepted        [2]bool
	marks           [2]int
	// next is the player waited for: whoever has not accepted, and of two the one who marked last.
	next game.Player
}

func (m *marking) amended() bool { return !slices.Equal(m.count.Dead, m.proposal.Dead) }

func proposal(dead []weiqi.Point) string {
	return game.Action(game.OpPropose, strings.Join(weiqi.Names(dead), ","))
}

// Silence makes the position a game.Settler.
func (p *position) Silence() string {
	if p.marking == nil || p.counted {
		return ""
	}
	return game.Action(game.OpSilence, colours[p.marking.next].String())
}

// hear carries out an action of the hall.
func (p *position) hear(action string) error {
	op, list := game.Operation(action)
	switch m := p.marking; {
	case m != nil && action == p.Silence():
		if m.amended() { // an opponent's marks are never accepted unseen
			m.count, m.accepted = m.proposal, [2]bool{}
		}
		p.accept(m.next)
		return nil
	case op != game.OpPropose || !p.stopped():
		return game.NotYourTurn
	}
	dead, err := weiqi.ParsePoints(strings.FieldsFunc(list, func(r rune) bool { return r == ',' }), p.game.Size())
	if err != nil {
		return err
	}
	count, err := p.game.Count(dead)
	if err == nil {
		p.marking = &marking{proposal: count, count: count, next: playerOf(p.game.Turn())}
	}
	return err
}

func (p *position) promptToMark(player game.Player) *game.Prompt {
	prompt := &game.Prompt{Op: game.OpMark, Choices: []string{game.Accept, game.PlayOn}}
	if p.marking.accepted[player] {
		prompt.Choices = []string{game.PlayOn}
	}
	if p.marking.marks[player] == mostMarks {
		prompt.Op = game.OpChoose
	}
	return prompt
}

// settle carries out a player's action during a marking.
func (p *position) settle(by game.Player, action string) error {
	switch op, value := game.Operation(action); {
	case op == game.OpDead, op == game.OpAlive:
		return p.mark(by, value, op == game.OpDead)
	case op != game.OpChoose || !slices.Contains(p.promptToMark(by).Choices, value):
		return codeMarking
	case value == game.Accept:
		p.accept(by)
	default:
		p.game.Resume()
		p.marking, p.returns, p.resumedAt = nil, p.returns+1, p.moves
	}
	return nil
}

func (p *position) accept(by game.Player) {
	m := p.marking
	m.accepted[by], m.next = true, 1-by
	p.counted = m.accepted[1-by]
}

func (p *position) mark(by game.Player, point string, dead bool) error {
	m := p.marking
	at, err := weiqi.ParsePoint(point, p.game.Size())
	switch {
	case err != nil:
		return err
	case m.marks[by] == mostMarks:
		return codeNoMarksLeft
	case at == weiqi.Pass || p.game.At(at) == weiqi.None:
		return game.Illegal(weiqi.CodeNoStone)
	}
	chain, _ := p.game.Chain(at)
	marked := slices.DeleteFunc(slices.Clone(m.count.Dead), func(stone weiqi.Point) bool { return slices.Contains(chain, stone) })
	if dead {
		marked = append(marked, at)
	}
	count, err := p.game.Count(marked)
	if err == nil {
		m.count, m.accepted, m.next = count, [2]bool{}, by
		m.marks[by]++
	}
	return err
}

// answer accepts a marking that takes nothing from the player's result by the hall's proposal, and else plays on.
func (m *marking) answer() string {
	now, proposed := m.count.Margin(), m.proposal.Margin()
	if m.next == game.Other {
		now, proposed = -now, -proposed
	}
	if now >= proposed || now > 0 {
		return game.Action(game.OpChoose, game.Accept)
	}
	return game.Action(game.OpChoose, game.PlayOn)
}
