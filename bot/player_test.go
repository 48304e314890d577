package bot

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A player uses the bot from one place. Their id is their name.
type player struct {
	w    *world
	base chat.Request
}

func (w *world) player(name string) player {
	return player{
		w, chat.Request{User: chat.User{ID: ident.User(name), Name: name}, Channel: tableChannel, Guild: testGuild},
	}
}

func (p player) inDM() player {
	p.base.Channel, p.base.Guild, p.base.ManagesChannel = p.dm(), "", true
	return p
}

func (p player) inServer(guild ident.Guild) player {
	p.base.Guild, p.base.Channel = guild, ident.Channel(guild)+"-"+p.base.Channel
	return p
}

func (p player) managing() player {
	p.base.ManagesChannel = true
	return p
}

func (p player) dm() ident.Channel { return dmOf(p.base.User.ID) }

// classicTable starts the game that most tests use: Ann hosts, Bo plays, and Cy is a guest.
func classicTable(t testing.TB) (w *world, ann, bo player) {
	w = newWorld(t)
	ann, bo = w.player("Ann"), w.player("Bo")
	ann.run("clue new", "players", "me, <@Bo>, Cy").has("New game")
	return w, ann, bo
}

const (
	annsHand = "green white rope wrench study lounge"
	bosHand  = "mustard scarlet candlestick kitchen ballroom conservatory"
)

var mention = regexp.MustCompile(`<@!?([^<>]+)>`)

func pairs(options []string) chat.Options {
	m := chat.Options{}
	for pair := range slices.Chunk(options, 2) {
		m[pair[0]] = pair[1]
	}
	return m
}

func (p player) command(name string, options chat.Options) chat.Request {
	r := p.base
	r.Kind, r.Command, r.Options, r.Mentioned = chat.Run, name, options, map[ident.User]chat.User{}
	for _, value := range options {
		for _, match := range mention.FindAllStringSubmatch(value, -1) {
			r.Mentioned[ident.User(match[1])] = chat.User{ID: ident.User(match[1]), Name: match[1]}
		}
	}
	return r
}

func (p player) using(id chat.ControlID, values ...string) chat.Request {
	r := p.base
	r.Kind, r.Control, r.Values = chat.Press, id, values
	return r
}

// do sends a request and waits for all that follows from it.
func (p player) do(r chat.Request) screen {
	reply := p.w.bot.Handle(context.Background(), r)
	p.w.checkReply(reply)
	p.w.flush()
	return screen{p.w.t, reply}
}

func (p player) run(name string, options ...string) screen {
	return p.do(p.command(name, pairs(options)))
}

func (p player) complete(name, focused string, options ...string) (values []string) {
	r := p.command(name, pairs(options))
	r.Kind, r.Focused = chat.Complete, focused
	for _, choice := range p.do(r).Choices {
		values = append(values, choice.Value)
	}
	return values
}

func (p player) press(on screen, label string) screen {
	p.w.t.Helper()
	for _, b := range on.buttons() {
		if (b.Label == label || b.English == label) && !b.Disabled {
			return p.do(p.using(b.ID))
		}
	}
	if on.Form != nil && (on.Form.Submit.Text == label || on.Form.Submit.English == label) {
		return p.fill(on)
	}
	p.w.t.Fatalf("no button %q on:\n%s", label, on)
	return screen{}
}

func selectedIn(field chat.Field) (values []string) {
	for _, choice := range field.Choices {
		if choice.Selected {
			values = append(values, choice.Value)
		}
	}
	return values
}

// choose picks in the first menu that offers all the labels. In a form, that sends nothing yet.
func (p player) choose(on screen, labels ...string) screen {
	p.w.t.Helper()
	if on.Form != nil {
		fields := slices.Clone(on.Form.Fields)
		if fields[0].Seldom { // as in the console, a bare name is who showed
			fields = append(fields[1:], fields[0])
		}
		for _, field := range fields {
			picked := slices.Clone(field.Choices)
			for i := range picked {
				picked[i].Selected = slices.Contains(labels, picked[i].Label)
			}
			if len(selectedIn(chat.Field{Choices: picked})) == len(labels) && len(labels) <= field.Max {
				copy(field.Choices, picked)
				return on
			}
		}
	}
	for _, menu := range on.menus() {
		var values []string
		for _, choice := range menu.Choices {
			if slices.Contains(labels, choice.Label) || slices.Contains(labels, choice.English) {
				values = append(values, choice.Value)
			}
		}
		if len(values) == len(labels) && len(values) >= menu.Min && len(values) <= menu.Max {
			return p.do(p.using(menu.ID, values...))
		}
	}
	p.w.t.Fatalf("no menu offers %q on:\n%s", labels, on)
	return screen{}
}

// fill submits a form, whose other fields keep their text.
func (p player) fill(on screen, fields ...string) screen {
	p.w.t.Helper()
	return p.do(p.submitting(on, fields...))
}

func (p player) submitting(on screen, fields ...string) chat.Request {
	p.w.t.Helper()
	if on.Form == nil {
		p.w.t.Fatalf("no form opened:\n%s", on)
	}
	r := p.using(on.Form.ID)
	r.Kind, r.Options = chat.Submit, pairs(fields)
	for _, field := range on.Form.Fields {
		if _, typed := r.Options[field.Name]; !typed {
			r.Options[field.Name] = field.Value + strings.Join(selectedIn(field), ",")
		}
	}
	return r
}

// A screen is a reply or a message as a player sees it.
type screen struct {
	t testing.TB
	chat.Reply
}

// textOf includes the words that stand in for pictures.
func textOf(m chat.Message) string {
	text := m.Content
	for _, embed := range m.Embeds {
		text += "\n" + embed.Title + "\n" + embed.Description + "\n" + embed.Footer
	}
	for _, f := range m.Files {
		text += "\n" + f.Text
	}
	return strings.ReplaceAll(text, "\u00a0", " ")
}

func (s screen) text() (text string) {
	for _, m := range s.Messages {
		text += textOf(m) + "\n"
	}
	return text
}

func (s screen) String() string {
	text := s.text()
	if s.Form != nil {
		text += s.Form.Title + "\n"
		for _, field := range s.Form.Fields {
			text += field.Label + " " + field.Value
			for _, choice := range field.Choices {
				if choice.Selected {
					text += "(" + choice.Label + ")"
				}
			}
			text += "\n"
		}
	}
	for _, b := range s.buttons() {
		text += "[" + b.Label + "] "
	}
	for _, menu := range s.menus() {
		text += "<" + menu.Placeholder + "> "
	}
	return text
}

func (s screen) buttons() (buttons []chat.Button) {
	for _, m := range s.Messages {
		for _, row := range m.Rows {
			buttons = append(buttons, row.Buttons...)
		}
	}
	return buttons
}

func (s screen) menus() (menus []chat.Menu) {
	for _, m := range s.Messages {
		for _, row := range m.Rows {
			if row.Menu != nil {
				menus = append(menus, *row.Menu)
			}
		}
	}
	return menus
}

func (s screen) has(pieces ...string) screen {
	s.t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(s.String(), piece) {
			s.t.Fatalf("want %q in:\n%s", piece, s)
		}
	}
	return s
}

func (s screen) lacks(pieces ...string) {
	s.t.Helper()
	for _, piece := range pieces {
		if strings.Contains(s.String(), piece) {
			s.t.Fatalf("do not want %q in:\n%s", piece, s)
		}
	}
}

// andLatest adds the newest message of the player's channel to a reply, since they see both.
func (p player) andLatest(reply screen) screen {
	if posts := p.w.visible(p.base.Channel); len(posts) > 0 {
		reply.Messages = append(slices.Clip(reply.Messages), posts[len(posts)-1].Messages...)
	}
	return reply
}

// sees runs a command, and returns its reply with the newest message of the channel.
func (p player) sees(name string, options ...string) screen {
	return p.andLatest(p.run(name, options...))
}

// allPages joins the pages of a reply.
func (p player) allPages(first screen) screen {
	all, on := first, first
	for n := 2; strings.Contains(on.String(), fmt.Sprintf("[Page %d]", n)); n++ {
		on = p.press(on, fmt.Sprint("Page ", n))
		all.Messages = append(slices.Clip(all.Messages), on.Messages...)
	}
	return all
}
