package clue

import (
	"bytes"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A File is one viewer's knowledge of one game, read from a game file or a save string.
type File struct {
	Setup
	// Viewer is the seat of the player whose knowledge this is, or [Nobody].
	Viewer Holder

	// entries are numbered by their position in the file's events.
	entries []Entry
	// private lists the events that only the viewer knows, shown cards aside.
	private []EntryID
	// verbatim lists the facts that need not suit the setup.
	verbatim []EntryID
}

// ReadFile reads a game file or a Clue Solver save string. Its errors are refusals.
func ReadFile(data []byte) (*File, error) {
	data, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return nil, i18n.Refuse("The file is empty. Give a game file or a Clue Solver save string.")
	case text[0] == '{':
		return readGameFile(data)
	case text[0] >= '0' && text[0] <= '9':
		return readSaveString(string(text))
	default:
		return nil, i18n.Refuse("This is neither a game file, " +
			"which starts with {, nor a Clue Solver save string, which starts with a digit.")
	}
}

func decodeText(data []byte) ([]byte, error) {
	if len(data) > MaxFileBytes {
		return nil, i18n.Refuse("The file is larger than the limit of {max} MiB.", MaxFileBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, i18n.Refuse("The file is not readable text. Save it as UTF-8.")
	}
	return data, nil
}

// View returns the file's knowledge. An entry's ID is its position in the
// file's events, from 1. A shown card follows its suggestion and has the same ID.
// These IDs do not say which notes are private: to export, use a view of [File.Game].
func (f *File) View() View {
	setup := f.Setup
	setup.Players = slices.Clone(setup.Players)
	entries := slices.Clip(slices.Clone(f.entries))
	return View{Setup: setup, Viewer: f.Viewer, Entries: entries, History: entries}
}

// Game starts a game from the file. The importer takes the viewer's seat, and
// gets the hands, the shown cards and the private events in their private log.
func (f *File) Game(importer ident.User) (*Game, error) {
	g, err := NewGame(f.Setup)
	if err != nil {
		return nil, err
	}
	if f.Viewer.IsSeat() {
		g.Players[f.Viewer].User = importer
	}
	var turn EntryID
	for _, e := range f.entries {
		switch private, verbatim := slices.Contains(f.private, e.ID), slices.Contains(f.verbatim, e.ID); {
		case verbatim && private:
			err = g.noteUnchecked(importer, e.Event)
		case verbatim:
			_, err = g.addPublic(len(g.public), e.Event)
		case e.Kind == Shown && private:
			// Only a public turn can have a shown card tied to it.
			e.Kind = Has
			_, err = g.Note(importer, e.Event, 0)
		case e.Kind == Shown:
			_, err = g.Note(importer, e.Event, turn)
		case private:
			_, err = g.Note(importer, e.Event, 0)
		default:
			turn, err = g.Record(e.Event)
		}
		if err != nil {
			return nil, i18n.Refuse("Entry {entry}: {cause}", e.ID, err)
		}
	}
	// In a file a second hand does not replace the first: both are claimed.
	for i := range g.private[importer] {
		g.private[importer][i].Void = false
	}
	return g, nil
}
