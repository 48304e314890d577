package view

import (
	"context"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// mentions names some seats' people, and has a message ping them.
func mentions(p Painter, m *chat.Message, seats clue.HolderSet) string {
	var all []string
	for seat := range seats.All() {
		user := p.View.Players[seat].User
		m.Ping, all = append(m.Ping, user), append(all, ui.Mention(user))
	}
	return strings.Join(all, " ")
}

// called are the people whom the game waits for. Whoever has just moved is looking already.
func (d Dealt) called(p Painter) clue.HolderSet {
	if d.Paused {
		return 0
	}
	return d.Awaited() &^ d.Automatic &^ p.View.SeatOf(d.Mover).Set()
}

// TurnBoard draws the board of a dealt game, which also calls on whoever must move or accept.
func (s Studio) TurnBoard(ctx context.Context, printer *i18n.Printer, public Scene) (chat.Message, error) {
	m, err := s.Board(ctx, printer, public)
	p, d := s.Painter(ctx, printer, public), public.Mode.(Dealt)
	var calls []string
	if d.called(p) != 0 {
		call := p.Say("{who}, your move.", mentions(p, &m, d.called(p)))
		before, after, saysSo := strings.Cut(m.Content, p.nextToPlay(d.Turn))
		if saysSo {
			m.Content = before + call + after
		} else {
			calls = append(calls, call)
		}
	}
	invited := d.Invited &^ d.called(p)
	if invited != 0 {
		calls = append(calls, p.Say("{who}, you are invited to play.", mentions(p, &m, invited)))
	}
	m.Content = strings.TrimSpace(strings.Join(calls, " ") + "\n" + m.Content)
	return m, err
}

// Prompt draws the call for a card. It stays as it is until every card is shown.
func (s Studio) Prompt(ctx context.Context, printer *i18n.Printer, public Scene) (chat.Message, error) {
	public.Head = public.Head.SeenIn(public.Head.Channel)
	p, d := s.Painter(ctx, printer, public), public.Mode.(Dealt)
	show := ui.Primary(p.Button(d.MoveID(p, action.MoveArgs{Act: dealer.Show}), "Show a card"))
	buttons := append([]chat.Button{show}, seeCard(p.Screen, p.setup(), d.Turn)...)
	m := p.Notice(d.turnLine(p, d.Asked), ui.Rows(buttons...)...).Messages[0]
	who := mentions(p, &m, d.Owing&^d.Automatic)
	call := p.Say("{who}, show {asker} a card.", who, p.Holder(p.setup(), d.Turn))
	m.Content = strings.TrimSpace(call+" "+d.clock(p)) + "\n" + m.Content
	return m, nil
}

// seeCard is for a suggester whose own reply can no longer be changed.
func seeCard(s ui.Screen, setup *clue.Setup, asker clue.Holder) []chat.Button {
	if Unclaimed(setup).Has(asker) {
		return nil
	}
	return []chat.Button{s.Button(action.Move.With(s, action.MoveArgs{Act: action.Look}), "See the card")}
}

// Answered is the model of a call for a card once that is shown.
type Answered struct {
	Head  ui.Head
	Setup clue.Setup
	Turn  clue.Entry
}

// DrawAnswered tells the turn.
func DrawAnswered(_ context.Context, p *i18n.Printer, a Answered) (chat.Message, error) {
	s := ui.NewScreen(p, a.Head.SeenIn(a.Head.Channel))
	a.Setup.Deck = a.Setup.Deck.In(p)
	line := render.Words{Printer: p}.Entry(&a.Setup, a.Turn)
	return s.Notice(line, ui.Rows(seeCard(s, &a.Setup, a.Turn.Holder)...)...).Messages[0], nil
}
