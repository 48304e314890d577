package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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

// recent tells the turn in progress in full, and those before it in brief. A move that led to a suggestion goes unsaid.
func (d Dealt) recent(p Painter, turns int) []string {
	moved := slices.DeleteFunc(
		slices.Clone(d.Board.Pawns[:]),
		func(pawn mansion.Pawn) bool { return pawn.Last.Way == "" },
	)
	slices.SortFunc(moved, func(a, b mansion.Pawn) int { return cmp.Compare(a.Last.Step, b.Last.Step) })
	public := slices.DeleteFunc(slices.Clone(p.View.Entries), func(e clue.Entry) bool { return e.ID.IsPrivate() })
	var told []string
	for _, e := range lastOf(public, turns) {
		for ; len(moved) > 0 && moved[0].Last.After < e.ID; moved = moved[1:] {
			_, inRoom := moved[0].Last.To.Room()
			if !inRoom || moved[0].Last.After == e.ID-1 && moved[0].Seat != e.Holder {
				told = append(told, p.Outing(p.setup(), &d.Board, moved[0]))
			}
		}
		told = append(told, d.turnLine(p, e))
	}
	for _, pawn := range moved {
		told = append(told, p.Outing(p.setup(), &d.Board, pawn))
	}
	if !d.YetToSuggest() && !p.Over {
		turns = 1 // it takes the room of two
	}
	return lastOf(told, turns)
}

func (d Dealt) turnLine(p Painter, e clue.Entry) string {
	if d.YetToSuggest() || p.Over || e.ID != d.Asked.ID || p.View.Viewer.IsSeat() {
		return p.LogLine(e.ID)
	}
	lines := []string{d.entry(p, e)}
	for _, pawn := range d.Board.Pawns {
		if pawn.Summoned && pawn.Seat.IsSeat() && e.Cards.Has(pawn.Suspect) {
			room := render.Cards(p.setup(), d.Board.Here(pawn.Seat))
			lines = append(lines, p.Say("{who} is dragged to the {room}.", p.Holder(p.setup(), pawn.Seat), room))
		}
	}
	return strings.Join(lines, " ")
}

// character tells the reader whom they play, in a mansion.
func (d Dealt) character(p Painter) string {
	if !d.Board.Exists() {
		return ""
	}
	return p.Say("You play {character}.", render.Cards(p.setup(), d.Board.Pawn(p.View.Viewer).Suspect.Set()))
}

// summons tells a reader who is about to move that they need not.
func (d Dealt) summons(p Painter) []string {
	if !d.Board.Exists() || d.Phase != dealer.Opening || d.Turn != p.View.Viewer || !d.Board.Pawn(d.Turn).Summoned {
		return nil
	}
	room := render.Cards(p.setup(), d.Board.Here(d.Turn))
	return []string{p.Say("You were summoned to the {room}, and may suggest there without rolling.", room)}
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
		{dealer.Passage, p.Label("Passage to {room}", p.View.Deck.Nouns(d.Board.Rooms[to].Set()))},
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
	w, roll := d.Board.Walker(d.Turn), d.Board.Dice.Sum()
	reach := w.Rooms(roll)
	var buttons []chat.Button
	for r := range reach.All() {
		id := d.MoveID(p, action.MoveArgs{Act: dealer.Walk, Cards: d.Board.Rooms[r].Set()})
		buttons = append(buttons, ui.Labelled(id, p.View.Deck.Label(d.Board.Rooms[r])))
	}
	if len(buttons) == 1 {
		buttons = ui.Leading(buttons...)
	}
	// The room just left comes last, with those that cannot be reached.
	far := func(r mansion.Room) int { return cmp.Or(w.Steps(r), mansion.NoWay) }
	var others []chat.Choice
	for _, r := range slices.SortedStableFunc((mansion.AllRooms &^ reach).All(), func(a, b mansion.Room) int {
		return far(a) - far(b)
	}) {
		name := p.View.Deck.Nouns(d.Board.Rooms[r].Set())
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

// addMap shows the mansion, if there is one, with the rooms that a roll reaches. A reader of lists gets words.
func (d Dealt) addMap(p Painter, doc *ui.Doc) error {
	if !d.Board.Exists() {
		return nil
	}
	if p.Display == stored.Lists {
		doc.Add(p.Whereabouts(p.setup(), d.Board))
		return nil
	}
	var reach mansion.RoomSet
	if d.Phase == dealer.Moving {
		reach = d.Board.Walker(d.Turn).Rooms(d.Board.Dice.Sum())
	}
	return ui.AddPicture(p.ctx, doc, func() (chat.File, error) {
		return picture.Mansion(p.Printer, p.setup(), d.Board, d.Turn, reach)
	})
}

// Map shows the mansion as text, which any client can show.
func (p Painter) Map(page int) chat.Reply {
	d := p.Mode.(Dealt)
	doc := p.Doc(p.Say("The mansion"), p.Whereabouts(p.setup(), d.Board)).As(ui.Board, "")
	if p.Display != stored.Lists {
		doc.Add(p.Plan(p.setup(), d.Board)...)
	}
	turnTo := func(page int) chat.ControlID { return action.Map.With(p, action.PageArgs{Page: page}) }
	return ui.Just(p.Page(doc, page, turnTo, ui.OneRow(d.quick(p)...)...))
}

// SealPage gives the seal and, once the game is over, all that is needed to check it.
func (p Painter) SealPage(page int) chat.Reply {
	d := p.Mode.(Dealt)
	doc := p.Doc(p.Say("The seal proves that the deal never changed."), p.Seal(d.Seal),
		p.Line("It fixes the deal and every roll. When the game ends, you can check them here."))
	if d.Reveal != nil {
		doc.Sections = append(p.Proof(d.Seal, d.Reveal.Proof), p.Rolls(d.Reveal.Rolls))
	}
	turnTo := func(page int) chat.ControlID { return action.Seal.With(p, action.PageArgs{Page: page}) }
	return ui.Just(p.Page(doc, page, turnTo))
}
