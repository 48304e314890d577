package clue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// File writes the view as a game file, one event a line. It holds the entries
// in force, with the private ones marked, and no user ids. [ReadFile] and
// [File.Game] accept the file of any view of a [Game].
func (v View) File() ([]byte, error) {
	v.Deck = v.Deck.Original()
	data, err := v.write(false)
	if len(data) > MaxFileBytes {
		return v.write(true)
	}
	return data, err
}

func (v View) write(numbered bool) ([]byte, error) {
	var w fileWriter
	w.key("format", oneLine(&w, fileFormat))
	if box := v.Deck.box(); box != nil && box.ID != "" && box.ID == v.Edition {
		w.key("edition", oneLine(&w, v.Edition))
	} else {
		w.key("deck", lineEach(&w, v.Deck.categories))
	}
	w.key("rule", oneLine(&w, v.Rule))
	w.key("players", lineEach(&w, v.playersJSON()))
	if v.Viewer.IsSeat() {
		w.key("viewer", oneLine(&w, v.HolderName(v.Viewer)))
	}
	if v.FaceUp != 0 {
		w.key("face_up", oneLine(&w, v.Deck.Names(v.FaceUp)))
	}
	if v.FaceDown > 0 {
		w.key("face_down", oneLine(&w, v.FaceDown))
	}
	events := v.eventsJSON()
	if numbered {
		w.key("numbered", oneLine(&w, true))
		v.number(events)
	}
	w.key("events", lineEach(&w, events))
	if w.err != nil {
		return nil, fmt.Errorf("write game file: %w", w.err)
	}
	return []byte("{\n" + strings.Join(w.members, ",\n") + "\n}\n"), nil
}

func (v View) playersJSON() []playerJSON {
	players := make([]playerJSON, len(v.Players))
	for seat, player := range v.Players {
		players[seat].Name = player.Name
		if player.HandSize != UnknownSize {
			players[seat].Cards = &player.HandSize
		}
	}
	return players
}

func (v View) eventsJSON() []eventJSON {
	var events []eventJSON
	shows, crowded := map[EntryID][]showJSON{}, v.isCrowded()
	for _, e := range v.Entries {
		switch {
		case e.Kind == Skipped, e.Kind == Left: // a file holds only what is known of the cards
		case e.Kind == Shown:
			i := slices.IndexFunc(shows[e.After], func(s showJSON) bool { return s.Player == v.HolderName(e.Holder) })
			if i >= 0 {
				shows[e.After][i].Card = v.Deck.Name(e.Cards.First())
			} else {
				events = append(events, v.eventJSON(Event{Kind: Has, Holder: e.Holder, Cards: e.Cards}, true))
			}
		case e.Also != 0:
			for h := range e.Subjects().All() {
				events = append(events, v.eventJSON(Event{Kind: e.Kind, Holder: h, Cards: e.Cards}, e.ID.IsPrivate()))
			}
		case e.Kind == Lacks && !v.Holders().Has(e.Holder):
			// No cards lie there any more, so it says nothing.
		case !v.Holders().Has(e.Holder), e.Kind == Hand && crowded && !e.ID.IsPrivate():
			event := v.eventJSON(e.Event, e.ID.IsPrivate())
			event.Verbatim = true
			events = append(events, event)
		case e.Kind == Hand && v.checkHand(e.Event) != nil:
			for _, fact := range v.restate(e.Event, crowded) {
				events = append(events, v.eventJSON(fact, true))
			}
		default:
			event := v.eventJSON(e.Event, e.ID.IsPrivate() && e.Kind != Hand)
			events, shows[e.ID] = append(events, event), event.Shows
		}
	}
	return events
}

// isCrowded reports whether the importer's private log would overflow if it
// took every hand, and two facts for each that has the wrong size.
func (v View) isCrowded() bool {
	n := 0
	for _, e := range v.Entries {
		switch {
		case e.Kind == Hand && v.checkHand(e.Event) != nil:
			n += 2
		case e.Kind == Hand || e.ID.IsPrivate():
			n++
		}
	}
	return n > MaxEntries
}

// restate turns a hand that no longer has its holder's size, and would be
// refused, into two facts. Where there is room for one it keeps the one that
// contradicts the size, which implies the other once the size is the hand's again.
func (v View) restate(hand Event, crowded bool) (facts []Event) {
	least, most := v.Size(hand.Holder)
	n, rest := hand.Cards.Len(), v.Deck.Cards()&^hand.Cards
	if n > most || n > 0 && !crowded {
		facts = append(facts, Event{Kind: Has, Holder: hand.Holder, Cards: hand.Cards})
	}
	if n < least || rest != 0 && !crowded {
		facts = append(facts, Event{Kind: Lacks, Holder: hand.Holder, Cards: rest})
	}
	return facts
}

func (v View) eventJSON(e Event, private bool) eventJSON {
	out := eventJSON{
		Type: string(e.Kind), Player: v.HolderName(e.Holder), Cards: v.Deck.Names(e.Cards), Private: private,
	}
	if e.Kind == Accusation {
		out.Correct = &e.Correct
	}
	if e.Kind != Suggestion {
		return out
	}
	for seat := range v.After(e.Holder) {
		if e.Passes.Has(seat) {
			out.Passes = append(out.Passes, v.HolderName(seat))
		} else if e.Shows.Has(seat) {
			out.Shows = append(out.Shows, showJSON{Player: v.HolderName(seat)})
		}
	}
	return out
}

// A fileWriter lays JSON out more tightly than an indenting encoder, and keeps the first error.
type fileWriter struct {
	members []string
	err     error
}

func (w *fileWriter) key(name, value string) {
	w.members = append(w.members, fmt.Sprintf("  %q: %s", name, value))
}

func oneLine[T any](w *fileWriter, value T) string {
	data, err := json.Marshal(value, jsontext.SpaceAfterColon(true),
		jsontext.SpaceAfterComma(true), jsontext.AllowInvalidUTF8(true))
	if w.err == nil {
		w.err = err
	}
	return string(data)
}

func lineEach[T any](w *fileWriter, values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	lines := make([]string, len(values))
	for i, value := range values {
		lines[i] = "    " + oneLine(w, value)
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n  ]"
}
