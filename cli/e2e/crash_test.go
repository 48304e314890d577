package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/clue"
	"cluebot/solver/solvertest"
	"cluebot/storage"
)

var kills = flag.Int("kills", 10, "how often the crash test kills the bot")

// A table is one channel's game, with the turns that a true deal gives.
type table struct {
	channel *discordtest.Channel
	ann     *discordtest.User
	truth   solvertest.Position
	rng     *rand.Rand
	turns   int
	// confirmed holds each turn that the bot said it had recorded, by its number.
	confirmed map[clue.EntryID]turn
}

// A turn is as Ann saw it.
type turn struct {
	clue.Event
	card clue.CardSet
}

func newTable(s *service, seed uint64) *table {
	rng := rand.New(rand.NewPCG(seed, 8))
	setup := solvertest.Counted(solvertest.Setup(clue.Editions()[0].Deck, 3+int(seed%4), clue.FirstAnswers))
	return &table{
		channel: s.discord.Channel(), ann: s.discord.User("Ann"), truth: solvertest.Play(rng,
			setup, 0), rng: rng, confirmed: map[clue.EntryID]turn{},
	}
}

func (tb *table) names(cards clue.CardSet) string {
	return strings.Join(tb.truth.Game.Deck.Names(cards), ", ")
}

// open starts the game, and enters Ann's hand.
func (tb *table) open(ctx context.Context) error {
	var players, hands []string
	for _, p := range tb.truth.Game.Players {
		players, hands = append(players, p.Name), append(hands, strconv.Itoa(p.HandSize))
	}
	_, err := tb.ann.TryRun(ctx, tb.channel, "clue new",
		chat.Options{"players": strings.Join(players, ", "), "hands": strings.Join(hands, ",")})
	if err == nil {
		_, err = tb.ann.TryRun(ctx, tb.channel, "clue hand", chat.Options{"cards": tb.names(tb.truth.Deal[0])})
	}
	return err
}

// A turn that a kill lost puts the next one out of order, and the reply says that first.
var entryNumber = regexp.MustCompile(`(?s)^[^\n]*Recorded\..*?\*\*(\d+)\*\* · `)

// record has Ann type the next turn, and returns how long the first answer took.
func (tb *table) record(ctx context.Context) (time.Duration, error) {
	setup := &tb.truth.Game.Setup
	tb.truth.Suggest(tb.rng, clue.Holder(tb.turns%len(setup.Players)))
	tb.turns++
	log := tb.truth.View(clue.Nobody).Entries
	next := turn{Event: log[len(log)-1].Event}
	options := chat.Options{"cards": tb.names(next.Cards), "by": setup.HolderName(next.Holder), "shown_by": "nobody"}
	if next.Shows != 0 {
		options["shown_by"] = setup.HolderName(next.Shows.First())
		if next.Holder == 0 || next.Shows.Has(0) {
			next.card = (next.Cards & tb.truth.Deal[next.Shows.First()]).First().Set()
			options["card"] = tb.names(next.card)
		}
	}
	reply, err := tb.ann.TryRun(ctx, tb.channel, "clue suggest", options)
	if err != nil {
		return 0, err
	}
	found := entryNumber.FindStringSubmatch(reply.Text())
	if found == nil {
		return 0, errors.New("a turn was not recorded:\n" + reply.Text())
	}
	id, _ := strconv.Atoi(found[1])
	if _, taken := tb.confirmed[clue.EntryID(id)]; taken {
		return 0, errors.New("an entry's number was given twice:\n" + reply.Text())
	}
	tb.confirmed[clue.EntryID(id)] = next
	return reply.FirstAnswer, nil
}

// Backups and compactions run every second, so some of the kills land in those.
func TestKillsLoseNoConfirmedEntry(t *testing.T) {
	t.Parallel()
	const writers, killsPerGame = 8, 5
	s := newService(t, discordtest.Options{Load: true}, "CLUEBOT_BACKUP_CRON=@every 1s")
	rng := rand.New(rand.NewPCG(9, 9))
	var tables []*table
	for kill := range *kills {
		s.start()
		for kill%killsPerGame == 0 && len(tables) < (kill/killsPerGame+1)*writers {
			tables = append(tables, newTable(s, uint64(len(tables))))
			if err := tables[len(tables)-1].open(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		alive, stop := context.WithCancel(t.Context())
		var load sync.WaitGroup
		for _, tb := range tables[len(tables)-writers:] {
			load.Go(func() {
				for alive.Err() == nil && tb.turns < clue.MaxEntries {
					if _, err := tb.record(alive); err != nil && alive.Err() == nil &&
						!errors.Is(err, discordtest.ErrNoAnswer) {
						t.Error(err)
					}
				}
			})
		}
		time.Sleep(time.Duration(rng.Int64N(int64(400 * time.Millisecond))))
		s.kill()
		stop()
		load.Wait()
		checkPages(t, s.database())
		checkConfirmed(t, s.database(), tables[max(0, len(tables)-2*writers):])
	}
	if n := checkConfirmed(t, s.database(), tables); n < *kills {
		t.Errorf("only %d entries were confirmed, which is no load", n)
	} else {
		t.Logf("%d kills, %d confirmed entries, %d finished compactions",
			*kills, n, strings.Count(s.logged(), "upkeep is done"))
	}
}

func checkPages(t *testing.T, path string) {
	t.Helper()
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		t.Fatal(err)
	}
	err = db.View(func(tx *bolt.Tx) (all error) {
		for err := range tx.Check() {
			all = errors.Join(all, err)
		}
		return all
	})
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}

func checkConfirmed(t *testing.T, path string, tables []*table) (entries int) {
	t.Helper()
	withDatabase(t, path, func(tx *storage.Tx) error {
		for _, tb := range tables {
			var state struct{ Clue *clue.Game }
			record, err := tx.Current(tb.channel.ID, "clue")
			if err := errors.Join(err, json.Unmarshal(record.State, &state)); err != nil {
				return err
			}
			stored := map[clue.EntryID]turn{}
			for _, e := range state.Clue.View(tb.ann.ID).Entries {
				if e.Kind == clue.Shown {
					stored[e.After] = turn{stored[e.After].Event, e.Cards}
				} else {
					stored[e.ID] = turn{Event: e.Event}
				}
			}
			for id, told := range tb.confirmed {
				entries++
				if stored[id] != told {
					t.Errorf("entry %s was confirmed as %+v, and is stored as %+v", id, told, stored[id])
				}
			}
		}
		return nil
	})
	return entries
}

func withDatabase(t testing.TB, path string, use func(*storage.Tx) error) {
	t.Helper()
	store, err := storage.Open(path)
	if err == nil {
		err = errors.Join(store.Update(use), store.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}
