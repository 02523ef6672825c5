// Package lab is the frame of the commands that measure and train engines.
package lab

import (
	"context"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"
)

// Main parses the command line into a struct for kong, and runs the chosen command until Ctrl+C. It exits after an error.
func Main(commands any) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	chosen := kong.Parse(commands, kong.BindTo(ctx, (*context.Context)(nil)))
	chosen.FatalIfErrorf(chosen.Run())
}
