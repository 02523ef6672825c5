package games

import "github.com/herna-hall/herna/internal/game"

// HeadBytes is how much of a file Claimant needs.
const HeadBytes = 4096

// WithFiles gives the game of that name if it reads its own files, and else nil.
func WithFiles(name string) *game.Module {
	if module, err := Find(name); err == nil && module.Files != nil {
		return module
	}
	return nil
}

// Claimant gives the game with Files that a file which begins so can only be of, or nil.
func Claimant(head []byte) *game.Module {
	for _, module := range All {
		if module.Files != nil && module.Files.Claims(head) {
			return module
		}
	}
	return nil
}

// Lookalike gives a game that a file which none claims could also be of, or nil.
func Lookalike(head []byte) *game.Module {
	for _, module := range All {
		if files, ok := module.Files.(game.Lookalike); ok && files.MayBe(head) {
			return module
		}
	}
	return nil
}

// BeginRecord starts a game whose moves a record has. An opening that the hall would deal is among those.
func BeginRecord(spec game.Spec) (*game.Play, error) {
	play, err := Replay(spec)
	if err == nil && play.Prompt(game.Hall) != nil {
		spec.Opening = ""
		play, err = Replay(spec)
	}
	if err != nil {
		return nil, err
	}
	if recorded, ok := play.Position.(game.Recorded); ok {
		play = game.Begin(recorded.AsRecord())
	}
	return play, nil
}
