package reversi

import (
	"embed"

	"github.com/herna-hall/herna/internal/games/edition"
)

//go:embed engine review.go
var engineSource embed.FS

var engineEdition = edition.Of(engineSource)
