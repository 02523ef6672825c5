// Package studytree has the parts of an analysis board's tree that files and kept analyses share.
package studytree

// About is what a record says of its game.
type About struct {
	Title       string `json:"title,omitempty"`
	Black       string `json:"black,omitempty"`
	White       string `json:"white,omitempty"`
	Event       string `json:"event,omitempty"`
	Site        string `json:"site,omitempty"`
	Date        string `json:"date,omitempty"`
	TimeControl string `json:"timeControl,omitempty"`
	Result      string `json:"result,omitempty"`
	End         string `json:"end,omitempty"`
	// Dropped is what the board has no place for: losses, and properties as their file names them.
	Dropped []string `json:"dropped,omitempty"`
}

// Notes belong to one action, or to the start.
type Notes struct {
	Comment string      `json:"comment,omitempty"`
	Labels  [][2]string `json:"labels,omitempty"` // a point and its text
	Marked  bool        `json:"marked,omitempty"`
	SpentMs int64       `json:"spentMs,omitempty"`
}
