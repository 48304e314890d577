package bot

import (
	"encoding/json"
	"fmt"
	"hash/fnv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

// A stamp is a hash of everything that a live message is drawn from. Since a
// message is refreshed only when its stamp changes, and the board's takes in
// nothing private, no private entry can so much as make the board flicker.
type stamp uint64

// stamps has one for each live message: a notebook under its user, the
// board under theChannel, and any prompt under thePrompt.
type stamps map[chat.UserID]stamp

const (
	theChannel chat.UserID = ""
	thePrompt  chat.UserID = "#"
)

func hashOf[T any](value T) stamp {
	hash := fnv.New64a()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		panic(err) // only plain data is hashed
	}
	return stamp(hash.Sum64())
}

func (g *game) publicStamp() stamp {
	if g.Pentago != nil {
		return hashOf([]stamp{hashOf(g.Pentago), hashOf(g.Ending)})
	}
	public := struct {
		Lobby   *lobby
		Setup   *clue.Setup
		Log     []clue.Entry
		Level   level
		Seating int
		Ending  ending
		Repairs []repair
		Dealt   string
	}{g.Lobby, g.setup(), nil, g.Level, g.Seating, g.Ending, g.Repairs, ""}
	if g.isDealt() {
		p := g.progress()
		public.Dealt = fmt.Sprint(p.Step, p.Owing, g.Dealt.Paused, g.Wake.Unix())
	} else if g.Dealt != nil {
		public.Dealt = string(g.Dealt.Strategy)
	}
	if g.Clue != nil {
		public.Log = g.Clue.PublicView().History
	}
	return hashOf(public)
}

func (g *game) stamps() stamps {
	public := g.publicStamp()
	stampFor := func(reader chat.UserID, m liveMessage) stamp {
		var private []clue.Entry
		if reader != theChannel && g.Clue != nil {
			for _, e := range g.Clue.View(reader).History {
				if e.ID.IsPrivate() {
					private = append(private, e)
				}
			}
		}
		return hashOf([]stamp{public, hashOf(private), stamp(m.Reposts)})
	}
	all := stamps{}
	if g.wantsPrompt() {
		all[thePrompt] = public
	}
	if g.isSolo() {
		all[theChannel] = stampFor(g.Host, g.Board)
		return all
	}
	all[theChannel] = stampFor(theChannel, g.Board)
	for user, p := range g.People {
		if p.DM && g.Clue != nil {
			all[user] = stampFor(user, p.Notebook)
		}
	}
	return all
}
