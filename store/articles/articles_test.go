package articles

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
)

func TestAnArticlesAddressIsItsOwn(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, news := t.Context(), Article{Kind: News, Slug: "cup", Title: "Cup"}
		testenv.Check(t, Save(ctx, s, 0, news))
		if err := Save(ctx, s, 0, news); !errors.Is(err, ErrSlugTaken) {
			t.Errorf("the same address again: %v", err)
		}
		news, err := Find(ctx, s, News, "cup")
		testenv.Check(t, err)
		for want := range 2 {
			if _, published, err := Published(ctx, s, News, store.Span{Limit: 5}); err != nil || published != want {
				t.Errorf("%d published, %v", published, err)
			}
			news.Published = time.Now()
			testenv.Check(t, Save(ctx, s, 0, news))
		}
	})
}
