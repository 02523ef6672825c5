package events

import (
	"time"

	"github.com/herna-hall/herna/store/privacy"
)

// forget withdraws a deleted account from the room's tournaments, and takes its nickname out of them.
func (ts *tournaments) forget(account int64) {
	var nick string
	if p := ts.h.Person(account); p != nil {
		nick = p.Nick
	}
	for _, e := range ts.events {
		e.forget(account, nick)
	}
}

func (e *event) forget(account int64, nick string) {
	if entry := e.Entry(account); entry != nil {
		nick, entry.Nick, entry.Country = entry.Nick, privacy.DeletedNick(account), ""
		if e.Withdraw(account, time.Now()) == nil { // else it is over, and the web process's again
			e.save()
		}
		e.room.touch()
	}
	for i, line := range e.room.chat {
		if line.Nick == nick {
			e.room.chat[i].Nick = privacy.DeletedNick(account)
		}
	}
}
