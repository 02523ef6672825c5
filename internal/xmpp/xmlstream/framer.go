package xmlstream

import "bytes"

// framer finds the end of one element by counting depth. It can stop at any
// byte and keeps nothing that it has seen, so it also skips what is too large.
type framer struct {
	state  frameState
	depth  int
	quote  byte
	marks  int  // bytes matched of the opening or closing of a CDATA section
	header bool // stop after the first start tag
}

type frameState uint8

const (
	inText frameState = iota
	afterBracket
	inStartTag
	afterSlash
	inValue
	inEndTag
	inDeclaration
	openingCDATA
	inCDATA
)

type outcome uint8

const (
	more        outcome = iota
	complete            // an element ended
	declaration         // <?xml …?> ended
	closed              // the stream's own closing tag ended
	broken
)

const (
	whitespace = " \t\r\n"
	cdataOpen  = "<![CDATA["
	cdataClose = "]]>"
)

func (f *framer) idle() bool { return f.state == inText && f.depth == 0 }

// feed consumes data up to the first outcome, and says how much that was.
func (f *framer) feed(data []byte) (int, outcome) {
	for i := 0; i < len(data); i++ {
		if f.state == inValue || f.state == inText && f.depth > 0 {
			stop := byte('<')
			if f.state == inValue {
				stop = f.quote
			}
			n := bytes.IndexByte(data[i:], stop)
			if n < 0 {
				break
			}
			i += n
		}
		if o := f.step(data[i]); o != more {
			return i + 1, o
		}
	}
	return len(data), more
}

func (f *framer) step(c byte) outcome {
	switch f.state {
	case inText:
		if c != '<' {
			return broken
		}
		f.state = afterBracket
	case afterBracket:
		return f.beginMarkup(c)
	case inStartTag, afterSlash:
		return f.startTag(c)
	case inValue:
		f.state = inStartTag
	case inEndTag:
		if c == '>' {
			return f.endTag(-1)
		}
	case inDeclaration:
		if c == '>' {
			f.state = inText
			return declaration
		}
	case openingCDATA, inCDATA:
		return f.cdata(c)
	}
	return more
}

func (f *framer) beginMarkup(c byte) outcome {
	switch {
	case c == '/':
		f.state = inEndTag
	case c == '?' && f.depth == 0:
		f.state = inDeclaration
	case c == '!' && f.depth > 0:
		f.state, f.marks = openingCDATA, len("<!")
	case class[c]&nameStart != 0:
		f.state = inStartTag
	default:
		return broken
	}
	return more
}

func (f *framer) startTag(c byte) outcome {
	switch {
	case c == '\'' || c == '"':
		f.state, f.quote = inValue, c
	case c == '/':
		f.state = afterSlash
	case c != '>':
		f.state = inStartTag
	case f.state == afterSlash || f.header:
		return f.endTag(0)
	default:
		return f.endTag(1)
	}
	return more
}

func (f *framer) endTag(change int) outcome {
	f.state = inText
	f.depth += change
	switch {
	case f.depth < 0:
		return closed
	case f.depth == 0:
		return complete
	}
	return more
}

func (f *framer) cdata(c byte) outcome {
	switch {
	case f.state == openingCDATA:
		if c != cdataOpen[f.marks] {
			return broken
		}
		if f.marks++; f.marks == len(cdataOpen) {
			f.state, f.marks = inCDATA, 0
		}
	case c == ']':
		f.marks++
	case c == '>' && f.marks >= 2:
		f.state = inText
	default:
		f.marks = 0
	}
	return more
}
