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
}

// Reason is one sentence of an explanation, with what to draw for it.
type Reason struct {
	Text     string   `json:"text"`
	Imagined []string `json:"imagined"` // stones to suppose on the board, the latest last
	Line     []string `json:"line,omitempty"`
	False    bool     `json:"false,omitempty"` // the line does not count
	Because  []Reason `json:"because,omitempty"`
}
