package picture

import (
	"errors"
	"image"
	"slices"
	"strings"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

const (
	square     = (width - 2*margin) / mansion.Columns
	planTop    = 70
	planBottom = planTop + mansion.Rows*square
	castTop    = planBottom + square + 20
	castAcross = 3
	castWidth  = (width - 2*margin) / castAcross
	castHeight = 54
	castRoom   = castWidth - 58
	lineHeight = 24

	// maxMansionAlt is Discord's limit, which six pawns with long names can reach.
	maxMansionAlt = 1024
)

const (
	night   canvas.Color = 0x151a24
	dusk    canvas.Color = 0x2a3140
	mist    canvas.Color = 0xb4bccb
	cream   canvas.Color = 0xfdf6e3
	brass   canvas.Color = 0xc9a45c
	gilt    canvas.Color = 0xf5d88e
	crimson canvas.Color = 0xa3162b
)

var (
	headline = canvas.Bold(30)
	tiny     = canvas.Medium(19)
	tinyBold = canvas.Bold(18)
)

// Mansion draws the board of a game. Turn is [clue.Nobody] once the game is over.
func Mansion(p *i18n.Printer, s *clue.Setup, b mansion.Board, turn clue.Holder) (chat.File, error) {
	if !b.Exists() {
		return chat.File{}, errors.New("no mansion: the game has no board")
	}
	h := newHouse(p, s, b, turn)
	data, err := canvas.Draw(width, h.notesTop()+len(h.notes)*lineHeight+margin,
		night, func(c *canvas.Canvas) { h.draw(c) })
	if err != nil {
		return chat.File{}, err
	}
	return chat.File{Name: "mansion.png", Alt: h.alt(), Data: data}, nil
}

// A house is a board laid out.
type house struct {
	*i18n.Printer
	setup        *clue.Setup
	board        mansion.Board
	turn         clue.Holder
	cards, seats []label
	pawns        []pawn
	icons        map[clue.Card]icon
	rooms        [mansion.Rooms][]shelf
	// notes name the weapons of the rooms that are too full to.
	notes []string
}

func newHouse(p *i18n.Printer, s *clue.Setup, b mansion.Board, turn clue.Holder) *house {
	h := &house{Printer: p, setup: s, board: b, turn: turn, icons: weaponIcons(s.Deck)}
	h.cards, h.seats = cardLabels(s.Deck, tinyBold, labelRoom), seatLabels(p, s.Players, castRoom)
	h.pawns = h.castPawns()
	for r := range mansion.AllRooms.All() {
		var named bool
		h.rooms[r], named = h.furnish(r)
		if !named {
			h.notes = append(h.notes, wrapped(small, h.weaponList(r, h.label), width-2*margin)...)
		}
	}
	return h
}

func (h *house) label(c clue.Card) string { return h.cards[c].text }

func (h *house) weaponList(r mansion.Room, name func(clue.Card) string) string {
	var names []string
	for weapon := range h.board.Weapons[r].All() {
		names = append(names, name(weapon))
	}
	return h.Say("{room}: {weapons}.", name(h.board.Rooms[r]), h.And(names))
}

func (h *house) notesTop() int { return castTop + (len(h.pawns)+castAcross-1)/castAcross*castHeight }

func (h *house) draw(c surface) {
	h.drawHeading(c)
	drawFloors(c)
	drawWalls(c)
	h.drawCentre(c)
	for r := range mansion.AllRooms.All() {
		h.drawPassage(c, r)
	}
	drawTrail(c, h.board.Trail)
	for r := range mansion.AllRooms.All() {
		drawShelves(c, interiors[r].area(), h.rooms[r])
	}
	// The ring of the pawn to play goes first, so that it hides no neighbour.
	for _, ringed := range []bool{true, false} {
		for _, p := range h.pawns {
			if p.At.IsCorridor() && p.toPlay == ringed {
				p.draw(c, canvas.Middle(squareArea(p.At)))
			}
		}
	}
	h.drawCast(c)
	for i, note := range h.notes {
		c.Text(small, image.Pt(margin, h.notesTop()+i*lineHeight+lineHeight*2/3), gilt, note)
	}
}

func (h *house) drawHeading(c surface) {
	const level = 32
	left, title := margin, h.Say("The game is over")
	if i := slices.IndexFunc(h.pawns, func(p pawn) bool { return p.toPlay }); i >= 0 {
		h.pawns[i].draw(c, image.Pt(margin+ringRadius, level))
		left, title = margin+2*ringRadius+12, h.Say("{who} to play", h.seats[h.turn].text)
	}
	end := c.Text(headline, image.Pt(left, level), cream, headline.Fit(title, width-margin-left))
	// The board shows the move too, so these words give way to a long title.
	if move := h.lastMove(); move != "" && end+2*margin+small.Width(move) < width {
		c.Text(small, image.Pt(width-margin-small.Width(move), level+2), mist, move)
	}
}

func (h *house) lastMove() string {
	switch trail := h.board.Trail; {
	case trail.Len < 2:
		return ""
	case isPassage(trail):
		return h.Say("Last move: secret passage")
	default:
		return h.Say("Last move: {n} {n|step|steps}", trail.Len-1)
	}
}

// drawCast is the key of who plays whom.
func (h *house) drawCast(c surface) {
	c.Fill(image.Rect(margin, castTop-8, width-margin, castTop-6), dusk)
	for i, p := range h.pawns {
		at := image.Pt(margin+i%castAcross*castWidth+ringRadius, castTop+i/castAcross*castHeight+castHeight/2)
		p.draw(c, at)
		who, tone := small.Fit(h.Say("not played"), castRoom), mist
		if p.Seat.IsSeat() {
			who, tone = h.seats[p.Seat].text, cream
			if player := h.setup.Players[p.Seat]; player.User == "" && player.Name == h.setup.Deck.Name(p.Suspect) {
				who = small.Fit(h.Say("computer"), castRoom)
			}
		}
		c.Text(smallBold, at.Add(image.Pt(ringRadius+8, -11)), tone, h.label(p.Suspect))
		c.Text(small, at.Add(image.Pt(ringRadius+8, 12)), tone, who)
	}
}

// drawCentre fills the closed block with the envelope and the dice.
func (h *house) drawCentre(c surface) {
	block := cells{10, 10, 15, 17}.outline()
	c.Frame(block.Inset(6), 2, brass)
	at := canvas.Middle(block)
	if h.board.Dice.Sum() == 0 {
		drawSealed(c, at)
		return
	}
	drawSealed(c, at.Add(image.Pt(0, -46)))
	c.Centered(tiny, at.Add(image.Pt(0, 11)), mist, tiny.Fit(h.Say("Last roll"), block.Dx()-20))
	for i, face := range h.board.Dice {
		drawDie(c, at.Add(image.Pt(58*i-29, 54)), face)
	}
}

func (h *house) alt() string {
	deck, words := h.setup.Deck, render.Words{Printer: h.Printer}
	alt := h.Say("The mansion. The game is over.")
	if h.turn.IsSeat() {
		alt = h.Say("The mansion. {who} to play.", h.setup.HolderName(h.turn))
	}
	var sentences []string
	var shown clue.CardSet
	for _, p := range h.pawns {
		sentences = append(sentences, chat.Plain(words.PawnPlace(h.setup, h.board, p.Pawn)))
		shown |= p.Suspect.Set()
	}
	if dice := h.board.Dice; dice.Sum() > 0 {
		sentences = append(sentences, h.Say("The last roll was {first} and {second}.", int(dice[0]), int(dice[1])))
	}
	for seat, l := range h.seats {
		if l.number != "" {
			sentences = append(sentences, h.Say("{number} is {name}.", l.number, h.setup.Players[seat].Name))
		}
	}
	for r := range mansion.AllRooms.All() {
		if h.board.Weapons[r] != 0 {
			sentences = append(sentences, h.weaponList(r, deck.Name))
		}
	}
	sentences = append(sentences, numbered(h.Printer, deck, h.cards, shown|deck.Rooms()|deck.Weapons())...)
	cut := " " + h.Say(altCut)
	for _, sentence := range sentences {
		if chat.Length(alt+" "+sentence+cut) > maxMansionAlt {
			return alt + cut
		}
		alt += " " + sentence
	}
	return alt
}

// wrapped breaks text into lines between words, and within a word that is too long for one.
func wrapped(font *canvas.Font, words string, room int) (lines []string) {
	for font.Width(words) > room {
		if space := strings.LastIndexByte(words[:len(font.Prefix(words, room))+1], ' '); space > 0 {
			lines, words = append(lines, words[:space]), words[space+1:]
			continue
		}
		// Splitting a long word evenly leaves no stray letter on the next line.
		word, _, _ := strings.Cut(words, " ")
		start := font.Prefix(word, min(room-font.Width("-"), font.Width(word)*3/5))
		if hyphen := strings.LastIndexByte(font.Prefix(word, room), '-'); hyphen > 0 {
			start = word[:hyphen+1]
		}
		lines, words = append(lines, strings.TrimSuffix(start, "-")+"-"), words[len(start):]
	}
	return append(lines, words)
}
