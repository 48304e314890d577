package engine

import (
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/ident"
	"cluebot/storage"
)

const (
	leadersListed = 5

	showAction ui.Action[showArgs] = "stats"
)

type showArgs struct {
	Own  bool `arg:"own"`
	Page int  `arg:"page"`
}

// Records shows the results of some contests, in their order.
type Records struct {
	Store    *storage.Store
	Now      func() time.Time
	Contests []Contest
}

// Action is /stats.
func (r Records) Action() Action[State] {
	return Row(showAction, r.show).Command("See this server's wins and streaks, and your own")
}

func (r Records) show(c *Call[State], a showArgs) (reply chat.Reply, err error) {
	err = r.Store.View(func(tx *storage.Tx) error {
		p := page{c.Screen, tx, tx.Bulletin(c.Guild).Today(r.Now())}
		doc := c.Doc(c.Say("Your record"))
		var turn []chat.Button
		if c.Guild != "" && !a.Own {
			doc.Title, turn = c.Say("This server's records"), []chat.Button{
				c.Button(showAction.With(ui.NoGame, showArgs{Own: true}), "My record"),
			}
			for _, l := range r.leagues(c.Screen) {
				doc.Add(p.server(c.Guild, c.User.ID, l)...)
			}
		} else {
			for _, l := range r.leagues(c.Screen) {
				doc.Add(p.own(c.User.ID, l)...)
			}
		}
		if len(doc.Sections) == 0 {
			doc.Add(c.Line("No results yet. Finish a game, or try /daily."))
		}
		if c.Guild != "" && a.Own {
			turn = []chat.Button{c.Button(showAction.On(ui.NoGame), "This server")}
		}
		turnTo := func(page int) chat.ControlID { return showAction.With(ui.NoGame, showArgs{a.Own, page}) }
		reply = ui.Just(c.Page(doc.As(ui.Ending, ""), a.Page, turnTo, ui.Rows(turn...)...))
		return nil
	})
	return reply, err
}

// A league is a contest among people, or against computers.
type league struct {
	title   string
	contest storage.Contest
}

func (r Records) leagues(s ui.Screen) (all []league) {
	for _, c := range r.Contests {
		all = append(all, league{s.Say(c.Title), c.Key(false)})
	}
	for _, c := range r.Contests {
		all = append(all, league{s.Say("{contest}, against computers", s.Say(c.Title)), c.Key(true)})
	}
	return all
}

type page struct {
	ui.Screen
	tx    *storage.Tx
	today time.Time
}

func (p page) server(guild ident.Guild, reader ident.User, l league) []ui.Section {
	leaders := p.tx.Leaders(guild, l.contest, leadersListed)
	if len(leaders) == 0 {
		return nil
	}
	rounds := p.tx.Rounds(guild, l.contest)
	section := ui.Section{Heading: p.Say("{contest} · {n} {n|game|games}", l.title, rounds)}
	if leaders[0].Last.Game == 0 {
		leaders = p.tx.TopScorers(guild, l.contest, leadersListed)
		section.Heading = p.Say("{contest} · {n} {n|day|days}", l.title, rounds)
		if days := p.tx.DaysWon(guild, l.contest, storage.Round{At: p.today}); days > 0 {
			section.Lines = []string{p.Say("🔥 Group streak: {n} {n|day|days}", days)}
		}
	}
	own := p.tx.Tally(storage.Book{User: reader, Guild: guild, Contest: l.contest})
	for _, t := range leaders {
		section.Lines = append(section.Lines, p.standing(t))
		if t == own {
			own = storage.Tally{}
		}
	}
	if own.Games > 0 {
		section.Lines = append(section.Lines, "…", p.standing(own))
	}
	return []ui.Section{section}
}

func (p page) standing(t storage.Tally) string {
	facts := []string{p.Say("{who}: won {wins} of {games}", chat.Escape(t.Name), t.Wins, t.Games)}
	if t.Points > 0 {
		facts = append(facts, p.Say("**{n} {n|point|points}**", t.Points))
	}
	if streak := t.StreakAt(p.today); streak > 1 {
		facts = append(facts, p.Say("{streak} in a row", streak))
	}
	return strings.Join(facts, " · ")
}

func (p page) own(user ident.User, l league) []ui.Section {
	t := p.tx.Tally(storage.Book{User: user, Contest: l.contest})
	if t.Games == 0 {
		return nil
	}
	facts := []string{p.Say("Won {wins} of {games}", t.Wins, t.Games)}
	if t.Points > 0 {
		facts = append(facts, p.Say("**{n} {n|point|points}**", t.Points))
	}
	if t.Best > 1 {
		facts = append(facts, p.Say("streak {streak}, best {best}", t.StreakAt(p.today), t.Best))
	}
	section := ui.Section{Heading: l.title, Lines: []string{strings.Join(facts, " · ")}}
	if t.Timed > 0 {
		section.Lines = append(section.Lines,
			p.Say("You accused {turns} turns late, on average.", p.Decimal(float64(t.Late)/float64(t.Timed), 1)))
	}
	return []ui.Section{section}
}
