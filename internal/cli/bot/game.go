package bot

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// running is a game of the bot's.
type running struct {
	mind *mind
	last *thought // which may have ended, or been dropped
}

// thought is the work on one question, off the bot's loop. Its results may be read once done is closed.
type thought struct {
	question string
	drop     func()
	done     chan struct{}

	action  string
	opinion opinion
	err     error
}

// think works on a question, in place of any other, and tells whether the answer is there.
func (b *bot) think(ctx context.Context, g *running, question string, work func(context.Context, *thought)) bool {
	if earlier := g.last; earlier == nil || earlier.question != question {
		g.forget()
		ctx, cancel := context.WithCancel(ctx)
		begun := &thought{question: question, drop: cancel, done: make(chan struct{})}
		g.last = begun
		b.thinking.Go(func() {
			if earlier != nil {
				<-earlier.done
			}
			work(ctx, begun)
			close(begun.done)
			b.wake()
		})
	}
	select {
	case <-g.last.done:
		return true
	default:
		return false
	}
}

func (g *running) forget() {
	if g.last != nil {
		g.last.question = ""
		g.last.drop()
	}
}

// dismiss stops a game's program.
func (b *bot) dismiss(code string) {
	g := b.games[code]
	delete(b.games, code)
	b.think(context.Background(), g, "the end", func(context.Context, *thought) { g.mind.rest() })
}

// play does the next thing that a running game asks of the bot.
func (b *bot) play(ctx context.Context, t wire.Table, seat int) error {
	g := b.games[t.Code]
	if g == nil {
		g = &running{mind: newMind(b.engine, t.Settings, b.Log.With().Str("game", t.Code).Logger())}
		b.games[t.Code] = g
		g.mind.log.Info().Str("opponent", t.Seats[1-seat].Nick).Str("plays", describe(t.Settings.Spec)).Int("table", t.Table).Msg("playing")
	}
	switch nick := t.Seats[seat].Nick; {
	case t.Proposal != nil && t.Proposal.By != nick:
		answer := map[bool]string{true: "yes", false: "no"}[b.agrees(t)]
		return b.client.Do(ctx, wire.Command{Op: "answer", Table: t.Table, Kind: t.Proposal.Kind, Answer: answer}, nil)
	case t.Marking != nil:
		return b.settle(ctx, g, t, seat)
	case t.Turn != nick:
		g.forget()
		return nil
	}
	flag := b.heardAt(t.Table)
	if t.Clocks != nil {
		flag = flag.Add(time.Duration(t.Clocks[seat]) * time.Millisecond)
	}
	// Not the step: a thought outlives whatever leaves the position as it was.
	question := string(wire.Encode([]any{t.Moves, t.Prompt, t.BlackSeat, t.Offers, t.AllAlive}))
	if !b.think(ctx, g, question, func(ctx context.Context, th *thought) { th.action, th.err = g.mind.decide(ctx, t, flag) }) {
		return nil
	}
	if g.last.err != nil {
		return b.giveUp(ctx, g, t)
	}
	err := b.client.Do(ctx, commandFor(t, g.last.action), nil)
	if errors.Is(err, wire.IllegalMove) {
		g.last.err = err
	}
	return err
}

func (b *bot) settle(ctx context.Context, g *running, t wire.Table, seat int) error {
	question := string(wire.Encode(t.Moves))
	if !b.think(ctx, g, question, func(ctx context.Context, th *thought) { th.opinion.View, th.err = g.mind.judge(ctx, t) }) {
		return nil
	}
	if g.last.err != nil {
		return b.giveUp(ctx, g, t)
	}
	if action := g.last.opinion.answer(t, seat); action != "" {
		return b.client.Do(ctx, commandFor(t, action), nil)
	}
	return nil
}

// giveUp spares the opponent the wait for the flag.
func (b *bot) giveUp(ctx context.Context, g *running, t wire.Table) error {
	if ctx.Err() != nil { // the bot is being stopped, which is no fault of the program
		return ctx.Err()
	}
	op := "resign"
	if len(t.Moves) == t.Dealt && !t.NoAbort && t.Event == 0 {
		op = "abort"
	}
	err := b.client.Do(ctx, wire.Command{Op: op, Table: t.Table, Step: &t.Step}, nil)
	if err == nil {
		g.mind.log.Error().Err(g.last.err).Msg("the program keeps failing, so the game is given up")
	}
	return err
}

func commandFor(t wire.Table, action string) wire.Command {
	op, value := game.Operation(action)
	c := wire.Command{Op: op, Table: t.Table, Step: &t.Step}
	switch {
	case action == game.Resign, value == game.Accept, value == game.PlayOn:
		c.Op = value
	case op == game.OpChoose:
		c.Choice = value
	case op == game.OpDeclare:
		c.Count, _ = strconv.Atoi(value) // the rules have taken it
	case op == game.OpDead, op == game.OpAlive:
		c.Op, c.At, c.Dead = game.OpMark, value, new(op == game.OpDead)
	default:
		c.At = value
	}
	return c
}
