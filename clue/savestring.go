package clue

import (
	"fmt"
	"strconv"
	"strings"

	"cluebot/internal/i18n"
)

// readSaveString reads a position saved by Greg Stoll's Clue Solver, like "36A-.6-A-BHM.6-A.3-A.".
func readSaveString(text string) (*File, error) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	seats := int(text[0] - '0')
	blocks := strings.SplitN(text[1:], ".", seats+2)
	if len(blocks) != seats+2 || blocks[seats+1] != "" {
		return nil, i18n.Refuse("A save string for {players} players has {blocks} blocks, "+
			"each ending in a full stop, and nothing after them. Copy the whole string again.",
			seats, seats+1)
	}
	f := &File{Setup: Setup{Deck: saveStringDeck(), Rule: FirstAnswers}, Viewer: Nobody}
	for i, block := range blocks[:seats+1] {
		holder := Envelope
		if i < seats {
			holder = Holder(i)
		}
		if err := f.readBlock(holder, block); err != nil {
			return nil, i18n.Refuse("Block {block} of the save string: {cause}", i+1, err)
		}
	}
	if err := f.Check(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) readBlock(holder Holder, block string) error {
	if block == "" || block[0] < '0' || block[0] > '9' || !strings.Contains(block, "-") {
		return i18n.Refuse("It should be a hand size, the cards held, a dash and the cards lacked, like 6AB-C.")
	}
	size := int(block[0] - '0')
	if size == 0 {
		size = UnknownSize
	}
	if holder.IsSeat() {
		f.Players = append(f.Players, Player{Name: fmt.Sprintf("Player %d", holder+1), HandSize: size})
	} else if size != UnknownSize && size != len(f.Deck.groups) {
		return i18n.Refuse("The envelope holds {size} cards, not {n}.", len(f.Deck.groups), size)
	}
	kinds := []Kind{Has, Lacks, OneOf}
	for i, letters := range strings.Split(block[1:], "-") {
		if err := f.addLetters(Event{Kind: kinds[min(i, len(kinds)-1)], Holder: holder}, letters); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) addLetters(e Event, letters string) error {
	for _, letter := range letters {
		if letter < 'A' || int(letter-'A') >= f.Deck.Len() {
			return i18n.Refuse("{letter} is not a card. Cards are the letters A to U.", strconv.QuoteRune(letter))
		}
		e.Cards |= Card(letter - 'A').Set()
	}
	switch {
	case e.Cards == 0 && e.Kind == OneOf:
		return i18n.Refuse("An “at least one of” list is empty. Remove its dash.")
	case e.Cards == 0:
		return nil
	case len(f.entries) == MaxEntries:
		return i18n.Refuse("A log holds at most {max} entries.", MaxEntries)
	}
	id := EntryID(len(f.entries) + 1)
	f.entries, f.private = append(f.entries, Entry{ID: id, Event: e}), append(f.private, id)
	return nil
}
