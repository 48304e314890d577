package clue

import (
	"encoding/json"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Game is a setup, a public log, and private logs that only views give out.
// A method that returns an error has changed nothing.
type Game struct {
	Setup
	public  []Entry
	private map[ident.User][]Entry
	// dealt is what a dealer told each seat. It stays with the seat, whoever sits there.
	dealt map[Holder][]Entry
	// published is a copy of each private log as it stood when its user published it.
	published map[ident.User][]Entry
}

// ErrPrivateLogFull refuses an entry past [MaxEntries].
var ErrPrivateLogFull = i18n.ToNewGame.Refuse("Your private log is full at 500 entries. Start a new game.")

// NewGame starts a game with empty logs.
func NewGame(setup Setup) (*Game, error) {
	if err := setup.Check(); err != nil {
		return nil, err
	}
	setup.Players = slices.Clone(setup.Players)
	return &Game{
		Setup: setup, private: map[ident.User][]Entry{},
		dealt: map[Holder][]Entry{}, published: map[ident.User][]Entry{},
	}, nil
}

// PublicView returns what anybody may know.
func (g *Game) PublicView() View { return newView(g.Setup, Nobody, g.public, nil) }

// View returns what a user may know.
func (g *Game) View(user ident.User) View {
	seat := g.SeatOf(user)
	if len(g.dealt) > 0 {
		return g.SeatView(seat)
	}
	return newView(g.Setup, seat, g.public, g.private[user])
}

// SeatView returns what a dealer has let a seat know.
func (g *Game) SeatView(seat Holder) View { return newView(g.Setup, seat, g.public, g.dealt[seat]) }

// Record adds an event to the end of the public log.
func (g *Game) Record(e Event) (EntryID, error) { return g.insertAt(len(g.public), e) }

func (g *Game) insertAt(position int, e Event) (EntryID, error) {
	if err := g.CheckEvent(e); err != nil {
		return 0, err
	}
	if e.Kind == Shown {
		return 0, i18n.Refuse("A shown card is private. Make a public note that the player has it.")
	}
	return g.addPublic(position, e)
}

func (g *Game) addPublic(position int, e Event) (EntryID, error) {
	if len(g.public) >= MaxEntries {
		return 0, i18n.ToNewGame.Refuse("The public log is full at {max} entries. Start a new game.", MaxEntries)
	}
	id := EntryID(len(g.public) + 1)
	g.public = slices.Insert(g.public, position, Entry{ID: id, Event: e})
	return id, nil
}

// Note adds an event to a user's private log. A [Shown] event names its turn,
// and any other passes 0. A second hand for one holder, or a second card from
// one player in one turn, voids the first.
func (g *Game) Note(user ident.User, e Event, turn EntryID) (EntryID, error) {
	log, err := g.extended(g.private[user], Entry{Event: e, Seat: g.SeatOf(user), After: turn})
	if err != nil {
		return 0, err
	}
	g.private[user] = log
	return log[len(log)-1].ID, nil
}

// Tell is [Game.Note] for a dealer, who speaks to a seat.
func (g *Game) Tell(seat Holder, e Event, turn EntryID) error {
	log, err := g.extended(g.dealt[seat], Entry{Event: e, Seat: seat, After: turn})
	if err == nil {
		g.dealt[seat] = log
	}
	return err
}

// noteUnchecked is [Game.Note] for a fact that was made under another setup.
func (g *Game) noteUnchecked(user ident.User, e Event) error {
	log := g.private[user]
	if len(log) >= MaxEntries {
		return ErrPrivateLogFull
	}
	g.private[user] = appended(log, Entry{Event: e, Seat: g.SeatOf(user), After: g.lastPublic()})
	return nil
}

func (g *Game) extended(log []Entry, e Entry) ([]Entry, error) {
	if len(log) >= MaxEntries {
		return nil, ErrPrivateLogFull
	}
	if e.Kind != Shown {
		e.After = g.lastPublic()
	}
	if err := g.tie(&e); err != nil {
		return nil, err
	}
	return appended(log, e), nil
}

func appended(log []Entry, e Entry) []Entry {
	e.ID = EntryID(-len(log) - 1)
	voidSuperseded(log, e)
	return append(log, e)
}

func (g *Game) lastPublic() EntryID {
	if len(g.public) == 0 {
		return 0
	}
	return g.public[len(g.public)-1].ID
}

// tie checks a private entry, and binds a shown card to its turn as that now stands.
func (g *Game) tie(e *Entry) error {
	if err := g.CheckEvent(e.Event); err != nil || e.Kind != Shown {
		return err
	}
	i := indexOf(g.public, e.After)
	if i < 0 || g.public[i].Void {
		return i18n.ToHistory.Refuse("Turn {entry} is not in force, so no card was shown in it.", e.After)
	}
	e.Revision = g.public[i].Revision
	return g.checkShown(e.Event, g.public[i].Event)
}

func voidSuperseded(log []Entry, by Entry) {
	for i, e := range log {
		if e.ID != by.ID && e.Kind == by.Kind && e.Holder == by.Holder &&
			(e.Kind == Hand || e.Kind == Shown && e.After == by.After) {
			log[i].Void = true
		}
	}
}

// Publish opens a seated user's private log, as it stands, to everybody. That
// is itself a public entry, and cannot be undone. Later changes to the log stay
// private until the user publishes again.
func (g *Game) Publish(user ident.User) (EntryID, error) {
	seat := g.SeatOf(user)
	if seat == Nobody {
		return 0, i18n.ToSeat.Refuse("Only a seated player publishes a notebook.")
	}
	if log, done := g.published[user]; done && slices.Equal(log, g.private[user]) && !g.wentOnSincePublishing(seat) {
		return 0, i18n.Wait.Refuse("A notebook is published only once, unless it changes or the game goes on.")
	}
	id, err := g.addPublic(len(g.public), Event{Kind: Published, Holder: seat})
	if err == nil {
		g.published[user] = slices.Clone(g.private[user])
	}
	return id, err
}

func (g *Game) wentOnSincePublishing(seat Holder) bool {
	var published, played EntryID
	for _, e := range g.public {
		if e.Kind != Published {
			played = max(played, e.ID)
		} else if e.Holder == seat {
			published = max(published, e.ID)
		}
	}
	return played > published
}

// PublishedView returns what the user in a seat knew, if they have published it.
func (g *Game) PublishedView(seat Holder) (View, bool) {
	log, published := g.published[g.Players[seat].User]
	return newView(g.Setup, seat, g.public, log), published
}

type storedGame struct {
	Setup
	Public    []Entry                `json:"public"`
	Private   map[ident.User][]Entry `json:"private"`
	Dealt     map[Holder][]Entry     `json:"dealt,omitempty"`
	Published map[ident.User][]Entry `json:"published,omitempty"`
}

// MarshalJSON writes the whole game, every secret included, for storage.
func (g *Game) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedGame{g.Setup, g.public, g.private, g.dealt, g.published})
}

// UnmarshalJSON reads what [Game.MarshalJSON] wrote.
func (g *Game) UnmarshalJSON(data []byte) error {
	stored := storedGame{
		Private: map[ident.User][]Entry{}, Dealt: map[Holder][]Entry{}, Published: map[ident.User][]Entry{},
	}
	if err := jsonv2.Unmarshal(data, &stored); err != nil {
		return err
	}
	*g = Game{stored.Setup, stored.Public, stored.Private, stored.Dealt, stored.Published}
	return nil
}
