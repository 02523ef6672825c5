package record

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// section is one game of a file in the style of chess's PGN, as Herna, PlayOK and
// pente.org all write: lines of [Name "value"], then the moves.
type section struct {
	line  int
	tags  map[string]string // by lower-case name
	moves strings.Builder
}

func (r *reader) readTagged(text string) {
	var s *section
	number := 0
	for line := range strings.Lines(text) {
		number++
		name, value, isTag := parseTag(line)
		if !isTag {
			if s == nil {
				r.skipProse(line, number)
			} else if s.moves.Len() > 0 || strings.TrimSpace(line) != "" {
				s.moves.WriteString(line)
			}
			continue
		}
		if s != nil {
			if _, repeated := s.tags[name]; repeated || s.moves.Len() > 0 {
				r.readSection(s)
				s = nil
			}
		}
		if r.fatal != nil {
			return
		}
		if s == nil {
			s = &section{line: number, tags: map[string]string{}}
		}
		if len(s.tags) < mostTags {
			s.tags[name] = value
		}
	}
	if s != nil {
		r.readSection(s)
	}
}

const mostTags = 100

var readTags = []string{
	"format", "game", "gametype", "opening", "size", "boardsize", "title", "event", "site", "date", "black", "white", "timecontrol", "end",
	"result", "blackstones", "whitestones", "next", "study", "rated", "player 1 name", "player 2 name",
}

func parseTag(line string) (name, value string, ok bool) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "[") || !strings.HasSuffix(line, "]") {
		return "", "", false
	}
	line = strings.TrimSpace(line[1 : len(line)-1])
	start := strings.IndexAny(line, `"“„`+undecodable)
	if start < 0 {
		return "", "", false
	}
	name, value = strings.ToLower(strings.TrimSpace(line[:start])), line[start:]
	if unescaped, length, closed := unescape(value[1:], '"'); value[0] == '"' && closed && length == len(value)-1 {
		return name, unescaped, true
	}
	return name, strings.Trim(value, `"“”„`+undecodable), true // quotes left bare, or curled by a word processor
}

func (s *section) format() Format {
	site := strings.ToLower(s.tags["site"])
	switch {
	case s.tags["format"] != "":
		return Text
	case s.tags["player 1 name"] != "" || strings.Contains(site, "pente.org"):
		return PenteOrg
	case s.tags["gametype"] != "" || strings.Contains(site, "playok") || strings.Contains(site, "kurnik"):
		return PlayOK
	default:
		return Text
	}
}

func (r *reader) readSection(s *section) {
	format := s.format()
	if r.games == 0 {
		r.file.Format = format
	}
	for _, name := range slices.Sorted(maps.Keys(s.tags)) {
		if value := s.tags[name]; !slices.Contains(readTags, name) && strings.Trim(value, "?-") != "" {
			r.leaveUnread(name)
		}
	}
	g := &Game{}
	for _, tag := range g.textTags() {
		if value := s.tags[strings.ToLower(tag.name)]; format == Text || value != "?" {
			*tag.value = value
		}
	}
	g.Result = scoreIn(s.tags["result"])
	g.Ratings = [2]string{cmp.Or(s.tags["blackelo"], s.tags["player 1 rating"]), cmp.Or(s.tags["whiteelo"], s.tags["player 2 rating"])}
	if strings.EqualFold(s.tags["next"], rules.White.String()) && format == Text {
		g.Start.Next = rules.White
	}
	trouble := r.readMoveText(g, s.moves.String(), format)
	switch format {
	case PlayOK:
		trouble = cmp.Or(fromPlayOK(g, s.tags), trouble)
	case PenteOrg:
		trouble = cmp.Or(fromPenteOrg(g, s.tags), trouble)
	default:
		trouble = cmp.Or(r.fromText(g, s.tags), trouble)
	}
	r.finish(g, s.line, trouble)
}

func (r *reader) readMoveText(g *Game, text string, format Format) *Problem {
	ended, prose := false, false
	var count numbering
	for t := range tokens(text) {
		if format == PlayOK && (t.kind == otherToken || t.kind == colourToken) {
			if choice, err := rules.ParseAction("choose:"+t.text, usualSize); err == nil {
				t = token{kind: actionToken, action: choice}
			}
		}
		if ended && t.kind != commentToken {
			// The next game's title or a signature may follow the result, but not more moves.
			if t.kind == actionToken && !prose {
				return problem(CodeSyntax, t.text, "%s comes after the result; is the next game missing its tags?", t.action).atMove(len(g.Moves()) + 1)
			}
			if t.kind == pairToken && !prose {
				return pointsAsNumbers(t.text)
			}
			prose = t.kind == otherToken || t.words != ""
			continue
		}
		if format != PlayOK { // which numbers slots, and those also hold choices or nothing
			t = r.settleFifths(g, &count, t)
			if trouble := count.note(t); trouble != nil {
				return trouble
			}
		}
		if trouble := r.absorb(g, t); trouble != nil {
			return trouble
		}
		ended = ended || t.kind == resultToken && t.words == ""
	}
	if len(g.Nodes) == 0 && !strings.Contains(text, "{") && GivesPointsAsNumbers(text) {
		return pointsAsNumbers(oneLine(text))
	}
	return nil
}
