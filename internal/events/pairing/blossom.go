package pairing

import "slices"

func (m *matcher) outermost(b int) bool {
	return m.nodes[b].base != none && m.nodes[b].parent == none
}

func (m *matcher) eachVertex(b int, visit func(int)) {
	if b < m.n {
		visit(b)
		return
	}
	for _, child := range m.nodes[b].children {
		m.eachVertex(child, visit)
	}
}

// above is a node's parent in its tree.
func (m *matcher) above(b int) int {
	if m.nodes[b].via == noArc {
		return none
	}
	return m.top[m.nodes[b].via.from]
}

func (m *matcher) commonAncestor(a, b int) int {
	m.mark++
	for ; a != none; a = m.above(a) {
		m.marks[a] = m.mark
	}
	for m.marks[b] != m.mark {
		b = m.above(b)
	}
	return b
}

// shrink makes a blossom of the cycle that an arc closes between two outer
// nodes of one tree.
func (m *matcher) shrink(closing arc) {
	stem := m.commonAncestor(m.top[closing.from], m.top[closing.to])
	var children []int
	var links []arc
	for b := m.top[closing.from]; b != stem; b = m.above(b) {
		children, links = append(children, b), append(links, m.nodes[b].via)
	}
	children = append(children, stem)
	slices.Reverse(children)
	slices.Reverse(links)
	links = append(links, closing)
	for b := m.top[closing.to]; b != stem; b = m.above(b) {
		children, links = append(children, b), append(links, m.nodes[b].via.reversed())
	}

	blossom := m.unused[len(m.unused)-1]
	m.unused = m.unused[:len(m.unused)-1]
	m.nodes[blossom] = node{
		parent: none, base: m.nodes[stem].base, children: children, links: links,
		label: outer, via: m.nodes[stem].via, root: m.nodes[stem].root,
	}
	for _, child := range children {
		m.nodes[child].parent = blossom
		m.eachVertex(child, func(v int) {
			m.top[v] = blossom
			if m.nodes[child].label == inner {
				m.queue = append(m.queue, v)
			}
		})
	}
}

// childHolding is the place in a blossom's cycle of the child that holds a vertex.
func (m *matcher) childHolding(b, v int) int {
	for m.nodes[v].parent != b {
		v = m.nodes[v].parent
	}
	return slices.Index(m.nodes[b].children, v)
}

// pathToBase lists the arcs from the child at a place to the base's child, the
// way round that has an even number of them. The first, third and so on are matched.
func (m *matcher) pathToBase(b, place int) []arc {
	links := m.nodes[b].links
	if place%2 == 1 {
		return links[place:]
	}
	path := make([]arc, place)
	for i := range path {
		path[i] = links[place-1-i].reversed()
	}
	return path
}

// rebase rematches the inside of a node so that the given vertex is left over.
func (m *matcher) rebase(b, v int) {
	if b < m.n {
		return
	}
	blossom := &m.nodes[b]
	place := m.childHolding(b, v)
	m.rebase(blossom.children[place], v)
	path := m.pathToBase(b, place)
	for i := 1; i < len(path); i += 2 {
		a := path[i]
		m.rebase(blossom.children[m.childHolding(b, a.from)], a.from)
		m.rebase(blossom.children[m.childHolding(b, a.to)], a.to)
		m.mate[a.from], m.mate[a.to] = a.to, a.from
	}
	blossom.children = slices.Concat(blossom.children[place:], blossom.children[:place])
	blossom.links = slices.Concat(blossom.links[place:], blossom.links[:place])
	blossom.base = v
}

// expand opens an inner blossom whose dual is spent. The children on the way
// from its entrance to its base stay in the tree, and the rest leave it.
func (m *matcher) expand(b int) {
	blossom := m.nodes[b]
	path := m.pathToBase(b, m.childHolding(b, blossom.via.to))
	for _, child := range blossom.children {
		m.nodes[child].parent, m.nodes[child].label = none, unlabelled
		m.eachVertex(child, func(v int) { m.top[v] = child })
	}
	via := blossom.via
	for i := 0; i < len(path); i += 2 {
		m.extend(via)
		via = path[i+1]
	}
	last := &m.nodes[blossom.children[0]]
	last.label, last.via, last.root = inner, via, blossom.root

	m.nodes[b] = node{parent: none, base: none}
	m.unused = append(m.unused, b)
}
