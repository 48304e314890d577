package discord

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"cluebot/internal/ident"
)

type guildNews struct {
	ID          ident.Guild `json:"id"`
	Unavailable bool        `json:"unavailable"`
}

// noteGuilds follows which servers the bot is in. The caller holds d.mu.
func (d *dispatcher) noteGuilds(e event) {
	var news struct {
		guildNews
		Listed []guildNews `json:"guilds"`
	}
	if json.Unmarshal(e.data, &news) != nil {
		return
	}
	switch {
	case e.name == eventReady && news.Listed != nil:
		d.noteReady(e.shard, each(news.Listed, func(g guildNews) ident.Guild { return g.ID }))
	case news.ID == "":
	case e.name == eventGuildCreate:
		d.members[news.ID] = true
		d.inOrder(func() { d.handler.JoinedGuild(news.ID) })
	case e.name == eventGuildDelete && !news.Unavailable:
		delete(d.members, news.ID)
		d.inOrder(func() { d.handler.LeftGuild(news.ID) })
	}
}

// noteReady takes the whole list of a shard's servers. The caller holds d.mu.
func (d *dispatcher) noteReady(shard int, listed []ident.Guild) {
	maps.DeleteFunc(d.members, func(guild ident.Guild, _ bool) bool { return d.client.isOnShard(guild, shard) })
	for _, guild := range listed {
		d.members[guild] = true
	}
	d.inOrder(func() {
		for _, guild := range listed {
			d.handler.JoinedGuild(guild)
		}
		for _, guild := range d.handler.KnownGuilds(d.app) {
			if d.client.isOnShard(guild, shard) && !slices.Contains(listed, guild) && d.hasRemovedCommands(guild) {
				d.handler.LeftGuild(guild)
				d.client.log.Info("a server removed the bot while it was offline", "server", guild)
			}
		}
	})
}

// hasRemovedCommands tells a server that removed the bot from one that added the commands
// alone, since READY lists neither. Without a clear answer, the server keeps its data.
func (d *dispatcher) hasRemovedCommands(guild ident.Guild) bool {
	_, err := registered(d.serving, d.client.insist, d.app, string(guild))
	return isNotInstalled(err)
}

// inOrder runs a task after those before it, so that a kick cannot overtake the
// invitation that followed it. The caller holds d.mu.
func (d *dispatcher) inOrder(task func()) {
	earlier, done := d.guildsNoted, make(chan struct{})
	d.guildsNoted = done
	d.running.Go(func() {
		defer close(done)
		defer d.client.survive()
		if earlier != nil {
			<-earlier
		}
		task()
	})
}

// isOnShard is false for a server that is not Discord's, such as the console's.
func (c *Client) isOnShard(guild ident.Guild, shard int) bool {
	id, err := strconv.ParseInt(string(guild), 10, 64)
	return err == nil && (id>>22)%c.shards.Load() == int64(shard)
}
