package main

import (
	"context"
	"os"

	"github.com/herna-hall/herna/internal/cli/judge"
)

type analyseCommand struct {
	JSONL bool `name:"jsonl" required:"" help:"Answer questions such as {\"game\":\"reversi\",\"moves\":[\"f5\"],\"ms\":500} from standard input, one a line."`
}

// Run asks for no context, so that Ctrl-C also ends it while it waits for a line.
func (*analyseCommand) Run() error { return judge.Analyse(context.Background(), os.Stdin, os.Stdout) }
