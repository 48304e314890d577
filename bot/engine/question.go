package engine

import (
	"errors"
	"maps"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// A Question stops a handler that needs a choice from its user. The answer runs
// the action again, with some of its arguments changed.
type Question struct {
	markdown string
	labels   []i18n.Label
	changes  []chat.Options
}

func (*Question) Error() string { return "a question needs a game to be asked in" }

// Ask starts a question.
func Ask(markdown string) *Question { return &Question{markdown: markdown} }

// Offer adds an answer, as far as there is room for buttons.
func (q *Question) Offer(label i18n.Label, change chat.Options) {
	if len(q.labels) < chat.MaxChoices {
		q.labels, q.changes = append(q.labels, label), append(q.changes, change)
	}
}

// Confirm asks before running the action again as [ui.Agreed].
func Confirm(markdown string, label i18n.Label) error {
	return &Question{markdown, []i18n.Label{label}, []chat.Options{ui.Encode(ui.Agreed)}}
}

// Carrying adds arguments to every answer, if the error is a question.
func Carrying[A any](err error, args A) error {
	if q, asks := errors.AsType[*Question](err); asks {
		for _, change := range q.changes {
			maps.Copy(change, ui.Encode(args))
		}
	}
	return err
}

// A storedQuestion waits for its answer, whose options can be too long for a button's id.
type storedQuestion struct {
	Number  int            `json:"number"`
	Action  ui.ActionName  `json:"action"`
	Answers []chat.Options `json:"answers"`
	Seating int            `json:"seating,omitempty"`
	// Mentioned keeps the names of the users in the answers.
	Mentioned map[ident.User]string `json:"mentioned,omitempty"`
}

const (
	questionsKept                       = 3
	answerAction  ui.Action[answerArgs] = "answer"
)

type answerArgs struct {
	Question int  `arg:"q"`
	Answer   uint `arg:"a"`
}

func (r *request) ask(open *Question) (chat.Reply, error) {
	asked := storedQuestion{Action: r.action.name, Seating: r.game.game().Seating, Mentioned: map[ident.User]string{}}
	for _, change := range open.changes {
		options := maps.Clone(r.options)
		maps.Copy(options, change)
		asked.Answers = append(asked.Answers, options)
	}
	for id, user := range r.caller.Mentioned {
		if len(asked.Mentioned) < chat.MaxChoices { // more than any game seats
			asked.Mentioned[id] = user.Name
		}
	}
	if err := r.checkRoomFor(asked); err != nil {
		return chat.Reply{}, err
	}
	err := r.change(func(g State) error {
		p := g.game().Person(r.User.ID)
		if asked.isLong() {
			p.Questions = slices.DeleteFunc(p.Questions, storedQuestion.isLong)
		}
		p.Asked++
		asked.Number = p.Asked
		p.Questions = append(p.Questions[max(0, len(p.Questions)-questionsKept+1):], asked)
		return nil
	})
	buttons := make([]chat.Button, len(open.labels))
	for i, label := range open.labels {
		buttons[i] = ui.Labelled(answerAction.With(r.game.game(), answerArgs{asked.Number, uint(i)}), label)
	}
	return r.screen().Notice(open.markdown, ui.Rows(buttons...)...), err
}

// isLong is true for a question about a file, or a pasted page. A person has one of those at a time in a game.
func (q storedQuestion) isLong() bool {
	size := 0
	for _, answer := range q.Answers {
		for _, value := range answer {
			size += len(value)
		}
	}
	return size > leastCharge
}

// checkRoomFor counts every game that the user is in, since they may leave a long question in any.
func (r *request) checkRoomFor(q storedQuestion) error {
	return r.engine.options.Store.View(func(tx *storage.Tx) error {
		if q.isLong() && exceeds(tx, tx.GamesOf(r.User.ID), userQuota) {
			return i18n.Refuse("That needs a question, and your games take up all of one person's {size} MiB, "+
				"so it cannot be kept. Say less, or end this game first.", userQuota)
		}
		return nil
	})
}

var errAnswered = i18n.ToPresent.Refuse("That question is already answered, or out of date. Nothing more was changed.")

// answer takes the question away in the commit that acts on it, so a second press does nothing.
func answer(c *Call[State], a answerArgs) (chat.Reply, error) {
	r, g := c.request, c.Game.game()
	isAsked := func(q storedQuestion) bool { return q.Number == a.Question }
	var questions []storedQuestion
	if g.People[c.User.ID] != nil {
		questions = g.People[c.User.ID].Questions
	}
	i := slices.IndexFunc(questions, isAsked)
	if i < 0 || a.Answer >= uint(len(questions[i].Answers)) || questions[i].Seating != g.Seating {
		return chat.Reply{}, errAnswered
	}
	asked := questions[i]
	r.postponeChange(func(s State) error {
		p := s.game().Person(c.User.ID)
		if !slices.ContainsFunc(p.Questions, isAsked) {
			return errAnswered
		}
		p.Questions = slices.DeleteFunc(p.Questions, isAsked)
		return nil
	})
	r.options, r.caller.Mentioned = asked.Answers[a.Answer], map[ident.User]chat.User{}
	for id, name := range asked.Mentioned {
		r.caller.Mentioned[id] = chat.User{ID: id, Name: name}
	}
	return r.run(asked.Action)
}
