package community

import (
	"errors"
	"fmt"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	topicsPerPage = 25
	postsPerPage  = 25
)

type forumView struct {
	Topics []social.Topic
	Pager  *kit.Pager
}

// End is the address of a topic's last post.
func (forumView) End(topic social.Topic) string {
	return fmt.Sprintf("/forum/%d?page=%d#post-%d", topic.ID, lastPage(topic), topic.LastPost)
}

func lastPage(topic social.Topic) int { return (topic.Posts + postsPerPage - 1) / postsPerPage }

type topicView struct {
	Topic     social.Topic
	Posts     []social.Post
	Pager     *kit.Pager
	Draft     draft
	Me        int64
	Moderator bool
}

func (f *feature) showForum(r *kit.Request) error {
	pager := r.Pager(topicsPerPage)
	topics, err := social.Topics(r.Context(), f.Store, pager.Ahead())
	if err != nil {
		return err
	}
	return f.forumPage.Render(r, head(r.T("nav.forum")), forumView{kit.Trim(pager, topics), pager})
}

func (f *feature) showNewTopic(r *kit.Request) error {
	return f.newTopicPage.Render(r, head(r.T("forum.new")), draft{})
}

func (f *feature) startTopic(r *kit.Request) error {
	d := readDraft(r)
	var id int64
	err := d.check()
	if err == nil {
		id, err = social.StartTopic(r.Context(), f.Store, r.Account.ID, d.Subject, d.Body)
	}
	if err == nil {
		return r.Redirect(fmt.Sprintf("/forum/%d", id))
	}
	if d.Problem, err = r.Explain(refusal(err)); err != nil {
		return err
	}
	return f.newTopicPage.Render(r, head(r.T("forum.new")), d)
}

func (f *feature) topic(r *kit.Request) (social.Topic, error) {
	id, err := r.PathID("id")
	if err != nil {
		return social.Topic{}, err
	}
	return social.FindTopic(r.Context(), f.Store, id)
}

func (f *feature) showTopic(r *kit.Request) error {
	topic, err := f.topic(r)
	if err != nil {
		return err
	}
	return f.renderTopic(r, topic, draft{})
}

func (f *feature) renderTopic(r *kit.Request, topic social.Topic, d draft) error {
	pager := r.Pager(postsPerPage)
	pager.Page = min(pager.Page, lastPage(topic))
	posts, err := social.Posts(r.Context(), f.Store, topic.ID, pager.Ahead())
	if err != nil {
		return err
	}
	return f.topicPage.Render(r, head(topic.Title), topicView{topic, kit.Trim(pager, posts), pager, d, r.Account.ID, r.Has(kit.Moderator)})
}

func (f *feature) addPost(r *kit.Request) error {
	topic, err := f.topic(r)
	if err != nil {
		return err
	}
	d := draft{Subject: topic.Title, Body: r.Text("body")}
	if err = d.check(); err == nil {
		err = social.AddPost(r.Context(), f.Store, r.Account.ID, topic.ID, d.Body)
	}
	if err != nil {
		if d.Problem, err = r.Explain(refusal(err)); err != nil {
			return err
		}
		return f.renderTopic(r, topic, d)
	}
	if topic, err = social.FindTopic(r.Context(), f.Store, topic.ID); err != nil {
		return err
	}
	return r.Redirect(forumView{}.End(topic))
}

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
