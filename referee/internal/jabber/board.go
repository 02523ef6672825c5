package jabber

import "github.com/herna-hall/herna/internal/game"

// textBoard draws a diagram as a block that clients set in a fixed width (XEP-0393).
func textBoard(d game.Diagram) string { return joinLines("```", d.Text(), "```") }
