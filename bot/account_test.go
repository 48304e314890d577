package bot

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/clue"
)

const invite = "https://example.com/invite?client_id=1"

// withOwnBot is a player whose account has the bot, where nobody has invited it.
func (p player) withOwnBot() player {
	p.base.RepliesOnly, p.base.Invite = true, invite
	return p
}

func (p player) inGroupDM() player {
	p.base.Channel, p.base.Guild, p.base.Group = "group", "", true
	return p.withOwnBot()
}

// inEachChat fails a test in which the bot sends anything but replies.
func inEachChat(t *testing.T, test func(t *testing.T, w *world, ann player)) {
	for name, place := range map[string]func(player) player{
		"server":   player.withOwnBot,
		"group DM": player.inGroupDM,
		"own DM":   func(p player) player { return p.inDM().withOwnBot() },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			test(t, w, place(w.player("Ann")))
			w.restart()
			w.cleanUpAfter(11 * day)
			w.cleanUpAfter(11 * day)
			for id, c := range w.channels {
				t.Errorf("%s was sent %v", id, c.traffic)
			}
		})
	}
}

func TestAnAccountInstallIsAPrivateNotebook(t *testing.T) {
	inEachChat(t, func(_ *testing.T, w *world, ann player) {
		ann.run("clue notebook").has("no game here", invite)
		lobby := ann.run("clue new").has("1 · Ann", invite)
		lobby = ann.press(ann.press(lobby, "Leave").has("has left"), "Join").has("1 · Ann")
		lobby = ann.choose(ann.press(lobby, "Guests"), "Red", "Blue").has("Ann, Red and Blue")
		ann.run("clue board").has("2 · Red", "[Start]")
		ann.press(lobby, "Start").has("Ann, Red, Blue").lacks("lacks")
		ann.run("clue hand", "cards", annsHand)
		ann.run("turn", "line", "plum knife hall > Blue: knife").has("Recorded")
		ann.run("clue board").has("Your notebook")
		w.cleanUpAfter(14 * day)
		ann.run("turn", "line", "plum rope hall -").has("has ended", "[Reopen]")
		ann.press(ann.run("clue notebook").has("quiet for too long"), "Reopen").has("goes on")
		ann.run("clue accuse", "cards", "plum candlestick hall", "by", "me", "correct", "true")
		ann.run("clue undo").has("oided")
	})
}

func TestWhatNeedsABoardSaysSoAndGivesTheLink(t *testing.T) {
	inEachChat(t, func(_ *testing.T, _ *world, ann player) {
		ann.run("clue new", "players", "me, <@Bo>, Cy").has("Ann, Bo, Cy", invite)
		for _, command := range [][]string{
			{"clue odds", "public", "true"},
			{"clue simulate", "public", "true"},
			{"clue notebook", "dm", "true"},
			{"clue new", "mode", "dealt", "players", "me <@Bo>"},
			{"clue new", "mode", "mansion", "players", "me <@Bo>"},
			{"pentago play", "opponent", "<@Bo>"},
			{"daily", "post", "true"},
		} {
			ann.managing().run(command[0], command[1:]...).has("needs a shared board", "<"+invite+">")
		}
	})
}

func TestAnAccountInstallPlaysEachGameAlone(t *testing.T) {
	inEachChat(t, func(t *testing.T, w *world, ann player) {
		for id, mode := range []string{"dealt", "mansion"} {
			ann.run("clue new", "mode", mode, "players", "me", "computers", "2", "level", "paper",
				"character", map[string]string{"mansion": "scarlet"}[mode]).has("Your hand")
			g := w.gameNumbered(id + 1)
			end := ann.press(ann.run("clue accuse", "cards", g.names(g.trueDeal()[clue.Envelope])), "Yes, accuse")
			end.has("Ann solved the case", "Who could have known", "[Rematch]")
			if len(end.Messages) != 2 {
				t.Errorf("the end is %d messages, want the reply and the last scene", len(end.Messages))
			}
		}
		ann.run("pentago play", "level", "easy", "colour", "black").has("Cluebot played")
		ann.press(ann.run("pentago resign"), "Rematch").has("as White")
		ann.solveDaily(0).has("You solved it")
		ann.run("stats").has("Your record", "Quick Clue, against computers",
			"Clue in the mansion, against", "Daily case")
		w.player("Sue").run("stats").has("No results yet")
		ann.press(ann.run("clue forget"), "Delete my data")
		if w.fileHolds("Ann") {
			t.Error("the file still holds Ann")
		}
	})
}

func TestAnAccountInstallIsToldOfEveryComputersTurn(t *testing.T) {
	ann := newWorld(t).player("Ann").withOwnBot()
	on, told := ann.run("clue new", "mode", "dealt", "players", "me", "computers", "5", "level", "paper"), ""
	for told += on.text(); !strings.Contains(told, "**25** ·"); told += on.text() {
		if on.buttons()[0].Label == "Suggest" {
			on = ann.run("clue suggest", "cards", "plum rope hall")
		} else {
			on = ann.press(on, on.buttons()[0].Label)
		}
	}
	for entry := 1; entry < 25; entry++ {
		if !strings.Contains(told, fmt.Sprintf("**%d** ·", entry)) {
			t.Errorf("entry %d is in no reply", entry)
		}
	}
}

func TestAGameOutlastsAChangeOfInstall(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.withOwnBot().run("clue new", "players", "me, Red, Blue")
	ann.run("clue history").has("Ann, Red, Blue")
	bo.run("clue notebook").has("no game here")

	bo.run("clue new", "players", "me, <@Ann>, <@Cy>")
	ann.run("clue history").has("Bo 6, Ann 6, Cy 6")
	bo.withOwnBot().run("clue history").has("Bo 6, Ann 6, Cy 6")
	ann.withOwnBot().run("clue history").has("Ann 6, Red 6, Blue 6")
	w.player("Cy").withOwnBot().run("clue history").has("no game here")
}

// Ann gets the same replies whether or not Bo plays beside her, and the server's own game is left alone.
func TestTwoAccountInstallsInOneChannelNeverTouch(t *testing.T) {
	for seed, place := range []func(player) player{player.withOwnBot, player.inGroupDM} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			worlds, anns, bos := [2]*world{newWorld(t), newWorld(t)}, newFuzzer(t,
				uint64(seed), 0), newFuzzer(t, uint64(seed), 1)
			for _, w := range worlds {
				w.player("Cy").run("clue new", "players", "<@Ann>, <@Bo>, me")
				place(w.player("Ann")).run("clue new", "players", "me, <@Bo>, Cy, Di")
				w.in(tableChannel).traffic = nil
			}
			bo := place(worlds[1].player("Bo"))
			bo.run("clue history").has("no game here")
			bo.run("clue new", "players", "<@Ann>, me, Cy, Di")
			commands := notebookCommands(worlds[0])
			for range runs(20, 40, 150) {
				theirs := bos.command(commands)
				bo.do(bo.command(theirs.Name, bos.options(theirs)))
				own := anns.command(commands)
				options := anns.options(own)
				var replies [2]chat.Reply
				for i, w := range worlds {
					ann := place(w.player("Ann"))
					replies[i] = ann.do(ann.command(own.Name, options)).Reply
				}
				if !reflect.DeepEqual(replies[0], replies[1]) {
					t.Fatalf("Bo's games change Ann's reply to /%s:\n%s", own.Name, cmp.Diff(replies[0], replies[1]))
				}
			}
			if w := worlds[1]; len(w.publicLog()) > 0 || len(w.channels) > 1 || len(w.in(tableChannel).traffic) > 0 {
				t.Errorf("the server's game has the entries %v, and the bot sent %v", w.publicLog(), w.channels)
			}
		})
	}
}

// notebookCommands leaves out those that number a game or draw on chance, which all users share.
func notebookCommands(w *world) (commands []chat.Command) {
	for _, c := range w.bot.Commands() {
		switch c.Name {
		case "clue new", "clue import", "clue forget", "clue simulate", "daily", "pentago play":
		default:
			commands = append(commands, c)
		}
	}
	return commands
}
