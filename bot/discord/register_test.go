package discord

import (
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/internal/ident"
)

func TestAnotherScopeKeepsItsCommands(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	a, b := r.room.Guild().ID, r.Guild().ID
	for _, scope := range []ident.Guild{"", a, b, ""} {
		r.client.guild = string(scope)
		same(t, r.start(nil).stop(), nil)
	}
	for _, scope := range []ident.Guild{"", a, b} {
		same(t, r.Registered(scope), []string{"clue", "turn", "pentago"})
	}
	same(t, r.faults(fakeBot{}.Commands()), []string{"commands", "commands"})
}

func TestTheBotStartsWithActivitiesOn(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.EnableActivities()
	for range 2 {
		same(t, r.start(always(say("fine"))).help().Content, "fine")
		same(t, r.stop(), nil)
	}
	same(t, r.Registered(""), []string{"clue", "turn", "pentago", "launch"})
	same(t, r.faults(fakeBot{}.Commands()), nil)
}

func TestAnInteractionsEndpointIsLogged(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.SetInteractionsURL(r.URL())
	same(t, r.start(nil).log.has("clear Interactions Endpoint URL"), true)
}

// faults lists the subjects in which an examination finds one.
func (r *rig) faults(commands []chat.Command) (subjects []string) {
	r.client.Examine(r.t.Context(), commands, "", func(f Finding) {
		if f.Verdict == Fault {
			subjects = append(subjects, f.Subject)
		}
	})
	return subjects
}

func TestRefusedCommandsSpendNoIdentifyAndClearNothing(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	r := serve(t, nil)
	commands := fakeBot{}.Commands()
	same(t, r.faults(commands), nil)
	commands[1].Options[0].Choices = []string{"easy"}
	same(t, r.faults(commands), []string{"commands"})
}
