package game

// Lessons teach a game's rules on the site.
type Lessons interface {
	// Emblem stands for the game among the others.
	Emblem(Words) (Figure, error)
	Rules(Words) ([]Section, error)
	Opening(w Words, opening string) ([]Section, error)
}

// Words are the messages in a reader's language.
type Words interface {
	T(key string, pairs ...any) string
	Paragraphs(key string) []string
}

// Section is a part of a lesson.
type Section struct {
	ID, Title  string
	Paragraphs []string
	Figures    []Figure
	Small      bool // the figures are a gallery
}

// Figure is a diagram with its caption.
type Figure struct {
	Diagram       Diagram
	Label         string // for those who cannot see it
	Heading, Text string
	URL           string // of the heading
	Why           *Reason
	Analysis      string // the address at which to try it
	Exercise      *Exercise
}

// Exercise lets a reader try one move on a figure's board. It has every outcome, since a page knows no rules.
type Exercise struct {
	View
	Next  string             `json:"next"`  // the colour
	Tries map[string]Attempt `json:"tries"` // by point; any other is simply not the answer
}

// Attempt is what comes of a move in an Exercise.
type Attempt struct {
	Right     bool   `json:"right,omitempty"`
	Text      string `json:"text"`
	Stones    Stones `json:"stones,omitempty"` // none if the move is refused
	Territory Stones `json:"territory,omitempty"`
}

// Reason is one sentence of an explanation, with what to draw for it.
type Reason struct {
	Text     string   `json:"text"`
	Imagined []string `json:"imagined"` // stones to suppose on the board, the latest last
	Line     []string `json:"line,omitempty"`
	False    bool     `json:"false,omitempty"` // the line does not count
	Because  []Reason `json:"because,omitempty"`
}
