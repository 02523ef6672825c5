package leases

var ErrHeld = errHeld

// Mark returns a function that makes the lease forget what it has committed since.
func (l *Lease) Mark() (forget func()) {
	batch, logSeq := l.batch, l.logSeq
	return func() { l.batch, l.logSeq = batch, logSeq }
}

func (l *Lease) LogSeq() int64 { return l.logSeq }
