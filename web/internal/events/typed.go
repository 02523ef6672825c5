package events

import (
	"net/url"
	"strconv"

	"github.com/herna-hall/herna/web/internal/kit"
)

// typed is a refused form, whose fields its page shows again.
type typed url.Values

func typedIn(r *kit.Request) typed { return typed(r.PostForm) }

// For gives a field, if the form's button was the one for this action.
func (t typed) For(action, field string) string {
	if url.Values(t).Get("do") != action {
		return ""
	}
	return url.Values(t).Get(field)
}

// Reason gives what the arbiter wrote about one game. A tournament's boards have no games, so theirs is 0.
func (t typed) Reason(board, game int) string {
	if t.For("rule", "board") != strconv.Itoa(board) || number(t.For("rule", "number")) != game {
		return ""
	}
	return t.For("rule", "reason")
}
