package record

// pages is a list that grows without being copied, which for a moment would take more than twice its memory.
type pages[T any] struct {
	all    []*[pageSize]T
	length int
}

const pageSize = 1 << 10

func (p *pages[T]) at(i int) *T { return &p.all[i/pageSize][i%pageSize] }

// add appends a value, and gives its index.
func (p *pages[T]) add(value T) int {
	if p.length == len(p.all)*pageSize {
		p.all = append(p.all, new([pageSize]T))
	}
	*p.at(p.length) = value
	p.length++
	return p.length - 1
}
