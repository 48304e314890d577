package engine

import (
	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// An Action is a command or a control of a game. [Row] makes one.
type Action[G State] interface{ compile(*G) *action }

// A Need says why a caller may not run an action now. It rests on public facts
// alone, and is checked again inside each transaction.
type Need[G State] func(Caller, G) error

// Exists needs only that there be a game, as every other need does too.
func Exists[G State](Caller, G) error { return nil }

// Manager needs the game's host, or someone who manages its channel.
func Manager[G State](c Caller, g G) error {
	if !c.Manages(g) {
		return i18n.Wait.Refuse("Only the host, or someone with Manage Channels in the game's channel, may do that.")
	}
	return nil
}

// Admitted needs someone whom the game admits.
func Admitted[G State](c Caller, g G) error { return g.Admits(c.User.ID) }

// An Option describes an argument of a command. Its type is that of the argument.
type Option[G State] struct {
	Name        string
	Description i18n.Sentence
	Required    bool
	// Choices are the values, which front ends show in the user's language.
	Choices []i18n.Sentence
	// Complete offers ways to go on with what is typed, given the other options so far.
	Complete func(c *Call[G], typed string, others chat.Options) []string
}

// A Declaration is one row of a game's list of actions. The reply of its
// handler is always private: anything public goes out as a message of its own.
type Declaration[G State, A any] struct {
	name    ui.Action[A]
	handle  func(*Call[G], A) (chat.Reply, error)
	needs   []Need[G]
	summary i18n.Sentence
	options []Option[G]
	price   func(A) int
}

// Row declares an action. Without needs, it runs where there is no game too.
func Row[G State, A any](
	name ui.Action[A], handle func(*Call[G], A) (chat.Reply, error), needs ...Need[G],
) Declaration[G, A] {
	return Declaration[G, A]{name: name, handle: handle, needs: needs, price: func(A) int { return 0 }}
}

// Command makes the action a slash command, in registration, the console and the help.
func (d Declaration[G, A]) Command(summary i18n.Sentence, options ...Option[G]) Declaration[G, A] {
	d.summary, d.options = summary, options
	return d
}

// Costs sets a price in points of a user's allowance. What records or shows a game is free, and never held back.
func (d Declaration[G, A]) Costs(points int) Declaration[G, A] {
	return d.CostsBy(func(A) int { return points })
}

// CostsBy sets a price that depends on the arguments.
func (d Declaration[G, A]) CostsBy(price func(A) int) Declaration[G, A] {
	d.price = price
	return d
}

// An action is a declaration without its types.
type action struct {
	name ui.ActionName
	// kind is empty for an action that any game has.
	kind     storage.Kind
	personal bool
	noGame   error
	summary  i18n.Sentence
	options  []option
	// allow is nil for an action that needs no game.
	allow func(Caller, State) error
	run   func(*request) (chat.Reply, error)
}

type option struct {
	chat.Option
	description i18n.Sentence
	complete    func(*request) []string
}

func (a *action) fits(kind storage.Kind) bool { return a.kind == "" || a.kind == kind }

func (d Declaration[G, A]) compile(*G) *action {
	a := &action{name: ui.ActionName(d.name), noGame: ui.ErrStale, summary: d.summary, run: d.run}
	if len(d.needs) > 0 {
		a.allow = d.allow
	}
	for _, o := range d.options {
		var choices []string
		for _, choice := range o.Choices {
			choices = append(choices, string(choice))
		}
		a.options = append(a.options, option{
			chat.Option{
				Name: o.Name, Type: ui.OptionType[A](o.Name), Required: o.Required,
				Choices: choices, Autocomplete: o.Complete != nil,
			},
			o.Description,
			func(r *request) []string { return o.Complete(newCall[G](r), r.Options[o.Name], r.Options) },
		})
	}
	return a
}

func (d Declaration[G, A]) allow(c Caller, g State) error {
	for _, need := range d.needs {
		if err := need(c, g.(G)); err != nil {
			return err
		}
	}
	return nil
}

func (d Declaration[G, A]) run(r *request) (chat.Reply, error) {
	args, err := ui.Decode[A](r.options)
	if err != nil {
		return chat.Reply{}, err
	}
	return r.paying(d.price(args), func() (chat.Reply, error) { return d.handle(newCall[G](r), args) })
}

// Commands describes the slash commands.
func (e *Engine) Commands(p *i18n.Printer) []chat.Command {
	commands := make([]chat.Command, len(e.commands))
	for i, a := range e.commands {
		commands[i] = chat.Command{Name: string(a.name), Description: p.Say(a.summary)}
		for _, o := range a.options {
			o.Description = p.Say(o.description)
			commands[i].Options = append(commands[i].Options, o.Option)
		}
	}
	return commands
}
