package password

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/herna-hall/herna/internal/platform/fair"
)

func TestOnlyThePasswordMatchesItsHash(t *testing.T) {
	hasher := NewHasher()
	hash, err := hasher.Hash(t.Context(), "příliš tajné")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("hash %q, %v", hash, err)
	}
	for _, c := range []struct {
		name, password, hash string
		want                 bool
	}{
		{"the same", "příliš tajné", hash, true},
		{"composed otherwise", "pr\u030cíliš tajné", hash, true},
		{"another", "prilis tajne", hash, false},
		{"no hash", "", "", false},
		{"a hash without its key", "příliš tajné", hash[:strings.LastIndex(hash, "$")+1], false},
		{"a cost that would take the memory", "příliš tajné", strings.Replace(hash, "19456", "4000000000", 1), false},
	} {
		if got, err := hasher.Matches(t.Context(), c.password, c.hash); got != c.want || err != nil {
			t.Errorf("%s: got %v, %v", c.name, got, err)
		}
	}
}

func TestACrowdWaitsOrIsRefusedWithoutHashing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hasher := &Hasher{fair.NewQueue(fair.Limits{Places: 1, Waiting: longestQueue})}
		ctx, giveUp := context.WithCancel(fair.For(t.Context(), fair.Asker{Address: "the crowd's"}))
		leave, _ := hasher.queue.Enter(ctx)
		results := make(chan error)
		hash := func(ctx context.Context) {
			_, err := hasher.Hash(ctx, "whatever it is")
			results <- err
		}
		want := func(times int, want error) {
			for range times {
				if err := <-results; !errors.Is(err, want) {
					t.Fatalf("got %v, want %v", err, want)
				}
			}
		}
		const beyond = 10
		for range longestQueue + beyond {
			go hash(ctx)
		}
		want(beyond, ErrBusy)
		go hash(fair.For(t.Context(), fair.Asker{Address: "another"}))
		want(1, ErrBusy) // one more of the crowd
		giveUp()
		want(longestQueue-1, context.Canceled)
		leave()
		want(1, nil)
	})
}
