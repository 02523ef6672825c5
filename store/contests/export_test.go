package contests

const (
	EntryOpens      = entryOpens
	KeepTeamChat    = keepTeamChat
	MaxEventsInHand = maxEventsInHand
)
