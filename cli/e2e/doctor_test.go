package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

// doctor examines a service, and wants one line to mend for each of some texts, and no others.
func (s *service) doctor(settings []string, in *discordtest.Channel, mend ...string) string {
	s.t.Helper()
	args, identifies := []string{"doctor"}, s.discord.Identifies()
	if in != nil {
		args = append(args, "--channel", string(in.ID))
	}
	o := runIn(s.t, s.folder, "", slices.Concat(s.settings, settings), args...)
	faults := slices.DeleteFunc(strings.Split(o.out, "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "MEND")
	})
	if o.status != min(len(mend), 1) || !slices.EqualFunc(faults, mend, strings.Contains) {
		s.t.Errorf("want to mend %q, got status %d with:\n%s%s", mend, o.status, o.out, o.err)
	}
	if strings.Contains(o.out+o.err, discordtest.Token) || s.discord.Identifies() != identifies {
		s.t.Errorf("the doctor identified, or printed the token:\n%s%s", o.out, o.err)
	}
	if in != nil && len(in.Messages()) > 0 {
		s.t.Errorf("the doctor left %v", in.Messages())
	}
	return o.out
}

func TestTheDoctorTriesEveryKindOfMessageBesideARunningBot(t *testing.T) {
	t.Parallel()
	s := serve(t)
	channel := s.discord.Channel()
	if out := s.doctor(nil, channel); !strings.Contains(out, "is in use") || strings.Count(out, "posted, edited") != 4 {
		t.Errorf("got:\n%s", out)
	}
	calls := map[string]int{}
	for _, call := range s.discord.History() {
		if strings.Contains(call.Path, string(channel.ID)) {
			calls[call.Method]++
		}
	}
	if calls["POST"] != 4 || calls["PATCH"] != 4 || calls["PUT"] != 1 || calls["DELETE"] != 5 {
		t.Errorf("calls: %v", calls)
	}
}

func TestTheDoctorNamesWhatAChannelLacks(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.kill()
	guild := s.discord.Guild()
	for permission, mend := range map[chat.Permission][]string{
		chat.SendMessages: {"allow the bot Send Messages"},
		chat.EmbedLinks:   {"allow the bot Embed Links", "Embed Links"},
		chat.AttachFiles:  {"allow the bot Attach Files"}, discordtest.PinMessages: {"allow the bot Pin Messages"},
	} {
		channel := guild.Channel()
		channel.Withhold(permission)
		s.doctor(nil, channel, mend...)
	}
	locked, deleted := guild.Thread(), guild.Channel()
	locked.Lock()
	deleted.Delete()
	s.doctor(nil, locked, "unlock the thread")
	s.doctor(nil, deleted, "no such channel")
	s.doctor(nil, guild.PrivateThread(), "mention the bot there")
}

func TestTheDoctorNamesWhatAnInstallationLacks(t *testing.T) {
	t.Parallel()
	s := newService(t, discordtest.Options{})
	s.doctor(nil, nil, "none are registered globally", "no server to play in")
	if made, _ := os.ReadDir(s.folder); len(made) > 0 {
		t.Errorf("the doctor made %v", made)
	}
	guild := s.discord.Guild()
	s.start()
	s.kill()
	s.doctor(nil, nil)
	s.doctor([]string{"CLUEBOT_TURN_TIMEOUT=" + discordtest.Token}, nil, "CLUEBOT_TURN_TIMEOUT")
	s.doctor([]string{"DISCORD_TOKEN="}, nil, "DISCORD_TOKEN is not set")
	s.doctor([]string{"DISCORD_TOKEN=not.the.token"}, nil, "the bot token was refused")
	s.doctor([]string{"DISCORD_GUILD_ID=" + string(guild.ID)}, nil,
		"none are registered in server", "others are registered globally")
	s.doctor([]string{"DISCORD_GUILD_ID=100000000000000005"}, nil, "not in server", "no server to play in")

	database := filepath.Join(s.folder, "cluebot.db")
	if err := os.WriteFile(database, bytes.Repeat([]byte("not a database"), 4096), 0o600); err != nil {
		t.Fatal(err)
	}
	guild.Withhold(discordtest.PinMessages)
	s.discord.SetInteractionsURL(s.discord.URL())
	s.doctor([]string{"CLUEBOT_BACKUP_DIR=" + database}, nil, "damaged",
		"CLUEBOT_BACKUP_DIR", "Interactions Endpoint URL", "lacks Pin Messages")
}

func TestTheDoctorChecksTheInstallSettingsAndThePrivacyPolicy(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.discord.Guild()
	s.discord.SetInstallDefaults([]string{"applications.commands"})
	out := s.doctor(nil, nil, "without the bot")
	if !strings.Contains(out, "CLUEBOT_PRIVACY_URL") || !strings.Contains(out, "Privacy Policy URL") {
		t.Errorf("the missing policy is not noted:\n%s", out)
	}
	scopes := []string{"applications.commands", "bot"}
	s.discord.SetInstallDefaults(scopes, chat.EmbedLinks)
	s.doctor(nil, nil, "does not ask for Embed Links")

	s.discord.SetInstallDefaults(scopes)
	s.discord.SetPrivacyURL(s.discord.URL())
	if out := s.doctor([]string{"CLUEBOT_PRIVACY_URL=" + s.discord.URL()}, nil); strings.Contains(out, "privacy") {
		t.Errorf("with a policy:\n%s", out)
	}
}
