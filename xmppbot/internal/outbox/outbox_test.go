package outbox

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
)

var epoch = time.Unix(0, 0)

func sized(name string, size int) Item {
	return Item{Head: []byte(name), Tail: make([]byte, size-len(name))}
}

func names(batch []Item) string {
	var all []string
	for _, item := range batch {
		all = append(all, string(item.Head))
	}
	return strings.Join(all, " ")
}

func TestPrioritiesGoFirstAndKeepTheirOrder(t *testing.T) {
	o := New()
	o.Push(link.Stranger, sized("stranger", 10))
	o.Push(link.Watching, sized("watch", 10))
	o.Push(link.Play, sized("move1", 10))
	o.Push(link.Lobby, sized("news", 10))
	o.Push(link.Play, sized("move2", 10))
	o.Push(link.Normal, sized("answer", 10))
	o.Push(Heartbeat, sized("beat", 10))
	o.Push(Urgent, sized("probe", 10))
	if batch, wait := o.Take(epoch, nil); names(batch) != "probe move1 move2 beat answer news watch stranger" || wait != 0 || o.Queued() != 0 {
		t.Errorf("got %q, a wait of %v and %d bytes left", names(batch), wait, o.Queued())
	}
}

func TestTheRateIsKept(t *testing.T) {
	pace := Pace{Rate: 3000, Burst: 15_000}
	o := New()
	o.SetPace(pace)
	for range 400 {
		o.Push(link.Play, sized("m", 200))
	}
	now, sent := epoch, 0
	for o.Queued() > 0 {
		batch, wait := o.Take(now, nil)
		sent += 200 * len(batch)
		if allowed := pace.Burst + 200 + int((now.Sub(epoch)+playSlack).Seconds()*3000) + 1; sent > allowed {
			t.Fatalf("%d bytes after %v", sent, now.Sub(epoch))
		}
		now = now.Add(wait)
	}
	if took := now.Sub(epoch); took > 22*time.Second {
		t.Errorf("80 kB took %v, so the budget was not used", took)
	}
}

func TestACrowdOfSpectatorsIsServedAtItsOwnPace(t *testing.T) {
	const crowd = 2000
	o := New()
	for range crowd {
		o.Push(link.Watching, sized("watch", 10))
	}
	now := epoch
	for o.Queued() > 0 {
		o.Push(link.Play, sized("move", 10))
		o.Push(link.Stranger, sized("stranger", 10))
		batch, wait := o.Take(now, nil)
		got := names(batch)
		if watching := strings.Count(got, "watch"); watching == 0 || watching > int(watchingLead/watchingEach) ||
			!strings.HasPrefix(got, "move") || !strings.HasSuffix(got, "stranger") {
			t.Fatalf("after %v: %s", now.Sub(epoch), got)
		}
		now = now.Add(wait)
	}
	if took := now.Sub(epoch); (took - crowd*watchingEach).Abs() > 2*watchingLead {
		t.Errorf("the crowd was served in %v", took)
	}
}

func TestABacklogOfSpectatorsDoesNotDelayAMove(t *testing.T) {
	for _, pace := range []Pace{{Rate: 9000}, {Rate: 2700, Burst: 15_000}} {
		o := New()
		o.SetPace(pace)
		for range 100 {
			o.Push(link.Watching, sized("watch", 200))
			o.Push(link.Stranger, sized("stranger", 200))
		}
		for now := epoch; now.Before(epoch.Add(2 * time.Second)); now = now.Add(250 * time.Millisecond) {
			if batch, wait := o.Take(now, nil); wait == 0 || strings.Contains(names(batch), "stranger") {
				t.Fatalf("%+v: took %q, then a wait of %v", pace, names(batch), wait)
			}
			o.Push(link.Play, sized("answer", 200), sized("event", 200))
			if batch, _ := o.Take(now, nil); names(batch) != "answer event" {
				t.Fatalf("%+v: took %q", pace, names(batch))
			}
		}
	}
}

func TestAFullLaneDropsOnlyItsOwn(t *testing.T) {
	o := New()
	o.SetPace(Pace{Rate: 1000})
	failed := map[link.Priority]int{}
	push := func(p link.Priority) {
		item := sized("x", 100)
		item.Done = func(_ time.Time, ok bool) {
			if !ok {
				failed[p]++
			}
		}
		o.Push(p, item)
	}
	for range 50 {
		push(link.Stranger)
		push(link.Play)
	}
	if failed[link.Stranger] != 40 || failed[link.Play] != 0 {
		t.Errorf("dropped %v", failed)
	}
	o.Close()
	push(link.Play)
	if failed[link.Stranger] != 50 || failed[link.Play] != 51 || o.Queued() != 0 {
		t.Errorf("after closing, dropped %v", failed)
	}
}
