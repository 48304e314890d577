package clue

import (
	"errors"
	"slices"
	"strings"

	"cluebot/internal/i18n"
)

// fileFormat is the newest format of game file that is read, and the one written.
const fileFormat = 1

type fileJSON struct {
	Format   *int         `json:"format"`
	Edition  string       `json:"edition"`
	Deck     []Category   `json:"deck"`
	Players  []playerJSON `json:"players"`
	Viewer   string       `json:"viewer"`
	Rule     string       `json:"rule"`
	FaceUp   []string     `json:"face_up"`
	FaceDown int          `json:"face_down"`
	Numbered bool         `json:"numbered"`
	Events   []eventJSON  `json:"events"`
}

type playerJSON struct {
	Name  string `json:"name"`
	Cards *int   `json:"cards,omitempty"`
}

type eventJSON struct {
	Type    string     `json:"type"`
	Player  string     `json:"player"`
	Cards   []string   `json:"cards"`
	Passes  []string   `json:"passes,omitempty"`
	Shows   []showJSON `json:"shows,omitempty"`
	Correct *bool      `json:"correct,omitempty"`
	Private bool       `json:"private,omitzero"`
	// Verbatim takes a fact as it was recorded, under a setup that may since have changed.
	Verbatim bool `json:"verbatim,omitzero"`
}

type showJSON struct {
	Player string `json:"player"`
	Card   string `json:"card,omitempty"`
}

func readGameFile(data []byte) (*File, error) {
	in, err := decodeGameFile(data)
	if err != nil {
		return nil, err
	}
	f := &File{Viewer: Nobody, entries: make([]Entry, 0, min(2*len(in.Events), MaxEntries))}
	if err := f.readSetup(in); err != nil {
		return nil, err
	}
	for i := range in.Events {
		if err := f.readEvent(EntryID(i+1), &in.Events[i], in.Numbered); err != nil {
			return nil, i18n.Refuse("Entry {entry}: {cause}", i+1, err)
		}
		if private := len(f.private); max(private, i+1-private) > MaxEntries {
			return nil, i18n.Refuse("Entry {entry}: {cause}", i+1,
				i18n.Refuse("A log holds at most {max} entries.", MaxEntries))
		}
	}
	return f, nil
}

func (f *File) readSetup(in *fileJSON) (err error) {
	if err := f.readDeck(in); err != nil {
		return err
	}
	if rule := keyword(in.Rule); rule != "" {
		f.Rule = Rule(rule)
	}
	for _, p := range in.Players {
		player := Player{Name: TidyName(p.Name), HandSize: UnknownSize}
		if p.Cards != nil {
			player.HandSize = *p.Cards
			if player.HandSize < 0 {
				return i18n.Refuse("{who} cannot hold {n} cards. Leave “cards” out if the number is unknown.",
					i18n.Typed(player.Name), player.HandSize)
			}
		}
		f.Players = append(f.Players, player)
	}
	f.FaceDown = in.FaceDown
	f.FaceUp, err = f.readCards(in.FaceUp)
	if err != nil {
		return i18n.Refuse("In “face_up”: {cause}", err)
	}
	if err := f.Check(); err != nil || in.Viewer == "" {
		return err
	}
	f.Viewer, err = f.readSeat(in.Viewer)
	if err != nil {
		return i18n.Refuse("In “viewer”: {cause}", err)
	}
	return nil
}

func (f *File) readDeck(in *fileJSON) (err error) {
	if in.Deck != nil {
		f.Rule = FirstAnswers
		f.Deck, err = NewDeck(in.Deck)
		return err
	}
	if in.Edition == "" {
		return i18n.Refuse("The file names no cards. Add an “edition”, such as classic, or a “deck”.")
	}
	edition, err := FindEdition(in.Edition)
	f.Edition, f.Deck, f.Rule = edition.ID, edition.Deck, edition.Rule
	return err
}

// keyword reads a fixed word in any case, so that " One of" is one_of.
func keyword(typed string) string {
	typed = strings.ToLower(strings.TrimSpace(typed))
	return strings.ReplaceAll(strings.ReplaceAll(typed, " ", "_"), "-", "_")
}

func (f *File) readEvent(id EntryID, in *eventJSON, numbered bool) (err error) {
	e := Event{Kind: Kind(keyword(in.Type))}
	if err := in.checkKeys(e.Kind); err != nil {
		return err
	}
	if numbered {
		if err := f.unnumber(in); err != nil {
			return err
		}
	}
	e.Holder, err = f.readHolder(in)
	if err != nil {
		return err
	}
	e.Cards, err = f.readCards(in.Cards)
	if err != nil && e.IsTurn() && errors.As(err, new(*AmbiguousError)) {
		e.Cards, err = f.Deck.ReadOneOfEach(strings.Join(in.Cards, ", "))
	}
	if err != nil {
		return err
	}
	e.Correct = in.Correct != nil && *in.Correct
	if err := f.readAnswers(&e, in); err != nil {
		return err
	}
	if in.Verbatim && (e.Cards != 0 || e.Kind == Hand) {
		f.verbatim = append(f.verbatim, id)
	} else if err := f.CheckEvent(e); err != nil {
		return err
	}
	if in.Private || e.Kind == Hand && !in.Verbatim {
		f.private = append(f.private, id)
	}
	turn := Entry{ID: id, Event: e}
	f.entries = append(f.entries, turn)
	return f.readShown(turn, in.Shows)
}

func (f *File) readHolder(in *eventJSON) (Holder, error) {
	for _, pile := range []Holder{FaceUp, FaceDown} {
		if in.Verbatim && in.Player == f.HolderName(pile) {
			return pile, nil
		}
	}
	return f.findHolder(in.Player, false)
}

// checkKeys refuses an event that lacks a key of its kind, or has one of another kind.
func (in *eventJSON) checkKeys(kind Kind) error {
	switch {
	case kind == "":
		return i18n.Refuse("“type” is missing. Use suggestion, accusation, hand, has, lacks or one_of.")
	case !slices.Contains([]Kind{Suggestion, Accusation, Hand, Has, Lacks, OneOf}, kind):
		return i18n.Refuse("The type “{typed}” is unknown. Use suggestion, accusation, hand, has, lacks or one_of.",
			i18n.Typed(in.Type))
	case in.Player == "":
		return i18n.Refuse("“player” is missing. Say whose entry it is.")
	case in.Cards == nil:
		return i18n.Refuse("“cards” is missing. List the cards.")
	case kind == Accusation && in.Correct == nil:
		return i18n.Refuse("“correct” is missing. Say whether the accusation was right, with true or false.")
	case kind != Accusation && in.Correct != nil:
		return i18n.Refuse("Only an accusation has “correct”. Remove it, or change the type.")
	case kind != Suggestion && len(in.Passes)+len(in.Shows) > 0:
		return i18n.Refuse("Only a suggestion has “passes” and “shows”. Remove them, or change the type.")
	case in.Verbatim && (kind == Suggestion || kind == Accusation):
		return i18n.Refuse("A turn cannot be “verbatim”. Remove that, or change the type.")
	}
	return nil
}

func (f *File) readAnswers(e *Event, in *eventJSON) error {
	for _, name := range in.Passes {
		seat, err := f.readSeat(name)
		if err != nil {
			return err
		}
		e.Passes |= seat.Set()
	}
	for _, show := range in.Shows {
		if show.Player == "" {
			return i18n.Refuse("“player” is missing in “shows”. Say who showed a card.")
		}
		seat, err := f.readSeat(show.Player)
		if err != nil {
			return err
		}
		if e.Shows.Has(seat) {
			return i18n.Refuse("{who} is in “shows” twice. A player shows one card.", f.HolderName(seat))
		}
		e.Shows |= seat.Set()
	}
	return nil
}

func (f *File) readShown(turn Entry, shows []showJSON) error {
	for _, show := range shows {
		if show.Card == "" {
			continue
		}
		seat, err := f.readSeat(show.Player)
		if err != nil {
			return err
		}
		card, err := f.Deck.ReadAmong(show.Card, turn.Cards)
		if err != nil {
			return err
		}
		shown := Event{Kind: Shown, Holder: seat, Cards: card.Set()}
		if err := f.checkShown(shown, turn.Event); err != nil {
			return err
		}
		f.entries = append(f.entries, Entry{ID: turn.ID, Event: shown, After: turn.ID, Seat: f.Viewer})
	}
	return nil
}

// readSeat takes no abbreviations: in a file, a name that is nearly right is more likely another player's.
func (f *File) readSeat(name string) (Holder, error) {
	seat, err := f.findHolder(name, false)
	if err == nil && !seat.IsSeat() {
		err = i18n.Refuse("“{typed}” is not a player. Name one of the players.", i18n.Typed(name))
	}
	return seat, err
}

func (f *File) readCards(names []string) (CardSet, error) {
	if len(names) > MaxCards {
		return 0, i18n.Refuse("A list holds at most {max} cards.", MaxCards)
	}
	var cards CardSet
	for _, name := range names {
		card, err := f.Deck.ReadAmong(name, 0)
		if err != nil {
			return 0, err
		}
		cards |= card.Set()
	}
	return cards, nil
}
