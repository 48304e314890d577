package engine

import (
	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// PrinterOf speaks a language.
func (e *Env) PrinterOf(t i18n.Tag) *i18n.Printer {
	if t == i18n.English {
		return e.English
	}
	return t.Printer()
}

// Printer speaks the language of what the channel sees.
func (g *Game) Printer() *i18n.Printer { return g.PrinterOf(g.Language) }

func (r *request) printer() *i18n.Printer { return r.engine.options.PrinterOf(r.caller.Language) }

// ownLanguage points to the language of the live messages that only the caller gets, if they get any.
func (r *request) ownLanguage(s State) *i18n.Tag {
	switch g, user := s.game(), r.User.ID; {
	case g.IsSolo() && g.Host == user:
		return &g.Language
	case g.People[user] != nil && g.People[user].DM:
		return &g.People[user].Language
	}
	return nil
}

func (r *request) noteLanguage(g State) error {
	if stored := r.ownLanguage(g); stored != nil {
		*stored = r.caller.Language
	}
	return nil
}

// followLanguage keeps the caller's DMs in the language that they now use, even if the request changes nothing else.
func (r *request) followLanguage() {
	stored := r.ownLanguage(r.game)
	if stored != nil && *stored != r.caller.Language {
		r.postponeChange(r.noteLanguage)
	}
}

// LanguageAction shows the language of any game, and takes another.
const LanguageAction ui.Action[ui.None] = "language"

// LanguageMenu offers each language by its own name.
func LanguageMenu(s ui.Screen, id chat.ControlID, current i18n.Tag) chat.Row {
	return ui.PickOne(id, s.Label("Language"), ui.Selecting(languageChoices(), current.Code()))
}

func languageChoices() (choices []chat.Choice) {
	for _, t := range i18n.Languages() {
		choices = append(choices, chat.Choice{Label: t.Name(), Value: t.Code()})
	}
	return choices
}

// PickedLanguage reads that menu.
func PickedLanguage(values []string) (i18n.Tag, error) {
	code, err := ui.Chosen[string](values, languageChoices())
	return i18n.LanguageOf(code), err
}

// ChooseLanguage is the handler of [LanguageAction].
func ChooseLanguage[G State](c *Call[G], _ ui.None) (chat.Reply, error) {
	if c.Game.game().IsSolo() {
		return chat.Reply{}, i18n.Wait.Refuse("Only you see this game, so it follows your own language in Discord.")
	}
	if len(c.Picked) > 0 {
		chosen, err := PickedLanguage(c.Picked)
		if err == nil {
			err = c.Change(func(g G) error {
				g.game().Language = chosen
				return nil
			})
		}
		if err != nil {
			return chat.Reply{}, err
		}
	}
	now := c.Game.game().Language
	note := c.Say("The channel sees this game in: **{language}**. "+
		"Private replies follow each player's own language in Discord.", now.Name())
	return c.Notice(note, LanguageMenu(c.Screen, LanguageAction.On(c), now)), nil
}
