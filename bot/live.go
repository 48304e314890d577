package bot

import (
	"context"
	"encoding/json"
	"errors"
	"hash/fnv"

	"cluebot/clue"
	"cluebot/internal/chat"
	"cluebot/internal/outbox"
	"cluebot/storage"
)

// A liveMessage is a board or a notebook that is edited in place.
type liveMessage struct {
	ID chat.MessageID `json:"id,omitempty"`
	// Shown is the stamp of what the message now says.
	Shown stamp `json:"shown,omitempty"`
	// Reposts counts the requests to post it afresh, and Reposted those that were met.
	Reposts  int `json:"reposts,omitempty"`
	Reposted int `json:"reposted,omitempty"`
}

// A stamp is a hash of everything that a live message is drawn from. Since a
// message is refreshed only when its stamp changes, and the board's takes in
// nothing private, no private entry can so much as make the board flicker.
type stamp uint64

// stamps has one for each live message: a notebook under its user, and the board under theChannel.
type stamps map[chat.UserID]stamp

const theChannel chat.UserID = ""

func hashOf[T any](value T) stamp {
	hash := fnv.New64a()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		panic(err) // only plain data is hashed
	}
	return stamp(hash.Sum64())
}

func (g *game) publicStamp() stamp {
	public := struct {
		Lobby   *lobby
		Setup   *clue.Setup
		Log     []clue.Entry
		Level   level
		Seating int
		Ending  ending
		Repairs []repair
	}{g.Lobby, g.setup(), nil, g.Level, g.Seating, g.Ending, g.Repairs}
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
	if g.isSolo() {
		return stamps{theChannel: stampFor(g.Host, g.Board)}
	}
	all := stamps{theChannel: stampFor(theChannel, g.Board)}
	for user, p := range g.People {
		if p.DM && g.Clue != nil {
			all[user] = stampFor(user, p.Notebook)
		}
	}
	return all
}

func (g *game) live(reader chat.UserID) *liveMessage {
	if reader == theChannel {
		return &g.Board
	}
	return &g.person(reader).Notebook
}

// refresh queues the live messages whose stamps differ from these.
func (b *Bot) refresh(g *game, from stamps) {
	for reader, now := range g.stamps() {
		if now == from[reader] {
			continue
		}
		id, channel, lane := g.ID, g.Channel, "dm "+string(reader)
		if reader == theChannel {
			lane = string(channel)
		}
		b.outbox.Add(outbox.Job{Lane: lane, Key: string(g.control("live")), Run: func(ctx context.Context) error {
			ctx, cancel := b.working(ctx, channel)
			defer cancel()
			return b.deliver(ctx, id, reader)
		}})
	}
}

// catchUp refreshes what an earlier run of the bot left unsent.
func (b *Bot) catchUp(g *game) {
	shown := stamps{}
	for reader := range g.stamps() {
		shown[reader] = g.live(reader).Shown
	}
	b.refresh(g, shown)
}

// deliver draws a live message from the game as it is now, so the newest state always wins.
func (b *Bot) deliver(ctx context.Context, id storage.GameID, reader chat.UserID) error {
	g, err := b.load(id)
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	now, wanted := g.stamps()[reader]
	switch {
	case !wanted:
		return nil
	case reader != theChannel:
		return b.deliverNotebook(ctx, g, reader, now)
	case g.Board.Shown == now:
		return nil
	}
	m, err := b.boardMessage(ctx, g)
	if err == nil {
		err = b.show(ctx, g, theChannel, g.Channel, m, now)
	}
	return b.noticeChannelGone(id, err)
}

// show edits a live message, or posts it again where it cannot be edited.
func (b *Bot) show(ctx context.Context, g *game, reader chat.UserID, in chat.ChannelID, m chat.Message, now stamp) error {
	sender, old := b.options.Sender, *g.live(reader)
	id, err := old.ID, chat.ErrUneditable
	if id != "" && old.Reposted == old.Reposts {
		err = sender.Edit(ctx, in, id, m)
	}
	gone := errors.Is(err, chat.ErrMessageGone)
	if gone || errors.Is(err, chat.ErrUneditable) {
		id, err = sender.Post(ctx, in, m)
	}
	if err != nil {
		return err
	}
	_, err = b.update(g.ID, func(_ *storage.Tx, g *game) error {
		if reader != theChannel && g.People[reader] == nil {
			return nil // forgotten meanwhile
		}
		live := g.live(reader)
		live.ID, live.Shown, live.Reposted = id, now, old.Reposts
		return nil
	})
	// Tidying and pinning are niceties, which a channel may not allow.
	if id != old.ID && old.ID != "" && !gone {
		_ = sender.Delete(ctx, in, old.ID)
	}
	if id != old.ID && reader == theChannel && !g.isSolo() && !g.isOver() {
		_ = sender.Pin(ctx, in, id)
	}
	return err
}

// noticeChannelGone ends a game whose channel was deleted.
func (b *Bot) noticeChannelGone(id storage.GameID, err error) error {
	if !errors.Is(err, chat.ErrChannelGone) {
		return err
	}
	_, err = b.update(id, func(_ *storage.Tx, g *game) error {
		if !g.isOver() {
			g.finish(endedByHand, b.options.Now())
		}
		return nil
	})
	return err
}

// post queues one-off messages to a game's channel.
func (b *Bot) post(g *game, messages ...chat.Message) {
	id, channel := g.ID, g.Channel
	for _, m := range messages {
		b.outbox.Add(outbox.Job{Lane: string(channel), Run: func(ctx context.Context) error {
			_, err := b.options.Sender.Post(ctx, channel, m)
			return b.noticeChannelGone(id, err)
		}})
	}
}

// announce tells the channel of something done in private. A solo player has just been told.
func (b *Bot) announce(g *game, text string, rows ...chat.Row) {
	if !g.isSolo() {
		b.post(g, g.notice(text, rows...)...)
	}
}
