package bot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// An outcome is one person's result, as the plain model keeps it.
type outcome struct {
	user, contest string
	// guilds are the servers in whose records it stands.
	guilds []ident.Guild
	// round numbers a game, or a day.
	round int
	won   bool
	// points are a daily case's.
	points int
}

const dailyTitle = "Daily case"

// A ledger is the plain model: every result, oldest first.
type ledger []outcome

type standing struct{ games, wins, streak, best, points int }

func (s standing) score() string {
	if s.points == 0 {
		return ""
	}
	return " · **" + plural(s.points, "point") + "**"
}

func (l ledger) standing(user, contest string, guild ident.Guild, today int) (s standing) {
	last := 0
	for _, o := range l {
		if o.user != user || o.contest != contest || guild != "" && !slices.Contains(o.guilds, guild) {
			continue
		}
		if !o.won || contest == dailyTitle && o.round != last+1 {
			s.streak = 0
		}
		s.points += o.points
		if o.won {
			s.wins, s.streak = s.wins+1, s.streak+1
		}
		s.games, s.best, last = s.games+1, max(s.best, s.streak), o.round
	}
	if contest == dailyTitle && last < today-1 {
		s.streak = 0
	}
	return s
}

func (l ledger) rounds(contest string, guild ident.Guild, wonOnly bool) map[int]bool {
	rounds := map[int]bool{}
	for _, o := range l {
		if o.contest == contest && slices.Contains(o.guilds, guild) && (o.won || !wonOnly) {
			rounds[o.round] = true
		}
	}
	return rounds
}

var (
	regulars = []string{"Ann", "Bo", "Cy"}
	servers  = []ident.Guild{"north", "south"}
	contests = []string{
		"Clue at a real board", "Quick Clue, without help", "Pentago", dailyTitle,
		"Quick Clue, against computers", "Pentago, against computers", "Quick Clue, without help, against computers",
	}
)

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// serverPage and ownPage are the lines that /stats should have, each after its contest's title.
func (l ledger) serverPage(guild ident.Guild, today int) (lines []string) {
	for _, contest := range contests {
		if n := len(l.rounds(contest, guild, false)); n > 0 {
			lines = append(lines,
				contest+" · "+plural(n, map[bool]string{true: "day", false: "game"}[contest == dailyTitle]))
		}
		for _, user := range regulars {
			s := l.standing(user, contest, guild, today)
			line := fmt.Sprintf("%s/%s: won %d of %d%s", contest, user, s.wins, s.games, s.score())
			if s.streak > 1 {
				line += fmt.Sprintf(" · %d in a row", s.streak)
			}
			if s.games > 0 {
				lines = append(lines, line)
			}
		}
	}
	won, days := l.rounds(dailyTitle, guild, true), 0
	for d := today; won[d] || d == today; d-- {
		if won[d] {
			days++
		}
	}
	if days > 0 {
		lines = append(lines, dailyTitle+"/🔥 Group streak: "+plural(days, "day"))
	}
	return lines
}

func (l ledger) ownPage(user string, today int) (lines []string) {
	for _, contest := range contests {
		if s := l.standing(user, contest, "", today); s.best > 1 {
			lines = append(
				lines,
				contest,
				fmt.Sprintf(
					"%s/Won %d of %d%s · streak %d, best %d",
					contest,
					s.wins,
					s.games,
					s.score(),
					s.streak,
					s.best,
				),
			)
		} else if s.games > 0 {
			lines = append(lines, contest, fmt.Sprintf("%s/Won %d of %d%s", contest, s.wins, s.games, s.score()))
		}
	}
	return lines
}

func checkPage(t *testing.T, on screen, want []string) {
	t.Helper()
	var got []string
	contest := ""
	for line := range strings.SplitSeq(on.text(), "\n") {
		if heading, is := strings.CutPrefix(line, "**"); is {
			got = append(got, strings.TrimSuffix(heading, "**"))
			contest, _, _ = strings.Cut(got[len(got)-1], " · ")
		} else if contest != "" && line != "" && !strings.Contains(line, "turns late") &&
			!strings.Contains(line, "(page ") {
			got = append(got, contest+"/"+line)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Fatalf("/stats shows\n%s\nand the model has\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// A season plays games to their ends at random, and keeps the ledger beside the bot.
type season struct {
	// spent holds the daily cases that were played, and then forgotten.
	spent  []outcome
	w      *world
	rng    *rand.Rand
	ledger ledger
	round  int
	// undoable holds, for each table game that can still be reopened, how to do it.
	undoable []func()
}

func (s *season) today() int { return int(s.w.clock().Unix() / int64(day/time.Second)) }

func (s *season) enter(contest string, guild ident.Guild, winner string, users ...string) (round int) {
	s.round++
	for _, user := range users {
		s.ledger = append(s.ledger, outcome{user, contest, []ident.Guild{guild}, s.round, user == winner, 0})
	}
	s.w.wait(time.Minute)
	return s.round
}

// pair seats two people in a channel of their own.
func (s *season) pair() (a, b player) {
	order, guild := s.rng.Perm(len(regulars)), pick(s.rng, servers...)
	channel := ident.Channel(fmt.Sprint(s.rng.Int()))
	return s.w.player(regulars[order[0]]).in(channel).
		inServer(guild), s.w.player(regulars[order[1]]).in(channel).inServer(guild)
}

func (p player) name() string    { return p.base.User.Name }
func (p player) mention() string { return "<@" + p.name() + ">" }

func (s *season) table() {
	a, b := s.pair()
	a.run("clue new", "players", "me, "+b.mention()+", Guest")
	players := []string{a.name()}
	if s.rng.IntN(2) == 0 {
		b.run("clue join")
		players = append(players, b.name())
	}
	var win func()
	win = func() {
		winner := pick(s.rng, a.name(), b.name(), "Guest")
		a.run("clue accuse", "cards", "plum rope hall", "by", winner, "correct", "true")
		round := s.enter(contests[0], a.base.Guild, winner, players...)
		s.undoable = append(s.undoable, func() {
			b.run("clue undo").has("oided")
			players = []string{a.name(), b.name()}
			s.ledger = slices.DeleteFunc(s.ledger, func(o outcome) bool { return o.round == round })
			if s.rng.IntN(2) == 0 {
				win()
			}
		})
	}
	win()
}

func (s *season) pentago() {
	a, b := s.pair()
	board := func(piece string) screen { return s.w.find(a.base.Channel, piece) }
	if s.rng.IntN(3) == 0 {
		a.run("pentago play", "level", "easy")
		a.run("pentago resign")
		s.enter(contests[5], a.base.Guild, "", a.name())
		return
	}
	a.run("pentago play", "opponent", b.mention())
	for range 1 + s.rng.IntN(2) {
		if s.rng.IntN(5) == 0 {
			b.press(board("challenges"), "Decline")
			return
		}
		b.press(board("challenges"), "Accept")
		winner := pick(s.rng, a.name(), b.name(), "")
		switch winner {
		case a.name():
			b.run("pentago resign")
		case b.name():
			a.run("pentago resign")
		default:
			a.run("pentago draw")
			b.run("pentago draw")
		}
		s.enter(contests[2], a.base.Guild, winner, a.name(), b.name())
		a.press(s.w.offeringIn(a.base.Channel, "Rematch"), "Rematch")
	}
}

func (p player) accuse(cards clue.CardSet) {
	p.w.t.Helper()
	p.press(p.run("clue accuse", "cards", p.w.gameIn(p.base.Channel).names(cards)), "Yes, accuse")
}

func (s *season) dealt() {
	a, b := s.pair()
	people := []player{a, b}
	if s.rng.IntN(2) == 0 {
		people = people[:1]
		a.run("clue new", "mode", "dealt", "players", "me", "computers", "2", "level", "paper")
	} else {
		a.run("clue new", "mode", "dealt", "players", "me "+b.mention())
	}
	for again := true; again; again = s.rng.IntN(2) == 0 {
		first := people[0]
		first.accuse(s.w.gameIn(a.base.Channel).trueDeal()[clue.Envelope])
		switch {
		case len(people) == 2 && first.name() == b.name():
			s.enter(contests[1], a.base.Guild, b.name(), a.name(), b.name())
		case len(people) == 2:
			s.enter(contests[6], a.base.Guild, a.name(), a.name()) // the other was only named, and never moved
		default:
			s.enter(contests[4], a.base.Guild, a.name(), a.name())
		}
		a.press(s.w.offeringIn(a.base.Channel, "Rematch"), "Rematch")
		people = append(people[1:], first)
	}
	a.press(a.run("clue end"), "End the game")
}

func (s *season) daily() {
	p, _ := s.pair()
	if s.rng.IntN(4) == 0 {
		p = p.inDM()
	}
	isTodays := func(o outcome) bool { return o.user == p.name() && o.contest == dailyTitle && o.round == s.today() }
	if slices.ContainsFunc(s.spent, isTodays) {
		p.run("daily").has("You had today's case")
		return
	}
	i := slices.IndexFunc(s.ledger, isTodays)
	switch {
	case i < 0:
		wrong := pick(s.rng, 0, 0, 1, 3)
		p.solveDaily(wrong)
		points := map[int]int{0: 10, 1: 7}[wrong]
		s.ledger = append(
			s.ledger,
			outcome{p.name(), dailyTitle, []ident.Guild{p.base.Guild}, s.today(), wrong < 3, points},
		)
	case s.ledger[i].won && s.rng.IntN(2) == 0:
		p.press(p.run("daily"), "Share")
		s.ledger[i].guilds = append(s.ledger[i].guilds, p.base.Guild)
	default:
		p.run("daily") // looking at a result takes it to no server
	}
}

func (s *season) forget() {
	p := s.w.player(pick(s.rng, regulars...))
	p.press(p.run("clue forget"), "Delete my data")
	for _, o := range s.ledger {
		if o.user == p.name() {
			s.spent = append(s.spent, o)
		}
	}
	s.ledger, s.undoable = slices.DeleteFunc(s.ledger, func(o outcome) bool { return o.user == p.name() }), nil
	if s.w.fileHolds(`"` + p.name() + `"`) {
		s.w.t.Fatalf("the file still holds %s", p.name())
	}
}

func (s *season) removal() {
	guild := pick(s.rng, servers...)
	s.w.bot.LeftGuild(guild)
	s.w.cleanUpAfter(day)
	s.ledger, s.undoable = slices.DeleteFunc(s.ledger,
		func(o outcome) bool { return o.contest != dailyTitle && o.guilds[0] == guild }), nil
	for i, o := range s.ledger {
		s.ledger[i].guilds = slices.DeleteFunc(o.guilds, func(g ident.Guild) bool { return g == guild })
	}
	if s.w.fileHolds(string(guild)) {
		s.w.t.Fatalf("the file still holds the server %s", guild)
	}
}

func (s *season) step() {
	switch roll := s.rng.IntN(100); {
	case roll < 20:
		s.table()
	case roll < 34 && len(s.undoable) > 0:
		i := s.rng.IntN(len(s.undoable))
		undo := s.undoable[i]
		s.undoable = slices.Delete(s.undoable, i, i+1)
		undo()
	case roll < 44:
		s.pentago()
	case roll < 52:
		s.dealt()
	case roll < 80:
		s.daily()
	case roll < 90:
		s.w.cleanUpAfter(day)
		if s.rng.IntN(6) == 0 {
			s.w.cleanUpAfter(31 * day)
			s.undoable = nil
		}
	case roll < 95:
		s.w.restart()
	case roll < 98:
		s.forget()
	default:
		s.removal()
	}
}

func TestRecordsAgreeWithAPlainModel(t *testing.T) {
	for seed := range uint64(runs(1, 1, 4)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := season{w: newWorld(t), rng: rand.New(rand.NewPCG(seed, 0))}
			for range runs(25, 120, 120) {
				s.step()
				for _, guild := range servers {
					sue := s.w.player("Sue").inServer(guild)
					checkPage(t, sue.allPages(sue.run("stats")), s.ledger.serverPage(guild, s.today()))
				}
				for _, user := range regulars {
					p := s.w.player(user).inDM()
					checkPage(t, p.allPages(p.run("stats")), s.ledger.ownPage(user, s.today()))
				}
			}
		})
	}
}

func TestAWinGoesToWhoeverAFixedEntryNames(t *testing.T) {
	_, ann, bo := classicTable(t)
	bo.run("clue join")
	ann.run("clue accuse", "cards", "plum rope hall", "by", "Bo", "correct", "true")
	ann.run("stats").has("Bo: won 1 of 1\nAnn: won 0 of 1").lacks("Cy")
	form := ann.press(ann.run("clue fix", "entry", "1"), "Edit")
	accuser := form.Form.Fields[0]
	ann.fill(form, accuser.Name, accuser.Choices[0].Value).has("Ann accused")
	ann.run("stats").has("1 game", "Ann: won 1 of 1\nBo: won 0 of 1")
}

func TestAResultIsUnderItsPlayersOwnName(t *testing.T) {
	w, ann, _ := classicTable(t)
	zelda, sue := w.player("Zelda"), w.player("Sue")
	zelda.run("clue join", "seat", "Cy")
	zelda.run("clue leave")
	sue.run("clue join", "seat", "Cy")
	sue.run("clue accuse", "cards", "plum rope hall", "correct", "true")
	ann.run("stats").has("Sue: won 1 of 1").lacks("Cy", "Zelda")
}

func TestAGameThatSomeoneLeftAfterPlayingIsStillOneAmongPeople(t *testing.T) {
	w, ann, bo := dealtTable(t, "players", "<@Bo> me", "computers", "0")
	bo.run("clue suggest", "cards", w.game().names(w.game().trueDeal()[clue.Envelope]))
	bo.press(bo.run("clue notebook"), "End turn")
	bo.leaves()
	ann.accuse(w.game().trueDeal()[clue.Envelope])
	ann.run("stats").has("Quick Clue · 1 game", "Bo: won 0 of 1").lacks("against computers")
}

func TestAGameThatCameInDecidedIsNoResult(t *testing.T) {
	w := worldFrom(t, "testdata/format1.bolt")
	ann := w.player("Ann").in("ended")
	ann.run("clue notebook", "dm", "true")
	ann.in("copy").run("clue import", "text", string(ann.exported()))
	ann.run("stats").has("No results yet")
}

func TestLatenessCountsTheTurnsThatTheWinnerLetPass(t *testing.T) {
	w, ann, bo := dealtTable(t, "players", "me <@Bo> <@Cy>", "computers", "0")
	cy := w.player("Cy")
	cy.run("clue join")
	letPass := func(turns int) {
		for range turns {
			w.runOutTheClock()
		}
	}
	letPass(3)
	envelope := w.game().trueDeal()[clue.Envelope]
	for range 2 {
		ann.run("clue suggest", "cards", w.game().names(envelope))
		letPass(3)
	}
	ann.accuse(envelope)
	ann.press(ann.run("stats"), "My record").has("You accused 2.0 turns late")

	ann.press(w.offering("Rematch"), "Rematch")
	bo.run("clue join")
	cy.run("clue join")
	letPass(2)
	ann.accuse(w.game().trueDeal()[clue.Envelope]) // a guess is not late
	ann.inDM().run("stats").has("You accused 1.0 turns late")
}

func TestStatsNeedsNoGames(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue accuse", "cards", "plum rope hall", "correct", "true")
	ann.solveDaily(0)
	want := ann.run("stats").has("Clue at a real board", dailyTitle).String()
	err := w.store.Update(func(tx *storage.Tx) (err error) {
		for _, id := range tx.GamesOf("Ann") {
			err = errors.Join(err, tx.Delete(id))
		}
		return err
	})
	if got := ann.run("stats").String(); err != nil || got != want {
		t.Errorf("with every game gone (%v):\n%s\nwant:\n%s", err, got, want)
	}
}

// BenchmarkStats has 100,000 results in one server, each also in its player's own book.
func BenchmarkStats(b *testing.B) {
	const results, batch = 100_000, 1000
	kinds := []storage.Contest{
		"table", "mansion", "dealt", "pentago", "daily", "mansion/computers", "dealt/computers", "pentago/computers",
	}
	for _, people := range []int{4, 5000} {
		w, rng := newWorld(b), rand.New(rand.NewPCG(1, 0))
		for done := 0; done < results; done += batch {
			err := w.store.Update(func(tx *storage.Tx) error {
				for n := done; n < done+batch; n++ {
					user, contest := fmt.Sprint("Player ", rng.IntN(people)), kinds[n%len(kinds)]
					round := storage.Round{At: w.clock(), Game: storage.GameID(n + 1)}
					result := storage.Result{Name: user, Won: n%3 == 0}
					if contest == "daily" { // an unbroken streak of 34 years
						result.Tries = 1 + rng.IntN(3)
						round = storage.Round{At: w.clock().Truncate(day).AddDate(0, 0, (n-results)/len(kinds))}
					}
					for _, guild := range []ident.Guild{"", testGuild} {
						book := storage.Book{User: ident.User(user), Guild: guild, Contest: contest}
						_ = tx.Record(book, round, result)
					}
				}
				return nil
			})
			if err != nil {
				b.Fatal(err)
			}
		}
		for page, p := range map[string]player{"server": w.player("Player 1"), "own": w.player("Player 1").inDM()} {
			b.Run(fmt.Sprint(people, " people/", page), func(b *testing.B) {
				p.run("stats").has("on ")
				for b.Loop() {
					w.bot.Handle(context.Background(), p.command("stats", nil))
				}
			})
		}
	}
}
