package view

import (
	"cmp"
	"slices"
	"strconv"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/picture"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

// story tells entries and, in a mansion, the moves since a seat's last.
func (d Dealt) story(p Painter, entries []clue.Entry, since clue.Holder) []string {
	from := 0
	if d.Board.Exists() && since.IsSeat() {
		from = d.Board.Pawn(since).Last.Step
	}
	return p.Story(p.setup(), &d.Board, from, entries, func(e clue.Entry) string { return d.entry(p, e) })
}

// isBeforeMove reports whether an entry is older than a seat's latest move in a mansion.
func (d Dealt) isBeforeMove(e clue.Entry, seat clue.Holder) bool {
	if !d.Board.Exists() || !seat.IsSeat() {
		return false
	}
	last := d.Board.Pawn(seat).Last
	if e.ID.IsPrivate() {
		return e.After <= last.After
	}
	return e.ID <= last.After
}

// longestStill is the seat in play whose move opened the latest round.
func (d Dealt) longestStill(p Painter) clue.Holder {
	if d.Phase == dealer.Opening || d.Phase == dealer.Moving {
		return d.Turn
	}
	return p.View.NextInPlay(d.Turn, d.Out)
}

// whereabouts tells the reader who they are, and where.
func (d Dealt) whereabouts(p Painter) string {
	pawn := d.Board.Pawn(p.View.Viewer)
	who, room := render.Cards(p.setup(), pawn.Suspect.Set()), render.Cards(p.setup(), d.Board.Here(p.View.Viewer))
	switch {
	case room == "":
		return p.Say("You play {character}.", who)
	case pawn.Summoned && !d.Out.Has(p.View.Viewer):
		return p.Say("You play {character}, and were summoned to the {room}. You may suggest there without rolling.",
			who, room)
	}
	return p.Say("You play {character}, and are in the {room}.", who, room)
}

// opening lists the ways in which a turn in the mansion may begin.
func (d Dealt) opening(p Painter) (buttons []chat.Button) {
	to, _ := d.Board.Passage(d.Turn)
	for _, way := range []struct {
		act   dealer.Act
		label i18n.Label
	}{
		{dealer.Roll, p.Label("Roll")},
		{dealer.Suggest, p.Label("Suggest here")},
		{dealer.Passage, p.Label("Passage to {room}", p.View.Deck.Name(d.Board.Rooms[to]))},
		{dealer.EndTurn, p.Label("End turn")},
	} {
		if d.Allows(p.setup(), d.Turn, way.act) == nil {
			buttons = append(buttons, ui.Labelled(d.MoveID(p, action.MoveArgs{Act: way.act}), way.label))
		}
	}
	buttons[0] = ui.Primary(buttons[0])
	return buttons
}

// destinations has a button for each room that the reader's roll reaches, and a menu of the others.
func (d Dealt) destinations(p Painter) []chat.Row {
	if d.Phase != dealer.Moving || d.Turn != p.View.Viewer {
		return nil
	}
	w, roll := d.Board.Walker(d.Turn), d.Board.Dice.Sum()
	reach := w.Rooms(roll)
	var buttons []chat.Button
	for r := range reach.All() {
		id := d.MoveID(p, action.MoveArgs{Act: dealer.Walk, Cards: d.Board.Rooms[r].Set()})
		buttons = append(buttons, ui.Primary(ui.Named(id, p.View.Deck.Name(d.Board.Rooms[r]))))
	}
	// The room just left comes last, with those that cannot be reached.
	far := func(r mansion.Room) int { return cmp.Or(w.Steps(r), mansion.NoWay) }
	var others []chat.Choice
	for _, r := range slices.SortedStableFunc((mansion.AllRooms &^ reach).All(), func(a, b mansion.Room) int {
		return far(a) - far(b)
	}) {
		name := p.View.Deck.Name(d.Board.Rooms[r])
		label := p.Label("{room}, {n} {n|step|steps} away", name, w.Steps(r))
		switch w.Steps(r) {
		case 0:
			label = p.Label("{room}, to come back next turn", name)
		case mansion.NoWay:
			label = p.Label("{room}, blocked for now", name)
		}
		if _, found := w.Toward(r, roll); found {
			others = append(others, ui.Choice(label, strconv.Itoa(int(d.Board.Rooms[r]))))
		}
	}
	if len(others) == 0 {
		return ui.Rows(buttons...)
	}
	return append(ui.Rows(buttons...),
		ui.PickOne(d.MoveID(p, action.MoveArgs{Act: dealer.Walk}), p.Label("Head toward a room"), others))
}

// addMap shows the mansion, if there is one: in words for a reader who prefers lists. Once the
// envelope is open, the culprit and the weapon stand at the scene of the crime.
func (d Dealt) addMap(p Painter, doc *ui.Doc) error {
	if !d.Board.Exists() {
		return nil
	}
	if d.Reveal != nil {
		envelope := d.Reveal.Deal[clue.Envelope]
		d.Turn, d.Board.Trail = clue.Nobody, mansion.Path{}
		for room := range d.Board.Among(envelope).All() {
			d.Board.Summon(envelope, room)
		}
	}
	if p.Display == stored.Lists {
		doc.Add(p.Whereabouts(p.setup(), d.Board))
		return nil
	}
	return ui.AddPicture(p.ctx, doc, func() (chat.File, error) {
		return picture.Mansion(p.Printer, p.setup(), d.Board, d.Turn)
	})
}

// Map shows the mansion as text, which any client can show.
func (p Painter) Map() chat.Reply {
	d := p.Mode.(Dealt)
	doc := p.Doc(p.Say("The mansion"), p.Whereabouts(p.setup(), d.Board))
	if p.Display != stored.Lists {
		doc.Add(p.Plan(p.setup(), d.Board)...)
	}
	return p.Reply(doc, ui.OneRow(d.quick(p)...)...)
}

// SealPage gives the seal and, once the game is over, all that is needed to check it.
func (p Painter) SealPage() chat.Reply {
	d := p.Mode.(Dealt)
	doc := p.Doc(p.Say("The seal"), p.Seal(d.Seal),
		p.Line("It fixes the deal and every roll. When the game ends, you can check them here."))
	if d.Reveal != nil {
		doc.Sections = append(p.Proof(d.Seal, d.Reveal.Proof), p.Rolls(d.Reveal.Rolls))
	}
	return p.Reply(doc, ui.OneRow(d.quick(p)...)...)
}
