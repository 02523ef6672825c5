package wire

// Ticket is a one-time token, and where to take it. It answers POST /api/v1/tokens.
type Ticket struct {
	Token     string `json:"token"`
	Domain    string `json:"domain"`
	Referee   string `json:"referee"`
	Room      string `json:"room"`
	BOSH      string `json:"bosh"`
	WebSocket string `json:"websocket"`
}
