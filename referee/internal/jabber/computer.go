package jabber

import (
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

const (
	usualLevel   = 3
	computerDays = 14
)

// match is what "play renju rif 4 white" asks for. The game comes first, and the rest in any order or not at all.
type match struct {
	module *game.Module
	spec   game.Spec
	level  int64
	opens  bool // the member does
}

func parseMatch(words []string) (m match, ok bool) {
	if len(words) == 0 {
		return m, false
	}
	var err error
	if m.module, err = games.Find(words[0]); err != nil || m.module.Engine == nil {
		return m, false
	}
	m.spec.Game, m.level, m.opens = words[0], usualLevel, mathrand.IntN(2) == 0 //nolint:gosec // a coin
	options := map[string]any{}
	for _, word := range words[1:] {
		switch {
		case number(word) >= 1 && number(word) <= game.Levels:
			m.level = number(word)
		case word == "black", word == "white":
			m.opens = word == "black"
		case slices.Contains(m.module.Openings, word):
			m.spec.Opening = word
		case strings.Contains(word, "="):
			name, value, _ := strings.Cut(word, "=")
			if options[name] = value; value == "0" || number(value) > 0 {
				options[name] = number(value)
			}
		default:
			return m, false
		}
	}
	m.spec.Options = game.Options(wire.Encode(options))
	m.spec, err = m.module.Complete(m.spec, nil)
	return m, err == nil
}

func (t *talk) playComputer() error {
	m, ok := parseMatch(t.words[1:])
	if !ok || !t.hall().Offers(m.spec.Game) {
		return refusal(t.matchesOnOffer())
	}
	if err := t.claim(); err != nil {
		return err
	}
	if err := t.mayPlayComputer(); err != nil {
		return err
	}
	computer, err := users.ComputerNamed(t.ctx, t.Store, fmt.Sprint("Computer-", m.level))
	if err != nil {
		return err
	}
	begun := correspondence.New{
		Code: strings.ToLower(rand.Text()[:12]), Room: t.HomeRoom, Spec: m.spec, Class: games.ClassOf(m.module.Info),
		Days: computerDays, Players: [2]int64{t.member.ID, computer.ID},
	}
	if !m.opens {
		slices.Reverse(begun.Players[:])
	}
	if err := t.Store.Write(t.ctx, func(tx *store.Tx) error { return correspondence.Begin(t.ctx, tx, begun) }); err != nil {
		return err
	}
	return t.showBegun(begun.Code)
}

func (t *talk) mayPlayComputer() error {
	if rated, err := played.PlaysRated(t.ctx, t.Store, t.member.ID); err != nil {
		return err
	} else if rated {
		return t.refuse("room.error.playing-rated")
	}
	free, err := correspondence.HasRoom(t.ctx, t.Store, t.member.ID)
	if err == nil && !free {
		return t.refuse("jabber.too-many-games")
	}
	return err
}

func (t *talk) matchesOnOffer() string {
	var lines []string
	hall, usual := t.hall(), games.Usual
	offered := games.Among(hall.Offers)
	if !hall.Offers(usual.Game) {
		usual = game.Spec{Game: offered[0].Name, Opening: offered[0].Openings[0]}
	}
	for _, module := range offered {
		if module.Engine != nil {
			words := slices.Clone(module.Openings)
			for _, option := range module.Options {
				words = append(words, fmt.Sprint(option.Name, "=", option.Values[0]))
			}
			lines = append(lines, fmt.Sprintf("`play %s` · %s", module.Name, strings.Join(words, ", ")))
		}
	}
	example := fmt.Sprintf("play %s %s %d black", usual.Game, usual.Opening, usualLevel)
	return joinLines(t.T("jabber.play-how", "levels", game.Levels, "example", example), joinLines(lines...))
}

func (t *talk) showBegun(code string) error {
	p, err := t.load(code)
	if err != nil {
		return err
	}
	return t.show(p, t.T("jabber.begun"))
}
