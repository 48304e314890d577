package bot

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/rules/dealer"
	"cluebot/storage"
)

// A dealtGame is what a game has besides its logs when the bot deals it. A seat without a user is a computer's.
type dealtGame struct {
	Strategy dealer.Strategy `json:"strategy"`
	// Dealer is nil in the lobby.
	Dealer *dealer.Dealer `json:"dealer,omitempty"`
	Seal   string         `json:"seal,omitempty"`
	// Mover made the latest move by hand.
	Mover chat.UserID `json:"mover,omitempty"`
	// Missed counts the timeouts since then, and Late is whose time ran out last.
	Missed int            `json:"missed,omitempty"`
	Late   clue.HolderSet `json:"late,omitempty"`
	Paused bool           `json:"paused,omitempty"`
}

// isDealt is true once the bot has dealt the cards.
func (g *game) isDealt() bool { return g.Dealt != nil && g.Dealt.Dealer != nil }

func (g *game) progress() dealer.Progress { return g.Dealt.Dealer.Progress }

// people returns the seats in which a person sits.
func (g *game) people() clue.HolderSet { return g.seats().Seats() &^ guestSeats(g.seats()) }

// assistance is how much a player's own replies may work out for them.
func (g *game) assistance() level {
	if g.isDealt() && !g.isOver() {
		return g.Level
	}
	return showOdds
}

const (
	modeTable = "table"
	modeDealt = "dealt"
)

var assistanceLevels = map[string]level{"sheet": showLog, "deductions": showDeductions, "odds": showOdds}

// readMode reads the options of /clue new that make a dealt game, and gives nil for a game at a table.
func (c *call) readMode() (*dealtGame, error) {
	mode := strings.ToLower(c.Options["mode"])
	implied := c.given("computers") || c.given("level") || c.given("assistance")
	switch {
	case mode != "" && mode != modeTable && mode != modeDealt:
		return nil, refuse("“%.40s” is not a mode. Choose table or dealt.", mode)
	case mode == modeTable && implied:
		return nil, refuse("computers, level and assistance are for a game that the bot deals. Leave them out, or choose mode dealt.")
	case mode != modeDealt && !implied:
		return nil, nil
	}
	strategy := cmp.Or(dealer.Strategy(strings.ToLower(c.Options["level"])), dealer.Logician)
	if !slices.Contains(dealer.Strategies(), strategy) {
		return nil, refuse("“%.40s” is not a level. Choose paper, logician or advisor.", strategy)
	}
	return &dealtGame{Strategy: strategy}, nil
}

// readDealt reads the computers and the assistance into a dealt game's lobby, and checks who is seated.
func (c *call) readDealt(g *game) (err error) {
	for _, player := range g.Lobby.Players {
		switch {
		case g.isSolo() && player.User != c.User.ID:
			return refuse("Nobody else can see this conversation. Play against computers here, or start the game in a channel.")
		case player.User == "":
			return refuse("A dealt game has no guests. Write @%s to mention a person, or fill seats with the option computers.", player.Name)
		}
	}
	if g.Lobby.Computers, err = c.integer("computers", 0); err != nil {
		return err
	}
	if room := clue.MaxSeats - len(g.Lobby.Players); g.Lobby.Computers < 0 || g.Lobby.Computers > max(0, room) {
		return refuse("A table has at most %d seats, so computers takes 0 to %d here.", clue.MaxSeats, max(0, room))
	}
	var known bool
	if g.Level, known = assistanceLevels[cmp.Or(strings.ToLower(c.Options["assistance"]), "odds")]; !known {
		return refuse("“%.40s” is no kind of assistance. Choose sheet, deductions or odds.", c.Options["assistance"])
	}
	return nil
}

// withComputers seats some computers after the players.
func withComputers(players []clue.Player, computers int) []clue.Player {
	players = slices.Clone(players)
	for n := range computers {
		players = seated(players, chat.User{Name: fmt.Sprint("Computer ", n+1)})
	}
	return players
}

// deal starts a dealt game. The shuffle and the salt come from 256 random bits.
func (b *Bot) deal(g *game, setup clue.Setup) (err error) {
	var seed [32]byte
	if _, err := io.ReadFull(b.options.Random, seed[:]); err != nil {
		return err
	}
	if g.Clue, g.Dealt.Dealer, err = dealer.Deal(setup, rand.New(rand.NewChaCha8(seed))); err != nil {
		return err
	}
	g.Dealt.Seal = g.Dealt.Dealer.Seal(g.setup())
	b.setTimer(g)
	return nil
}

// rematch deals again to the same table, with the next person starting.
func (c *call) rematch() (chat.Reply, error) {
	old := c.game
	err := c.store.View(func(tx *storage.Tx) error {
		if !old.isOver() || !old.isCurrent(tx) {
			return refuse("A game has been started here since, so that button is out of date. See it with /clue board.")
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	var people []clue.Player
	for seat := range old.people().All() {
		people = append(people, old.Clue.Players[seat])
	}
	if len(people) == 0 {
		return chat.Reply{}, refuse("Everyone has left that table. Start another with /clue new.")
	}
	setup := old.Clue.Setup
	setup.Players = withComputers(append(people[1:], people[0]), len(setup.Players)-len(people))
	for seat, player := range old.Clue.Players {
		setup.Players[seat].HandSize = player.HandSize
	}
	g := c.blankGame(clueKind)
	g.Channel, g.Guild, g.Host, g.Level = old.Channel, old.Guild, cmp.Or(old.Host, c.User.ID), old.Level
	g.Dealt = &dealtGame{Strategy: old.Dealt.Strategy}
	if err := c.deal(g, setup); err != nil {
		return chat.Reply{}, err
	}
	if err := c.install(g); err != nil {
		return chat.Reply{}, err
	}
	return c.welcome("Rematch"), nil
}
