package cluegame

import (
	"fmt"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
)

// A Guide answers the help's command and buttons.
type Guide struct {
	Odds       *odds.Service
	PrivacyURL string
}

// Help is the first page.
func (g Guide) Help(c *Call, _ ui.None) (chat.Reply, error) {
	return g.Read(c, action.ReadArgs{})
}

// Read shows a page, above the buttons for the others.
func (g Guide) Read(c *Call, a action.ReadArgs) (chat.Reply, error) {
	c.Detach()
	page := func(topic action.Topic, label i18n.Sentence) chat.Button {
		if topic == a.Topic {
			return c.Button(action.Help.On(ui.NoGame), "Back")
		}
		return c.Button(action.Read.With(ui.NoGame, action.ReadArgs{Topic: topic}), label)
	}
	turnTo := func(page int) chat.ControlID {
		return action.Read.With(ui.NoGame, action.ReadArgs{Topic: a.Topic, PageArgs: action.PageArgs{Page: page}})
	}
	return ui.Just(c.Page(g.page(c, a.Topic), a.Page, turnTo, ui.Rows(
		ui.Primary(c.Button(action.Practise.On(ui.NoGame), "Guided game")),
		page(action.RulesTopic, "Rules"),
		page(action.CommandsTopic, "Commands"),
		page(action.PrivacyTopic, "Privacy"),
		c.Button(action.New.On(ui.NoGame), "New game"))...)), nil
}

func (g Guide) page(c *Call, topic action.Topic) *ui.Doc {
	switch topic {
	case action.RulesTopic:
		return c.Doc(c.Say("The rules of Clue"),
			c.Line("One suspect, one weapon and one room are hidden in an envelope. "+
				"The other cards are dealt. Name the hidden three to win."),
			c.Line("**Suggest.** On your turn, move. In a room, name it with a suspect and a weapon, "+
				"even ones that you hold. In the quick game there is no board, and any room will do."),
			c.Line("**Move.** In the mansion, roll two dice or take a secret passage from a corner room. "+
				"Entering a room ends your move and earns one suggestion. "+
				"The suspect named comes to that room, and may suggest there next without rolling."),
			c.Line("**Answer.** The others are asked in seat order. The first who holds any of the "+
				"three must show you one, in secret. The table sees only who passed and who showed."),
			c.Line("**Accuse.** Once a game, on your turn, name all three. "+
				"If you are wrong, you take no more turns but still answer."))
	case action.CommandsTopic:
		var commands ui.Section
		for _, command := range c.Commands() {
			commands.Lines = append(commands.Lines, fmt.Sprintf("`/%s` %s", command.Name, command.Description))
		}
		return c.Doc(c.Say("Commands"), commands)
	case action.PrivacyTopic:
		return c.Doc(c.Say("Who sees what"),
			c.Line("Every reply is for you alone. The channel sees only what the whole table saw, "+
				"and what follows from it. Your hand and the cards you were shown stay in your notebook."),
			c.Line("Whoever runs the bot can read what it stores. `/clue forget` deletes yours."),
			g.Policy(c))
	}
	return c.Doc(c.Say("Cluebot"),
		c.Line("A Clue notebook that does the deducing. "+
			"Record each turn at your board, or play the whole board game here. Play in a channel, or alone in a DM."),
		c.Line("New here? The guided game takes two minutes."),
		g.Policy(c))
}

// Policy links the operator's privacy policy, if there is one.
func (g Guide) Policy(c *Call) ui.Section {
	if g.PrivacyURL == "" {
		return ui.Section{}
	}
	return c.Line("The privacy policy, and where to report a problem: <{link}>", g.PrivacyURL)
}
