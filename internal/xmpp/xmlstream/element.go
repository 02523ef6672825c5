package xmlstream

import (
	"bytes"
	"iter"
)

// Element is a view of a well-formed element. The zero value has no name,
// attributes or content, so lookups can be chained.
type Element struct {
	Raw        []byte // the element as it came; not to be changed
	body, tail int    // Raw[body:tail] is the content
}

// Clone returns a copy that outlives the buffer it was read from.
func (e Element) Clone() Element {
	e.Raw = bytes.Clone(e.Raw)
	return e
}

func (e Element) qualifiedName() (prefix, local []byte) {
	if len(e.Raw) == 0 {
		return nil, nil
	}
	name := e.Raw[1:skipName(e.Raw, 1)]
	if prefix, local, found := bytes.Cut(name, []byte(":")); found {
		return prefix, local
	}
	return nil, name
}

// Name is the local name: "features" for <stream:features>.
func (e Element) Name() string {
	_, local := e.qualifiedName()
	return string(local)
}

// Is reports whether the local name is name.
func (e Element) Is(name string) bool {
	_, local := e.qualifiedName()
	return string(local) == name
}

// In reports whether the element itself declares namespace as its own. An
// inherited namespace is not seen, which suits XMPP: every payload declares one.
func (e Element) In(namespace string) bool {
	if prefix, _ := e.qualifiedName(); prefix != nil {
		return e.Has("xmlns:"+string(prefix), namespace)
	}
	return e.Has("xmlns", namespace)
}

// Attr is the value of the attribute with exactly this name, or "". So q:from is never taken for from.
func (e Element) Attr(name string) string { return string(e.AttrBytes(name)) }

// Has reports whether Attr(name) is value, without allocating.
func (e Element) Has(name, value string) bool { return string(e.AttrBytes(name)) == value }

// AttrBytes is Attr without the copy. The result may point into Raw.
func (e Element) AttrBytes(name string) []byte {
	head := e.Raw[:e.body]
	for i := skipName(head, 1); ; {
		start := skipSpace(head, i)
		if i = skipName(head, start); i == start {
			return nil
		}
		found := string(head[start:i]) == name
		open := skipSpace(head, skipSpace(head, i)+1)
		i = open + 1 + bytes.IndexByte(head[open+1:], head[open]) + 1
		if value := head[open+1 : i-1]; found {
			if bytes.IndexByte(value, '&') >= 0 {
				return unescape(nil, value)
			}
			return value
		}
	}
}

// Inner is the content as it came, markup included.
func (e Element) Inner() []byte { return e.Raw[e.body:e.tail] }

// Text is the element's own character data, decoded. It may point into Raw.
func (e Element) Text() []byte {
	rest := e.Inner()
	if bytes.IndexByte(rest, '<') < 0 && bytes.IndexByte(rest, '&') < 0 {
		return rest
	}
	text := make([]byte, 0, len(rest))
	for {
		i := bytes.IndexByte(rest, '<')
		if i < 0 {
			return unescape(text, rest)
		}
		text, rest = unescape(text, rest[:i]), rest[i:]
		if section, ok := bytes.CutPrefix(rest, []byte(cdataOpen)); ok {
			section, rest, _ = bytes.Cut(section, []byte(cdataClose))
			text = append(text, section...)
		} else {
			rest = rest[len(firstElement(rest).Raw):]
		}
	}
}

// Children yields the child elements in order.
func (e Element) Children() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for child, rest := nextElement(e.Inner()); child.Raw != nil; child, rest = nextElement(rest) {
			if !yield(child) {
				return
			}
		}
	}
}

// Child is the first child with this local name that is In the namespace. An empty namespace matches any.
func (e Element) Child(name, namespace string) (Element, bool) {
	for child := range e.Children() {
		if child.Is(name) && (namespace == "" || child.In(namespace)) {
			return child, true
		}
	}
	return Element{}, false
}

func nextElement(content []byte) (found Element, rest []byte) {
	for {
		i := bytes.IndexByte(content, '<')
		if i < 0 {
			return Element{}, nil
		}
		if content = content[i:]; content[1] != '!' {
			found = firstElement(content)
			return found, content[len(found.Raw):]
		}
		_, content, _ = bytes.Cut(content, []byte(cdataClose))
	}
}

// firstElement is the element that checked content begins with.
func firstElement(content []byte) Element {
	start := framer{header: true}
	body, _ := start.feed(content)
	if content[body-2] == '/' {
		return Element{Raw: content[:body], body: body, tail: body}
	}
	rest := framer{depth: 1}
	n, _ := rest.feed(content[body:])
	raw := content[:body+n]
	return Element{Raw: raw, body: body, tail: bytes.LastIndexByte(raw, '<')}
}
