package bot

import (
	"errors"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/storage"
)

// formerName stands in for a forgotten user's.
const formerName = "Former player"

func (c *call) forget() (chat.Reply, error) {
	c.game = nil
	if !c.isTrue("sure") {
		doc := &render.Doc{Title: "Delete your data?", Sections: []render.Section{render.Say(
			"This deletes your notebooks, solo games and own decks, and takes your id and name out of every game, in every server. It cannot be undone.",
			"The others' games go on: your seat becomes a guest's, or a computer's. Messages already sent stay in Discord."), c.policy()}}
		return reply(doc, buttonRows(styled(chat.Danger, button("Delete my data", control(noGame, doForget, "sure", "true"))))...), nil
	}
	changed := map[*game]stamps{}
	err := c.store.Update(func(tx *storage.Tx) error {
		for _, id := range tx.GamesOf(c.User.ID) {
			g, err := decode(tx.Game(id))
			switch {
			case errors.Is(err, storage.ErrUnreadable), err == nil && g.isSolo() && g.Host == c.User.ID:
				err = tx.Delete(id) // a damaged record cannot be edited
			case err == nil:
				changed[g] = g.stamps()
				c.removeUser(g, c.User.ID)
				err = g.save(tx)
			}
			if err != nil {
				return err
			}
		}
		return errors.Join(tx.ForgetDecks(c.User.ID), tx.ForgetVisits(c.User.ID))
	})
	if err != nil {
		return chat.Reply{}, err
	}
	for g, before := range changed {
		c.refresh(g, before)
	}
	return c.say("Your data is deleted. What is left of it in the bot's backups goes as they expire."), nil
}

// policy links the operator's privacy policy, if there is one.
func (b *Bot) policy() render.Section {
	if b.options.PrivacyURL == "" {
		return render.Section{}
	}
	return render.Say("The privacy policy, and where to report a problem: <" + b.options.PrivacyURL + ">")
}

// removeUser leaves nothing of a user in a game, and the game fit to go on.
func (b *Bot) removeUser(g *game, user chat.UserID) {
	names := g.Names[user]
	if g.Pentago != nil {
		b.leavePentago(g, user)
	} else {
		b.leaveClue(g, user)
	}
	for i, r := range g.Repairs {
		if r.User == user {
			g.Repairs[i].User, g.Repairs[i].Name = "", formerName
		} else if slices.Contains(names, r.Name) {
			g.Repairs[i].Name = formerName // whoever took over the seat went by its name
		}
	}
	delete(g.People, user)
	delete(g.Names, user)
	for _, name := range names {
		g.disown(name)
	}
	for _, p := range g.People {
		p.Questions = slices.DeleteFunc(p.Questions, func(q question) bool { return q.names(user, names) })
	}
	if g.Scribe == user {
		g.Scribe = ""
	}
	if g.Dealt != nil && g.Dealt.Mover == user {
		g.Dealt.Mover = ""
	}
	if g.Host == user {
		if g.Host = ""; g.people() != 0 {
			g.Host = g.seats().Players[g.people().First()].User
		}
	}
}

func (b *Bot) leaveClue(g *game, user chat.UserID) {
	s := g.setup()
	if g.Clue != nil {
		g.Clue.Forget(user)
	}
	if seat := s.SeatOf(user); seat != clue.Nobody && g.Lobby != nil {
		g.removeSeat(seat)
	} else if seat != clue.Nobody {
		b.vacate(g, seat)
	}
	for seat, player := range s.Players {
		if slices.Contains(g.Names[user], player.Name) && (g.Lobby == nil || player.User == "") {
			s.Players[seat].Name = seated(slices.Clone(s.Players), chat.User{Name: formerName})[len(s.Players)].Name
		}
	}
}

// names reports whether a stored question holds a user's id, or one of their names.
func (q question) names(user chat.UserID, names []string) bool {
	_, found := q.Mentioned[user]
	for _, answer := range q.Answers {
		for _, value := range answer {
			found = found || slices.ContainsFunc(append(names, string(user)), func(name string) bool {
				return strings.Contains(strings.ToLower(value), strings.ToLower(name))
			})
		}
	}
	return found
}
