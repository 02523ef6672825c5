package social

import (
	"time"
)

// ChatLine is something that was said.
type ChatLine struct {
	At   time.Time `json:"at"`
	Nick string    `json:"nick"`
	Text string    `json:"text"`
}
