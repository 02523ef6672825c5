package five

import (
	"embed"

	"github.com/herna-hall/herna/internal/games/edition"
)

//go:embed engine five.go
var engineSource embed.FS

var engineEdition = edition.Of(engineSource)
