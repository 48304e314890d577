package e2e

import (
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func TestASoloGameRunsFromAnAccountInstallInRepliesAlone(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"dealt", "mansion"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := serve(t)
			ann, bo, channel := s.discord.User("Ann"), s.discord.User("Bo"), s.discord.GuildWithoutBot().Channel()
			if mode == "dealt" {
				want(t, bo.Run(s.discord.GroupDM(), "pentago play", chat.Options{"opponent": ann.Mention()}),
					"needs a shared board", "client_id="+discordtest.AppID)
			}
			on := ann.Run(channel, "clue new", chat.Options{"mode": mode, "players": "me", "computers": "2"})
			want(t, on, "Your hand")
			bo.Run(channel, "clue new", chat.Options{"players": "me, Red, Blue"})
			for step := 0; !on.Has("solved the case"); step++ {
				if step == 2 || step == 9 {
					s.crashAndRestart()
					s.discord.Skip(16 * time.Minute) // every token so far has expired
				}
				if step > 600 {
					t.Fatalf("the game does not end:\n%s", on.Message)
				}
				on = takeFirstOffer(ann, on, step)
			}
			finale := on.FollowUps(1)[0]
			if !finale.Has("Who could have known") || !finale.Ephemeral {
				t.Errorf("the last scene is:\n%s", finale)
			}
			want(t, ann.Press(finale, "Rematch"), "Your hand")
			for _, call := range s.discord.History() {
				if strings.HasPrefix(call.Path, "/channels/") ||
					strings.HasPrefix(call.Path, "/users/@me/channels") || call.Refused != 0 {
					t.Errorf("the bot called %s %s (refused: %d)", call.Method, call.Path, call.Refused)
				}
			}
			for _, link := range []string{"scope=bot+applications.commands", "integration_type=1"} {
				if !strings.Contains(s.logged(), link) {
					t.Errorf("no link with %s is logged", link)
				}
			}
		})
	}
}

// takeFirstOffer plays by the controls of the last reply, and leaves the winning to a computer.
func takeFirstOffer(u *discordtest.User, on discordtest.Reply, step int) discordtest.Reply {
	switch {
	case on.Form != nil:
		picks := discordtest.Picks{}
		for _, field := range on.Form.Fields {
			picks[field.Label] = []string{field.Choices[step%len(field.Choices)].Label}
		}
		return u.Pick(on, picks)
	case on.Rows[0].Menu != nil:
		return u.Choose(on.Message, on.Rows[0].Menu.Placeholder, on.Rows[0].Menu.Choices[0].Label)
	}
	return u.Press(on.Message, on.Rows[0].Buttons[0].Label)
}

func TestABotWhoseAccountInstallsAreOffStillStarts(t *testing.T) {
	t.Parallel()
	s := newService(t, discordtest.Options{})
	s.discord.ForbidAccountInstalls()
	s.start()
	want(t, s.discord.User("Ann").Run(s.discord.Channel(), "clue help", nil), "Cluebot")
	if logs := s.logged(); !strings.Contains(logs, "User Install") || strings.Contains(logs, "integration_type=1") {
		t.Errorf("the log does not say how to turn them on, or offers their link:\n%s", logs)
	}
}

func TestLanguagesComeFromDiscordAndFromTheFlag(t *testing.T) {
	t.Parallel()
	s := serve(t)
	ann, channel := s.discord.User("Ann"), s.discord.Channel()
	ann.Locale, channel.Guild().Locale = "es-419", "fr"
	want(t, ann.Run(channel, "clue new", chat.Options{"players": "yo, Bo, Cy"}), "Nueva partida")
	channel.WaitForText("Mise en place")
	for _, call := range s.discord.History() {
		for _, locale := range []string{`"de":`, `"es-ES":`, `"es-419":`, `"fr":`} {
			if call.Method == "PUT" && strings.HasSuffix(call.Path, "/commands") &&
				!strings.Contains(call.Body, locale) {
				t.Errorf("the commands have no descriptions for %s", locale)
			}
		}
	}
	if o := runIn(t, t.TempDir(), "/clue help\n", nil, "console", "--lang", "de"); o.status != 0 ||
		!strings.Contains(o.out, "Regeln") {
		t.Errorf("status %d:\n%s%s", o.status, o.out, o.err)
	}
	if o := runIn(t, t.TempDir(), "/clue help\n", []string{"LANG=de_DE.UTF-8"},
		"console"); !strings.Contains(o.out, "Rules") {
		t.Errorf("without the flag:\n%s", o.out)
	}
	if o := runIn(t, t.TempDir(), "", nil, "console", "--lang", "xx"); o.status == 0 ||
		!strings.Contains(o.err, "en, de, es or fr") {
		t.Errorf("status %d: %s", o.status, o.err)
	}
}
