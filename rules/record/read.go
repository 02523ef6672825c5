package record

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/herna-hall/herna/rules"
)

// The limits of a file. Within them, reading takes time and memory in proportion to its size.
const (
	maxBytes = 640 << 20  // room for maxMoves as SGF
	maxMoves = 64_000_000 // in all games and variations together
	maxGames = 500_000
	MaxDepth = 2_000 // actions in one line of play, and variations inside one another
)

// A lower Options.MaxMoves lowers the other limits.
const (
	movesPerGame = 16
	bytesPerMove = 11
	fewestBytes  = 32 << 20
)

// Options tell what a file may not. The zero value suits most files.
type Options struct {
	Variant  rules.Variant // for games that state no rules; without it, only their points are checked
	Opening  rules.Opening // likewise; needs a Variant
	Size     int           // for games that state no board size
	SkipI    bool          // plain moves have no column i, as in Go
	Charset  string        // for text without a byte-order mark, such as "windows-1252"; else SGF's CA, else UTF-8
	MaxMoves int           // a limit lower than the usual 64 million; those on games and bytes fall with it
	Join     bool          // adjacent lines of plain moves without numbers are one game
}

// Read reads every game in a file. A game that is illegal or ambiguous becomes one
// of the File's Problems. If nothing can be read the error is a *Problem too, or else r's own.
func Read(r io.Reader, options Options) (*File, error) {
	in, err := load(r, options)
	if err != nil {
		return nil, err
	}
	if err := in.run(in.file.add); err != nil {
		return nil, err
	}
	file := in.file // without the text
	return &file, nil
}

// reader is what the parsers of all formats share.
type reader struct {
	options Options
	charset encoding.Encoding
	content string // text, or the bytes of a library
	file    File
	packs   bool // large trees

	visit               func(*Game, *Problem) bool // nil while games are only counted
	games, moves, limit int
	fatal               *Problem                    // ends the whole file
	comments            map[*Notes]*strings.Builder // of several paragraphs, so that joining them takes linear time
}

var parsers = map[Format]func(*reader, string){
	Plain: (*reader).readPlain, Text: (*reader).readTagged, SGF: (*reader).readSGF, PSQ: (*reader).readPSQ, Lib: (*reader).readLib,
	Pos: (*reader).readPos, C5: (*reader).readC5, RIF: (*reader).readRIF,
}

// run gives each game to visit, until that returns false.
func (r *reader) run(visit func(*Game, *Problem) bool) error {
	r.visit = visit
	parsers[r.file.Format](r, r.content)
	switch {
	case r.fatal != nil:
		return r.fatal
	case r.games == 0:
		return problem(CodeNoGames, "", "found no game: %s", expected)
	}
	return nil
}

// spend counts moves against the limit, and reports whether reading may go on.
func (r *reader) spend(moves int) bool {
	if r.moves += moves; r.moves > r.limit && r.fatal == nil {
		r.fatal = problem(CodeTooLarge, "", "the file has more than %d moves", r.limit)
	}
	return r.fatal == nil
}

// assume fills in from the options what the file left unsaid.
func (r *reader) assume(g *Game) {
	if g.Start.Variant == "" {
		g.Start.Variant, g.Start.Opening = r.options.Variant, r.options.Opening
	}
	if g.Start.Variant != "" {
		g.Start.Opening = cmp.Or(g.Start.Opening, rules.NoOpening)
	}
	g.Start.Size = cmp.Or(g.Start.Size, r.options.Size)
	g.Start.Size = g.size()
}

// finish checks and hands on a game that began on the given line. trouble is what
// its parser found wrong, if anything; the game then holds what came before.
func (r *reader) finish(g *Game, line int, trouble *Problem) {
	r.games, r.comments = r.games+1, nil
	if most := min(max(1, r.limit/movesPerGame), maxGames); r.games > most && r.fatal == nil {
		r.fatal = problem(CodeTooLarge, "", "the file has more than %d games", most)
	}
	if r.fatal != nil || r.visit == nil {
		return
	}
	r.assume(g)
	illegal, usable := prune(g)
	if illegal != nil && (trouble == nil || trouble.Move > 0) {
		trouble = illegal // it comes before the move at which the parser stopped
	}
	if trouble != nil {
		trouble.Game, trouble.Line = r.games, cmp.Or(trouble.Line, line)
		if usable && len(g.Nodes) > 0 {
			g.Result, g.End, trouble.partial = "", "", g
		}
		g = trouble.partial
	}
	if !r.visit(g, trouble) {
		r.fatal = &Problem{reason: "the caller has seen enough"}
	}
}

const mostUnread = 20

// leaveUnread notes a tag or property that no format writes.
func (r *reader) leaveUnread(name string) {
	if len(r.file.Unread) < mostUnread && !slices.Contains(r.file.Unread, name) {
		r.file.Unread = append(r.file.Unread, strings.Clone(name))
	}
}

// comment adds a paragraph to the comment on a node, or on the start for -1.
func (r *reader) comment(g *Game, node int, text string) {
	if text == "" {
		return
	}
	notes := g.notesAt(node)
	if notes.Comment == "" {
		notes.Comment = text
		return
	}
	if r.comments == nil {
		r.comments = map[*Notes]*strings.Builder{}
	}
	joined := r.comments[notes]
	if joined == nil {
		joined = &strings.Builder{}
		joined.WriteString(notes.Comment)
		r.comments[notes] = joined
	}
	joined.WriteString("\n")
	joined.WriteString(text)
	notes.Comment = joined.String()
}

func tooDeep() *Problem {
	return problem(CodeTooDeep, "", "a line of play is longer, or is nested deeper, than %d", MaxDepth)
}
