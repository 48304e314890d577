package discord

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/config"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

func record(t *testing.T) (*rig, chan chat.Request) {
	requests := make(chan chat.Request, 1)
	return serve(t, func(_ context.Context, q chat.Request) chat.Reply {
		requests <- q
		return replyWith(panel("ok"))
	}), requests
}

func TestRequestsAreFilledIn(t *testing.T) {
	t.Parallel()
	r, requests := record(t)
	guild, bo, cy, robot := r.room.Guild(), r.User("Bo"), r.User("Cy"), r.User("Robot")
	robot.Name, robot.Bot = "", true
	guild.Nickname(r.ann, "Annie")
	guild.Nickname(cy, "Cyrus")
	guild.Promote(r.ann)
	options := chat.Options{
		"cards": bo.Mention() + cy.Mention(), "seed": "9007199254740991", "public": "false",
		"by": robot.Mention(), "file": r.Upload("my game.json", []byte("12345")),
	}
	r.ann.Run(r.room, "clue suggest", options)
	got := <-requests
	options["file"] = "my game.json"
	same(t, got, chat.Request{
		Kind: chat.Run, User: chat.User{ID: r.ann.ID, Name: "Annie"}, Channel: r.room.ID, Guild: guild.ID,
		Locale: "en-US", GuildLocale: "en-US", ManagesChannel: true, Command: "clue suggest", Options: options,
		Mentioned: map[ident.User]chat.User{
			bo.ID: {ID: bo.ID, Name: "Bo"}, cy.ID: {ID: cy.ID, Name: "Cyrus"},
			robot.ID: {ID: robot.ID, Name: "robot", Bot: true},
		},
	})
	data, err := got.Fetch(t.Context(), 5)
	if string(data) != "12345" || err != nil {
		t.Errorf("fetched %q, %v", data, err)
	}

	reply := r.ann.Run(r.ann.DM(), "clue help", nil)
	if (<-requests).Fetch != nil {
		t.Error("Fetch is set without a file")
	}
	r.ann.Choose(reply.Message, "", "Hall", "Rope")
	same(t, <-requests, chat.Request{
		Kind: chat.Press, User: chat.User{ID: r.ann.ID, Name: "Ann"},
		Channel: r.ann.DM().ID, Control: "menu", Values: []string{"h", "r"},
		Locale: "en-US",
	})

	r.ann.Locale = "fr"
	group := r.GroupDM()
	r.ann.Run(group, "clue help", nil)
	same(t, <-requests, chat.Request{
		Kind: chat.Run, User: chat.User{ID: r.ann.ID, Name: "Ann"}, Channel: group.ID, Command: "clue help",
		Group: true, RepliesOnly: true, Invite: inviteLink(discordtest.AppID), Locale: "fr",
	})
}

func TestMissingPermissions(t *testing.T) {
	t.Parallel()
	r, requests := record(t)
	all := []chat.Permission{chat.ViewChannel, chat.SendMessages, chat.SendInThreads, chat.EmbedLinks, chat.AttachFiles}
	thread, foreign := r.Guild().Thread(), r.Channel()
	r.room.Withhold(all...)
	thread.Withhold(chat.SendMessages, chat.SendInThreads)
	r.ann.DM().Withhold(all...)
	foreign.Guild().RemoveBot()
	for in, want := range map[*discordtest.Channel][]chat.Permission{
		r.Channel(): nil,
		r.ann.DM():  nil,
		r.room:      {chat.ViewChannel, chat.SendMessages, chat.EmbedLinks, chat.AttachFiles},
		thread:      {chat.SendInThreads},
		foreign:     {chat.SendMessages},
	} {
		r.ann.Run(in, "clue help", nil)
		got := <-requests
		same(t, got.Missing, want)
		same(t, got.ManagesChannel, false)
	}
	if !allows("8", 1<<11) || !allows("18446744073709553664", 1<<11) {
		t.Error("an administrator, or a set wider than 64 bits, is misread")
	}
}

func TestMayFetch(t *testing.T) {
	t.Parallel()
	api := &url.URL{Scheme: "http", Host: "proxy.example:81"}
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/a?ex=1":         true,
		"https://media.discordapp.net/a":            true,
		"http://proxy.example:81/a":                 true,
		"http://proxy.example:82/a":                 false,
		"https://proxy.example:81/a":                false,
		"http://cdn.discordapp.com/a":               false,
		"https://cdn.discordapp.com:81/a":           false,
		"https://cdn.discordapp.com.example/a":      false,
		"https://cdn.discordapp.com@other.example/": false,
		"file:///a": false,
	} {
		parsed, err := url.Parse(address)
		if err != nil || mayFetch(parsed, api) != want {
			t.Errorf("%s: want %v (%v)", address, want, err)
		}
	}
}

func TestFetchIsGuarded(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a foreign host was asked")
	}))
	defer other.Close()
	mux := http.NewServeMux()
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	mux.Handle("/near", http.RedirectHandler("/file", http.StatusFound))
	mux.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		same(t, r.Header.Get("Authorization"), "")
		_, _ = w.Write([]byte(strings.Repeat("x", 11)))
	})
	api := httptest.NewServer(mux)
	defer api.Close()
	c := New(Options{Token: "t", APIURL: config.Origin(api.URL)})
	tooBig := i18n.Refuse("That file is larger than 10 bytes. Attach a smaller one.")
	for file, want := range map[attachment]error{
		{URL: other.URL}:                   errForeignFile,
		{URL: api.URL + "/away"}:           errForeignFile,
		{URL: api.URL + "/gone"}:           errNoDownload,
		{URL: api.URL + "/gone", Size: 11}: tooBig,
		{URL: api.URL + "/near", Size: 1}:  tooBig,
	} {
		_, err := c.fetcher(file)(t.Context(), 10)
		shown, _ := i18n.InEnglish.Refusal(err)
		same(t, shown, want.Error())
	}
}
