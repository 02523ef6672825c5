package community

import (
	"cmp"
	"fmt"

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
	Revealed  string // the number of a blocked author's post that the reader has asked to see
}

func (f *feature) showForum(r *kit.Request) error {
	pager := r.Pager(topicsPerPage)
	topics, err := social.Topics(r.Context(), f.Store, r.Account.ID, pager.Ahead())
	if err != nil {
		return err
	}
	return f.forumPage.Render(r, head(r.T("nav.forum")), forumView{kit.Trim(pager, topics), pager})
}

func (f *feature) showNewTopic(r *kit.Request) error {
	return f.newTopicPage.Render(r, head(r.T("forum.new")), draft{Problem: muteNotice(r)})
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
	if d.Problem, err = r.Explain(refusal(r, err)); err != nil {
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

func titleOf(r *kit.Request, topic social.Topic) string {
	return cmp.Or(topic.Title, r.T("forum.untitled"))
}

func (f *feature) showTopic(r *kit.Request) error {
	topic, err := f.topic(r)
	if err != nil {
		return err
	}
	return f.renderTopic(r, topic, draft{Problem: muteNotice(r)})
}

func (f *feature) renderTopic(r *kit.Request, topic social.Topic, d draft) error {
	pager := r.Pager(postsPerPage)
	pager.Page = min(pager.Page, lastPage(topic))
	posts, err := social.Posts(r.Context(), f.Store, r.Account.ID, topic.ID, pager.Ahead())
	if err != nil {
		return err
	}
	view := topicView{topic, kit.Trim(pager, posts), pager, d, r.Account.ID, r.Has(kit.Moderator), r.Line("show")}
	return f.topicPage.Render(r, head(titleOf(r, topic)), view)
}

func (f *feature) addPost(r *kit.Request) error {
	topic, err := f.topic(r)
	if err != nil {
		return err
	}
	d := draft{Subject: titleOf(r, topic), Body: r.Text("body")}
	if err = d.check(); err == nil {
		err = social.AddPost(r.Context(), f.Store, r.Account.ID, topic.ID, d.Body)
	}
	if err != nil {
		if d.Problem, err = r.Explain(refusal(r, err)); err != nil {
			return err
		}
		return f.renderTopic(r, topic, d)
	}
	if topic, err = social.FindTopic(r.Context(), f.Store, topic.ID); err != nil {
		return err
	}
	return r.Redirect(forumView{}.End(topic))
}
