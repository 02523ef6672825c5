package played

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Company is a way to pick among an account's own games.
type Company string

// The zero Company picks them all.
const (
	RatedGames    Company = "rated"
	FriendlyGames Company = "friendly" // against people
	ProgramGames  Company = "computer" // against the computer or a bot
)

var companyClauses = map[Company]string{
	RatedGames: ` AND rated = 1`, FriendlyGames: ` AND rated = 0 AND with_program = 0`, ProgramGames: ` AND with_program = 1`,
}

// Own returns an account's finished games, newest first, without those that were aborted.
// Friendly ones are among them, which are unlisted: show them to that account alone.
func Own(ctx context.Context, s *store.Store, account int64, company Company, span store.Span) ([]Game, error) {
	side := func(column string) string {
		return `SELECT id FROM (SELECT id FROM games WHERE ` + column + ` = ? AND result <> ''` + companyClauses[company] +
			` ORDER BY id DESC` + store.Span{Limit: span.Offset + span.Limit}.SQL() + `) side`
	}
	return query.All(ctx, s.Reader, gameFields, `SELECT `+gameColumns+`
		FROM (`+side("opener_id")+` UNION `+side("other_id")+` ORDER BY id DESC`+span.SQL()+`) page
		JOIN games g ON g.id = page.id ORDER BY g.id DESC`, account, account)
}

// RunningOf returns an account's live games in every room, oldest first, without their actions.
func RunningOf(ctx context.Context, s *store.Store, account int64) ([]Game, error) {
	return readRunning(ctx, s.Reader, `(g.opener_id = ? OR g.other_id = ?)`, account, account)
}
