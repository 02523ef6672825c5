package community

import (
	"errors"
	"fmt"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/web/internal/kit"
)

func (f *feature) deletePost(r *kit.Request) error {
	id, err := r.PathID("id")
	if err != nil {
		return err
	}
	post, err := social.FindPost(r.Context(), f.Store, id)
	if err != nil {
		return err
	}
	if post.AuthorID != r.Account.ID && !r.Has(kit.Moderator) {
		return kit.ErrForbidden
	}
	if err := social.DeletePost(r.Context(), f.Store, r.Account.ID, post); err != nil {
		return err
	}
	r.Flash("forum.deleted")
	if _, err := social.FindTopic(r.Context(), f.Store, post.Topic); errors.Is(err, store.ErrNotFound) {
		return r.Redirect("/forum")
	}
	return r.Back()
}

func (f *feature) retitleTopic(r *kit.Request) error {
	topic, err := f.topic(r)
	if err != nil {
		return err
	}
	title := r.Line("subject")
	if r.PostForm.Has("remove") {
		title = ""
	}
	if kit.Longer(title, social.LongestSubject) {
		return kit.ErrTooLong
	}
	if err := social.Retitle(r.Context(), f.Store, r.Account.ID, topic.ID, title); err != nil {
		return err
	}
	r.Flash("account.saved")
	return r.Redirect(fmt.Sprintf("/forum/%d", topic.ID))
}
