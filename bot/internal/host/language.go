package host

import (
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/language"
	"cluebot/internal/presentation/text"
)

// PrinterOf speaks a language.
func (e *Env) PrinterOf(t language.Tag) *text.Printer {
	if t == language.English {
		return e.English
	}
	return t.Printer()
}

// Printer speaks the language of what the channel sees.
func (g *Game) Printer() *text.Printer { return g.PrinterOf(g.Language) }

func (r *request) printer() *text.Printer { return r.host.options.PrinterOf(r.caller.Language) }

// ownLanguage points to the language of the live messages that only the caller gets, if they get any.
func (r *request) ownLanguage(s State) *language.Tag {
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
	if stored := r.ownLanguage(r.game); stored == nil || *stored == r.caller.Language {
		return
	}
	if g, err := r.host.Update(r.game.game().ID, r.noteLanguage); err == nil {
		r.game = g
	} else {
		r.host.options.Log.Warn("could not note a language", "error", err)
	}
}

// LanguageAction shows the language of any game, and takes another.
const LanguageAction route.Action[route.None] = "language"

// LanguageMenu offers each language by its own name.
func LanguageMenu(s screen.Screen, id chat.ControlID, current language.Tag) chat.Row {
	return screen.PickOne(id, s.Say("Language"), screen.Selecting(languageChoices(), current.Code()))
}

func languageChoices() (choices []chat.Choice) {
	for _, t := range language.All() {
		choices = append(choices, chat.Choice{Label: t.Name(), Value: t.Code()})
	}
	return choices
}

// PickedLanguage reads that menu.
func PickedLanguage(values []string) (language.Tag, error) {
	code, err := screen.Chosen[string](values, languageChoices())
	return language.Of(code), err
}

// ChooseLanguage is the handler of [LanguageAction].
func ChooseLanguage[G State](c *Call[G], _ route.None) (chat.Reply, error) {
	if c.Game.game().IsSolo() {
		return chat.Reply{}, text.Refuse("Only you see this game, so it follows your own language in Discord.")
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
	note := c.Say("The channel sees this game in: **{language}**. Private replies follow each player's own language in Discord.", now.Name())
	return c.Notice(note, LanguageMenu(c.Screen, LanguageAction.On(c), now)), nil
}
