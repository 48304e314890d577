package discord

import (
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/internal/ident"
)

func TestOnlyOneScopeHoldsCommands(t *testing.T) {
	for _, others := range []int{0, fewGuilds} {
		r := newRig(t, discordtest.Options{})
		a, b := r.room.Guild().ID, r.Guild().ID
		for range others {
			r.Guild()
		}
		for _, scope := range []ident.Guild{"", a, b, ""} {
			r.client.guild = string(scope)
			same(t, r.start(nil).stop(), nil)
			for _, in := range []ident.Guild{"", a, b} {
				if held := r.Registered(in); (len(held) > 0) != (in == scope) {
					t.Errorf("with %d other servers and scope %q, %q holds %v", others, scope, in, held)
				}
			}
		}
		before := r.calls("GET", "/guilds/")
		r.start(nil)
		if looked := r.calls("GET", "/guilds/") > before; looked != (others == 0) {
			t.Errorf("with %d other servers and no change, looked in them: %t", others, looked)
		}
	}
}

func TestRefusedCommandsSpendNoIdentifyAndClearNothing(t *testing.T) {
	r := serve(t, nil)
	same(t, r.stop(), nil)
	r.client.guild = string(r.room.Guild().ID)
	r.FailNext(discordtest.Fault{Method: "PUT", Status: 400, Code: 50035})
	r.launch(nil)
	same(t, refusalIn(r.result()).Code, 50035)
	same(t, r.Identifies(), 1)
	same(t, r.Registered(""), []string{"clue", "turn", "pentago"})
}

func TestExamineNoticesOutdatedCommands(t *testing.T) {
	r := serve(t, nil)
	faults := func(commands []chat.Command) (subjects []string) {
		r.client.Examine(t.Context(), commands, "", func(f Finding) {
			if f.Fault {
				subjects = append(subjects, f.Subject)
			}
		})
		return subjects
	}
	commands := fakeBot{}.Commands()
	same(t, faults(commands), nil)
	commands[1].Options[0].Choices = []string{"easy"}
	same(t, faults(commands), []string{"commands"})
}
