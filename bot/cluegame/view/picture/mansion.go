package picture

import (
	"errors"
	"image"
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
	planTop    = 14
	planBottom = planTop + mansion.Rows*square
	castTop    = planBottom + square + 14
	castAcross = 3
	castWidth  = (width - 2*margin) / castAcross
	castHeight = 60
	castRoom   = castWidth - 2*ringRadius - 10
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

var roomName = canvas.Bold(26)

// Mansion draws the board of a game, with the rooms in reach lit. Turn is [clue.Nobody] once the game is over.
func Mansion(
	p *i18n.Printer, s *clue.Setup, b mansion.Board, turn clue.Holder, reach mansion.RoomSet,
) (chat.File, error) {
	if !b.Exists() {
		return chat.File{}, errors.New("no mansion: the game has no board")
	}
	h := newHouse(p, s, b, turn, reach)
	height := castTop + (len(s.Players)+castAcross-1)/castAcross*castHeight + margin/2
	return file("mansion.png", h.alt(), height, night, h.draw)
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
	reach        mansion.RoomSet
}

func newHouse(p *i18n.Printer, s *clue.Setup, b mansion.Board, turn clue.Holder, reach mansion.RoomSet) *house {
	h := &house{Printer: p, setup: s, board: b, turn: turn, reach: reach, icons: weaponIcons(s.Deck)}
	h.cards, h.seats = cardLabels(s.Deck, roomName, labelRoom), seatLabels(p, s.Players, castRoom)
	h.pawns = h.castPawns()
	for r := range mansion.AllRooms.All() {
		h.rooms[r] = h.furnish(r)
	}
	return h
}

func (h *house) label(c clue.Card) string { return h.cards[c].text }

func (h *house) draw(c surface) {
	drawFloors(c, h.reach)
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
}

// drawCast is the key of who plays whom, in the order of play.
func (h *house) drawCast(c surface) {
	for _, p := range h.pawns {
		if !p.Seat.IsSeat() {
			continue
		}
		column, row := int(p.Seat)%castAcross, int(p.Seat)/castAcross
		at := image.Pt(margin+column*castWidth+ringRadius, castTop+row*castHeight+castHeight/2)
		p.draw(c, at)
		c.Text(smallBold, at.Add(image.Pt(ringRadius+6, 0)), cream, h.seats[p.Seat].text)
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
	drawSealed(c, at.Add(image.Pt(0, -38)))
	for i, face := range h.board.Dice {
		drawDie(c, at.Add(image.Pt(58*i-29, 44)), face)
	}
}

func (h *house) alt() string {
	deck, words := h.setup.Deck, render.Words{Printer: h.Printer}
	alt := h.Say("The mansion. The game is over.")
	if h.turn.IsSeat() {
		alt = h.Say("The mansion. {who} to play.", h.setup.HolderName(h.turn))
	}
	var sentences []string
	for _, p := range h.pawns {
		sentences = append(sentences, chat.Plain(words.PawnPlace(h.setup, h.board, p.Pawn)))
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
			weapons := h.And(deck.Names(h.board.Weapons[r]))
			sentences = append(sentences, h.Say("{room}: {weapons}.", deck.Name(h.board.Rooms[r]), weapons))
		}
	}
	sentences = append(sentences, numbered(h.Printer, deck, h.cards, deck.Rooms())...)
	cut := " " + h.Say(altCut)
	for _, sentence := range sentences {
		if chat.Length(alt+" "+sentence+cut) > chat.MaxAltText {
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
