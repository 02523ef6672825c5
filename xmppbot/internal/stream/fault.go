package stream

import "fmt"

// Step names a stage of getting connected.
type Step string

// The stages, in order.
const (
	DNS         Step = "DNS"
	Connection  Step = "connection"
	Certificate Step = "certificate"
	Login       Step = "login"
	Room        Step = "room"
)

var steps = []Step{DNS, Connection, Certificate, Login, Room}

// Fault is a failure to connect, with what the operator can do about it.
type Fault struct {
	Step   Step
	Cause  error
	Remedy string
	// Lasting is set when trying again cannot help.
	Lasting bool
	// Unwelcome is set when it may help, but not soon.
	Unwelcome bool
}

func (f *Fault) Error() string { return fmt.Sprintf("XMPP %s: %v; %s", f.Step, f.Cause, f.Remedy) }
func (f *Fault) Unwrap() error { return f.Cause }

// Lasting makes a Fault that only the operator can mend.
func Lasting(step Step, remedy, format string, args ...any) *Fault {
	return &Fault{Step: step, Cause: fmt.Errorf(format, args...), Remedy: remedy, Lasting: true}
}
