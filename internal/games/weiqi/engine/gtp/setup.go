package gtp

import (
	"context"
	"errors"
	"strconv"

	"github.com/herna-hall/herna/internal/games/weiqi/engine"
	"github.com/herna-hall/herna/rules/weiqi"
)

type session struct {
	Options
	ctx    context.Context
	engine *engine.Engine
	game   *weiqi.Game
	// undos has the game's length before each move that was asked for.
	undos  []int
	clocks clocks
	over   bool
}

func (s *session) begin(settings weiqi.Settings) error {
	g, err := weiqi.New(settings)
	if err == nil {
		s.game, s.undos, s.clocks.left = g, nil, nil
	}
	return err
}

// replay keeps the game as it was after an error.
func (s *session) replay(settings weiqi.Settings, moves []weiqi.Point) error {
	g, _, err := weiqi.Replay(settings, moves)
	if err == nil {
		s.game = g
	}
	return err
}

func (s *session) cleared() weiqi.Settings {
	old := s.game.Settings()
	return weiqi.Settings{Size: old.Size, Rules: old.Rules, Komi: old.Komi}
}

func (s *session) boardSize(arguments []string) (_ string, err error) {
	settings := s.cleared()
	if settings.Size, err = strconv.Atoi(arguments[0]); err != nil {
		return "", errSyntax
	}
	if s.begin(settings) != nil {
		return "", errors.New("unacceptable size")
	}
	return "", nil
}

func (s *session) komi(arguments []string) (_ string, err error) {
	settings := s.game.Settings()
	if settings.Komi, err = strconv.ParseFloat(arguments[0], 64); err != nil {
		return "", errSyntax
	}
	return "", s.replay(settings, s.game.Moves())
}

func (s *session) rules(arguments []string) (string, error) {
	settings := s.game.Settings()
	settings.Rules = weiqi.Rules(arguments[0])
	return "", s.replay(settings, s.game.Moves())
}

func (s *session) handicap(stones []weiqi.Point) error {
	if size := s.game.Size(); len(s.game.Stones(weiqi.None)) < size*size {
		return errors.New("board not empty")
	}
	settings := s.cleared()
	settings.Handicap, settings.Black = len(stones), stones
	if len(stones) < 2 || s.begin(settings) != nil {
		return errors.New("bad vertex list")
	}
	return nil
}

func (s *session) fixedHandicap(arguments []string) (string, error) {
	count, err := strconv.Atoi(arguments[0])
	if err != nil {
		return "", errSyntax
	}
	stones := weiqi.HandicapPoints(s.game.Size(), count)
	if len(stones) == 0 {
		return "", errors.New("invalid number of stones")
	}
	return labels(stones), s.handicap(stones)
}

// placeHandicap takes the fixed points, and so no more than nine, as the protocol allows.
func (s *session) placeHandicap(arguments []string) (string, error) {
	if count, err := strconv.Atoi(arguments[0]); err == nil && count > weiqi.MaxHandicap && count < s.game.Size()*s.game.Size() {
		arguments = []string{strconv.Itoa(weiqi.MaxHandicap)}
	}
	return s.fixedHandicap(arguments)
}

func (s *session) setHandicap(arguments []string) (string, error) {
	var stones []weiqi.Point
	for _, label := range arguments {
		p, err := weiqi.ParseLabel(label, s.game.Size())
		if err != nil {
			return "", errors.New("bad vertex list")
		}
		stones = append(stones, p)
	}
	return "", s.handicap(stones)
}
