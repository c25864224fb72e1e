package meter

// Slab hands out the many small parts of a tree from large blocks, which spares both time and padding.
type Slab[T any] struct {
	free  []T
	block int
}

// Take returns n zero values.
func (s *Slab[T]) Take(n int) []T {
	const largestBlock = 4096
	if n > len(s.free) {
		s.block = min(2*s.block+1, largestBlock)
		s.free = make([]T, max(n, s.block))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// Copy returns a copy of the values.
func (s *Slab[T]) Copy(values ...T) []T { return append(s.Take(len(values))[:0], values...) }

// New returns a pointer to a copy of value.
func (s *Slab[T]) New(value T) *T { return &s.Copy(value)[0] }
