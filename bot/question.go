package bot

import (
	"slices"
	"strconv"

	"cluebot/internal/plumbing/chat"
)

// An openQuestion stops a handler that needs a choice from its user. Each
// answer is the options with which to run the action again.
type openQuestion struct {
	// text is markdown.
	text    string
	labels  []string
	answers []chat.Options
}

func (*openQuestion) Error() string { return "a question needs a game to be asked in" }

func (q *openQuestion) offer(label string, answer chat.Options) {
	if len(q.labels) < chat.MaxChoices {
		q.labels, q.answers = append(q.labels, label), append(q.answers, answer)
	}
}

// confirm asks before running the action again, with the option "sure" set.
func (c *call) confirm(text, label string) error {
	return &openQuestion{text, []string{label}, []chat.Options{c.with("sure", "true")}}
}

// A question is stored until it is answered, since its options can be too long for a button's id.
type question struct {
	Number  int            `json:"number"`
	Action  actionName     `json:"action"`
	Answers []chat.Options `json:"answers"`
	Seating int            `json:"seating,omitempty"`
	// Mentioned keeps the names of the users in the answers.
	Mentioned map[chat.UserID]string `json:"mentioned,omitempty"`
}

const questionsKept = 3

func (c *call) ask(open *openQuestion) (chat.Reply, error) {
	asked := question{Action: c.running.name, Answers: open.answers, Seating: c.game.Seating, Mentioned: map[chat.UserID]string{}}
	for id, user := range c.Mentioned {
		asked.Mentioned[id] = user.Name
	}
	err := c.change(func(g *game) error {
		p := g.person(c.User.ID)
		p.Asked++
		asked.Number = p.Asked
		p.Questions = append(p.Questions[max(0, len(p.Questions)-questionsKept+1):], asked)
		return nil
	})
	buttons := make([]chat.Button, len(open.labels))
	for i, label := range open.labels {
		buttons[i] = button(label, c.game.control(doAnswer, "q", strconv.Itoa(asked.Number), "a", strconv.Itoa(i)))
	}
	return c.say(open.text, buttonRows(buttons...)...), err
}

// answer takes the question away before acting on it, so a second press does nothing.
func (c *call) answer() (chat.Reply, error) {
	var asked question
	picked := c.index("a")
	err := c.change(func(g *game) error {
		p := g.person(c.User.ID)
		i := slices.IndexFunc(p.Questions, func(q question) bool { return q.Number == c.index("q") })
		if i < 0 || picked < 0 || picked >= len(p.Questions[i].Answers) || p.Questions[i].Seating != g.Seating {
			return refuse("That question is already answered, or out of date. Nothing more was changed.")
		}
		asked = p.Questions[i]
		p.Questions = slices.Delete(p.Questions, i, i+1)
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Options, c.Mentioned = asked.Answers[picked], map[chat.UserID]chat.User{}
	for id, name := range asked.Mentioned {
		c.Mentioned[id] = chat.User{ID: id, Name: name}
	}
	return c.run(asked.Action)
}
