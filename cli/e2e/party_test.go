package e2e

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
	"cluebot/storage"
)

// A thumb uses controls, each time on the latest reply.
type thumb struct {
	t    *testing.T
	user *discordtest.User
	on   discordtest.Reply
}

func (th *thumb) press(label string) *thumb {
	th.t.Helper()
	th.on = th.user.Press(th.on.Message, label)
	return th
}

func (th *thumb) choose(labels ...string) *thumb {
	th.t.Helper()
	th.on = th.user.Choose(th.on.Message, "", labels...)
	return th
}

// chooseEntry picks from History's menu, whose labels are whole entries.
func (th *thumb) chooseEntry(id clue.EntryID) *thumb {
	th.t.Helper()
	for _, row := range th.on.Rows {
		if row.Menu == nil {
			continue
		}
		for _, c := range row.Menu.Choices {
			if strings.HasPrefix(c.Label, id.String()+" ·") {
				return th.choose(c.Label)
			}
		}
	}
	th.t.Fatalf("no menu offers entry %s:\n%s", id, th.on.Message)
	return nil
}

func (th *thumb) pick(picks discordtest.Picks) *thumb {
	th.t.Helper()
	th.on = th.user.Pick(th.on, picks)
	return th
}

func (th *thumb) typeName(name string) *thumb {
	th.t.Helper()
	th.on = th.user.Submit(th.on, chat.Options{"names": name})
	return th
}

func (th *thumb) sees(pieces ...string) *thumb {
	th.t.Helper()
	want(th.t, th.on, pieces...)
	return th
}

// seesBriefly is sees for the reply to a turn, which must fit a phone.
func (th *thumb) seesBriefly(pieces ...string) *thumb {
	th.t.Helper()
	if lines := strings.Count(th.on.Text(), "\n") + 1; lines > 10 || len(th.on.Rows) > 2 {
		th.t.Errorf("the reply has %d lines and %d rows:\n%s", lines, len(th.on.Rows), th.on.Message)
	}
	return th.sees(pieces...)
}

// A party plays a true deal at a table, and tells the bot by taps.
type party struct {
	*service
	t       *testing.T
	channel *discordtest.Channel
	rng     *rand.Rand
	// truth holds what happened and who noted what, in the order of play.
	truth solvertest.Position
	// users has whoever is in each seat, or nil for a guest.
	users  []*discordtest.User
	scribe *thumb
	board  discordtest.Message

	due         clue.Holder
	out, faceUp clue.HolderSet
	// entries counts the public ones, so it is also the latest number.
	entries clue.EntryID
	// turns and notes count the ordinary ones, and spent the interactions that they took.
	turns, notes, spent int
}

func (p *party) name(seat clue.Holder) string { return p.truth.Game.HolderName(seat) }

func (p *party) thumbOn(m discordtest.Message, user *discordtest.User) *thumb {
	return &thumb{p.t, user, discordtest.Reply{Message: m}}
}

func (p *party) atBoard(seat clue.Holder) *thumb { return p.thumbOn(p.board, p.users[seat]) }

// takes fails unless some taps come to so many interactions, as Discord counts them.
func (p *party) takes(interactions int, taps func()) {
	p.t.Helper()
	before := p.interactions()
	taps()
	if got := p.interactions() - before; got != interactions {
		p.t.Errorf("up to entry %s: %d interactions, want %d", p.entries, got, interactions)
	}
}

func (p *party) interactions() (n int) {
	for _, call := range p.discord.History() {
		if strings.HasSuffix(call.Path, "/callback") {
			n++
		}
	}
	return n
}

// happens adds to the truth.
func (p *party) happens(e clue.Event) clue.EntryID {
	p.t.Helper()
	id, err := p.truth.Game.Record(e)
	if err != nil {
		p.t.Fatal(err)
	}
	if e.Kind == clue.Left || e.Kind == clue.Accusation && !e.Correct {
		p.out |= e.Holder.Set()
	}
	if e.Holder == p.due {
		p.due = p.truth.Game.NextInPlay(p.due, p.out)
	}
	return id
}

// suggestion is a random one by whoever is due. Nobody answers for cards that lie face up.
func (p *party) suggestion() clue.Event {
	e := clue.Event{Kind: clue.Suggestion, Holder: p.due, Cards: p.truth.Guess(p.rng)}
	for seat := range p.truth.Game.After(p.due) {
		if p.truth.Deal[seat]&e.Cards == 0 {
			e.Passes |= seat.Set()
		} else if !p.faceUp.Has(seat) {
			e.Shows = seat.Set()
			break
		}
	}
	return e
}

func (p *party) answeredSuggestion() clue.Event {
	for {
		if e := p.suggestion(); e.Shows != 0 {
			return e
		}
	}
}

const (
	whoShowed = "Who showed a card?"
	whoseTurn = "Whose turn?"
)

func (p *party) cardPicks(cards clue.CardSet) discordtest.Picks {
	deck, picks := p.truth.Game.Deck, discordtest.Picks{}
	for i, group := range deck.Groups() {
		if cards&group != 0 {
			picks[deck.Categories()[i].Name] = deck.Names(cards & group)
		}
	}
	return picks
}

// turnPicks leaves a suggestion's player to the form, which must know who is due.
func (p *party) turnPicks(e clue.Event) discordtest.Picks {
	picks := p.cardPicks(e.Cards)
	switch {
	case e.Correct:
		picks["Who accuses?"], picks["Was it right?"] = []string{p.name(e.Holder)}, []string{"Right"}
	case e.Kind == clue.Accusation:
		picks["Who accuses?"], picks["Was it right?"] = []string{p.name(e.Holder)}, []string{"Wrong"}
	case e.Shows != 0:
		picks[whoShowed] = []string{p.name(e.Shows.First())}
	case e.Passes == 0:
		picks[whoShowed] = []string{"Don't know"}
	default:
		picks[whoShowed] = []string{"Nobody"}
	}
	return picks
}

// line is how an entry begins.
func (p *party) line(id clue.EntryID, e clue.Event) string {
	verb := map[clue.Kind]string{clue.Suggestion: " suggested ", clue.Accusation: " accused "}[e.Kind]
	return "**" + id.String() + "** · " + p.name(e.Holder) + verb + strings.Join(p.truth.Game.Deck.Names(e.Cards), ", ")
}

// entered checks the reply to a new entry, and waits for the board to have it too.
func (p *party) entered(by *thumb, line string) {
	p.t.Helper()
	by.seesBriefly(line)
	number, _, _ := strings.Cut(strings.TrimPrefix(line, "**"), "** · ")
	if !strings.HasPrefix(line, "**") {
		number = p.entries.String()
	}
	p.board = p.channel.WaitFor(func(m discordtest.Message) bool {
		return m.ID == p.board.ID && strings.Contains(chat.Plain(m.Text()), number+" · ")
	})
}

// submit has the scribe send an open form as a new turn.
func (p *party) submit(e clue.Event, picks discordtest.Picks) {
	p.t.Helper()
	p.entries++
	p.entered(p.scribe.pick(picks), p.line(p.entries, e))
}

// play is an ordinary turn. The scribe goes on from the last reply, and the others use the board.
func (p *party) play(e clue.Event) {
	p.t.Helper()
	before, last := p.interactions(), p.scribe.on.ID
	if e.Kind == clue.Accusation {
		p.scribe = p.thumbOn(p.board, p.scribe.user).press("Accuse")
	} else {
		p.scribe.press("Record turn")
	}
	p.submit(e, p.turnPicks(e))
	if e.Kind == clue.Suggestion && p.scribe.on.ID != last {
		p.t.Errorf("entry %s did not replace the scribe's last reply", p.entries)
	}
	p.noteCard(p.happens(e), e)
	p.turns, p.spent = p.turns+1, p.spent+p.interactions()-before
}

// noteCard has the suggester note the card, and whoever showed it if there was a choice.
func (p *party) noteCard(turn clue.EntryID, e clue.Event) {
	p.t.Helper()
	for shower := range e.Shows.All() {
		held, deck := p.truth.Deal[shower]&e.Cards, p.truth.Game.Deck
		card := solvertest.Pick(p.rng, held)
		for _, seat := range []clue.Holder{e.Holder, shower} {
			switch user := p.users[seat]; {
			case user == nil, seat == shower && held.Len() == 1:
				continue
			case user == p.scribe.user:
				p.scribe.press(deck.Name(card)).seesBriefly("Noted privately", deck.Name(card))
			default:
				p.atBoard(seat).press("Saw "+deck.Short(card)).seesBriefly("Noted privately", deck.Name(card))
			}
			p.notes++
			p.learns(seat, clue.Event{Kind: clue.Shown, Holder: shower, Cards: card.Set()}, turn)
		}
	}
}

func (p *party) playOn(turns int) {
	p.t.Helper()
	for range turns {
		p.play(p.suggestion())
	}
}

func (p *party) enterHand(seat clue.Holder) *thumb {
	p.t.Helper()
	return p.atBoard(seat).press("My hand").pick(p.cardPicks(p.truth.Deal[seat])).seesBriefly("Noted privately")
}

func (p *party) hasSolved(seat clue.Holder) bool {
	table, err := solver.Solve(p.t.Context(), p.truth.View(seat))
	if err != nil || !table.Consistent {
		p.t.Fatalf("the truth does not solve: %v", err)
	}
	return table.Held(clue.Envelope) == p.truth.Deal[clue.Envelope]
}

// checkLogs compares the stored game with the truth, as each of its users and a spectator see it.
func (p *party) checkLogs(users map[clue.Holder]*discordtest.User) {
	var state struct{ Clue *clue.Game }
	withDatabase(p.t, p.database(), func(tx *storage.Tx) error {
		record, err := tx.Current(p.channel.ID, "clue")
		return errors.Join(err, json.Unmarshal(record.State, &state))
	})
	views := map[clue.Holder]clue.View{clue.Nobody: state.Clue.PublicView()}
	for seat, user := range users {
		views[seat] = state.Clue.View(user.ID)
	}
	for seat, stored := range views {
		if diff := cmp.Diff(story(p.truth.View(seat)), story(stored)); diff != "" {
			p.t.Errorf("the log of seat %d, -true +stored:\n%s", seat, diff)
		}
		for _, e := range stored.Entries {
			if !e.Fits(&p.truth.Deal) {
				p.t.Errorf("entry %s is false: %+v", e.ID, e.Event)
			}
		}
	}
}

// story is a view's events in order, with a hand first whenever it was entered.
func story(v clue.View) (events []clue.Event) {
	for _, e := range v.Entries {
		if e.Kind == clue.Hand && e.ID.IsPrivate() {
			events = slices.Insert(events, 0, e.Event)
		} else {
			events = append(events, e.Event)
		}
	}
	return events
}

// checkContent fails for any message, sent or edited, that is silent with embeds hidden.
func (p *party) checkContent() (messages int) {
	type message struct {
		Content string
	}
	for _, call := range p.discord.History() {
		var body struct {
			message
			Type int
			Data message
		}
		_ = json.Unmarshal([]byte(call.Body), &body) // some calls have no body, or a list
		const reply, update = 4, 7
		switch {
		case body.Type == reply, body.Type == update:
			body.message = body.Data
		case call.Body == "", !strings.Contains(call.Path, "/messages") && !strings.HasPrefix(call.Path, "/webhooks"):
			continue
		}
		messages++
		if strings.TrimSpace(body.Content) == "" {
			p.t.Errorf("no content in %s %s: %s", call.Method, call.Path, call.Body)
		}
	}
	return messages
}

// learns adds to the truth of one seat's private log.
func (p *party) learns(seat clue.Holder, e clue.Event, turn clue.EntryID) {
	p.t.Helper()
	_, err := p.truth.Game.Note(p.truth.Game.Players[seat].User, e, turn)
	if err != nil {
		p.t.Fatal(err)
	}
}
