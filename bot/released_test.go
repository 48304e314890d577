package bot_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

// The first release wrote testdata/controls1.bolt and every id in this file.
// Such buttons are still in people's channels, so neither is ever rewritten.
// An id starts with its game:
//
//	 1  Ann, Bo and the guest Cy, with entries 1 to 5: 3 is a note, 4 is void, 5 repeats 2.
//	    Ann has entered her hand, and has three questions open. Bo gets DMs.
//	 2  A lobby with Ann, Bo, and the guests Red and Blue
//	 3  A dealt lobby with Ann and two computers
//	 4  A conflict: Bo has Plum in entry 1, and passes on him in entry 2
//	 5  Solved
//	 6  Closed by hand
//	 7  Dealt to Ann and Bo, as are the next four, and paused
//	 8  Ann is to suggest
//	 9  Bo is to show
//	10  Ann is to end her turn
//	11  Over
//	12  Pentago: Ann has challenged Bo
//	13  Pentago: Ann is to open
//	14  Zed's, with a deck so large that the board has pages
const nextGame storage.GameID = 15

const homeDeck = "false.930b13b88fe60ea"

// A use is one use of a control, and what must come of it.
type use struct {
	by      string
	control chat.ControlID
	values  []string
	fields  chat.Options
	effects []effect
}

func press(by string, id chat.ControlID, effects ...effect) use {
	return use{by: by, control: id, effects: effects}
}

func choose(by string, id chat.ControlID, values string, effects ...effect) use {
	return use{by: by, control: id, values: strings.Split(values, ","), effects: effects}
}

func submit(id chat.ControlID, fields chat.Options, effects ...effect) use {
	return use{by: "Ann", control: id, fields: fields, effects: effects}
}

func TestReleasedControlsStillWork(t *testing.T) {
	for _, u := range slices.Concat(boardUses(), turnUses(), repairUses(), setupUses(), deckUses(), dealtUses(), pentagoUses()) {
		t.Run(string(u.control), func(t *testing.T) {
			if testing.Short() && strings.HasPrefix(string(u.control), "14/") {
				t.Skip("the large deck takes seconds")
			}
			t.Parallel()
			s := openScene(t, u)
			for _, check := range u.effects {
				check(s)
			}
		})
	}
}

func boardUses() []use {
	return []use{
		press("Ann", "1/clue notebook/", says("Wrench")),
		press("Ann", "1/clue notebook/dm=true", posts("console-dm:console:ann")),
		press("Bo", "1/clue notebook/dm=false", thenRun("clue hand", chat.Options{"cards": "mustard scarlet candlestick ballroom conservatory dining"}), sendsNothing),
		press("Zed", "14/clue notebook/page=2", says("```")),
		press("Zed", "14/page/page=2", says("```")),
		press("Ann", "1/clue odds/", says("%"), sendsNothing),
		press("Ann", "1/clue odds/public=true", postsInChannel),
		press("Ann", "1/clue history/", says("Knife", "Library")),
		press("Ann", "1/clue board/", postsInChannel),
		press("Ann", "1/clue hint/", offers("Kitchen")),
		choose("Ann", "1/clue hint/menu=room", "15", says("Kitchen"), differsFrom("1/clue hint/")),
		press("Ann", "5/clue review/", says("Plum"), sendsNothing),
		press("Ann", "5/clue review/public=true", postsInChannel),
		press("Ann", "5/publish/", sendsNothing, follow("publish"), postsInChannel),
		press("Ann", "5/publish/sure=true", stores(`"published"`)),
		press("Ann", "6/keep/", stage(storage.Live)),
		press("Ann", "0/clue forget/sure=true", forgotten),
		submit("0/clue import/", chat.Options{"text": importedGame}, knows("seats Ann Dee")),
		press("Ann", "1/answer/a=1&q=1", knows("suggestion Cy Peacock+Rope+Hall showed Ann")),
		press("Ann", "1/answer/a=0&q=2", stage(storage.Ended), knows("seats Ann Dee Eve Flo")),
		press("Ann", "1/answer/a=0&q=3", stage(storage.Ended), stageOf(nextGame, storage.Live), knows(annsHand, firstTurn)),
	}
}

const (
	annsHand     = "hand Ann Green+White+Rope+Wrench+Study+Lounge"
	firstTurn    = "suggestion Ann Plum+Knife+Hall passed Bo showed Cy"
	secondTurn   = "suggestion Bo Scarlet+Lead Pipe+Kitchen showed Cy"
	theNote      = "lacks Cy Library"
	importedGame = `{"format":1,"edition":"classic","players":[{"name":"Ann"},{"name":"Dee"}]}`
)

func turnUses() []use {
	return []use{
		press("Ann", "1/clue suggest/", offers("Professor Plum", "Rope", "Hall")),
		choose("Ann", "1/draft/d=0.2.2.10401.0.0.0.4.0.0&n=1&s=0&set=cards", "6", follow("record"), knows("suggestion Cy Plum+Knife+Study passed Ann+Bo")),
		choose("Ann", "1/draft/d=0.0.2.10401.0.0.0.4.0.0&s=0&set=shows", "1", follow("record"), knows("suggestion Cy Plum+Rope+Study passed Ann showed Bo")),
		choose("Ann", "1/draft/d=0.0.2.10401.0.0.0.4.0.0&s=0&set=shows", "nobody", follow("record"), knows("suggestion Cy Plum+Rope+Study passed Ann+Bo")),
		choose("Ann", "1/draft/d=0.2.2.10401.0.0.0.4.0.0&s=0&set=passes", "1", follow("record"), knows("suggestion Cy Plum+Rope+Study passed Bo")),
		choose("Ann", "1/draft/d=0.2.2.10401.0.0.0.4.0.0&s=0&set=by", "1", says("Bo"), offers("Cy")),
		choose("Ann", "1/draft/d=1.0.2.10401.0.0.0.4.0.0&s=0&set=result", "false", follow("record"), knows("accusation Cy Plum+Rope+Study")),
		press("Ann", "1/draft/d=0.2.2.10401.0.0.0.4.0.0&open=by&s=0", offers("Ann", "Bo", "Cy")),
		press("Ann", "1/draft/d=0.2.2.10401.0.0.0.4.0.0&open=passes&s=0", offers("Ann", "Bo"), differsFrom("1/draft/d=0.2.2.10401.0.0.0.4.0.0&s=0")),
		press("Ann", "1/record/d=0.2.2.10401.0.0.0.4.0.0&s=0", knows("suggestion Cy Plum+Rope+Study passed Ann+Bo")),
		press("Ann", "1/record/d=1.3.2.10401.0.0.0.4.0.0&s=0", knows("accusation Cy Plum+Rope+Study correct"), stage(storage.Ended)),
		press("Bo", "1/record/d=0.2.1.8208.0.4.0.5.0.0&s=0&sure=true", knowsTimes(3, secondTurn)),
		press("Ann", "1/shown/", offers("Knife")),
		press("Ann", "1/shown/card=6&from=2&rev=0&s=0&turn=1", knows("shown Cy Knife")),
		press("Bo", "1/clue hand/", offers("Professor Plum", "Rope", "Hall")),
		choose("Bo", "1/hand/from=0&hand=4608a&set=1", "8", follow("hand"), knows("hand Bo Mustard+Scarlet+Revolver+Conservatory+Dining+Ballroom")),
		press("Bo", "1/hand/from=0&hand=4608a&save=true", knows("hand Bo Mustard+Scarlet+Candlestick+Conservatory+Dining+Ballroom")),
	}
}

func repairUses() []use {
	note := chat.Options{"holder": "Bo", "fact": "has", "cards": "dining"}
	return []use{
		press("Ann", "1/clue undo/ask=5", knowsTimes(2, secondTurn), follow("clue undo"), knowsTimes(1, secondTurn)),
		press("Ann", "1/clue undo/entry=3", knowsTimes(0, theNote)),
		press("Ann", "1/restore/entry=4", knows("suggestion Cy Mustard+Revolver+Ballroom passed Ann showed Bo")),
		press("Ann", "1/draft/d=0.2.1.8208.0.4.0.0.2.0&s=0", says("Scarlet", "Kitchen"), offers("Rope")),
		press("Ann", "1/draft/d=0.8.1.0.0.0.0.4.2.0&s=0", says("Bo"), offers("Rope")),
		press("Ann", "1/record/d=0.2.1.8408.0.4.0.0.2.0&s=0", knows(firstTurn+"\nsuggestion Bo Scarlet+Rope+Kitchen showed Cy\n"+theNote)),
		press("Ann", "1/record/d=0.a.1.1401.0.0.0.4.2.0&s=0", knows(firstTurn+"\nsuggestion Bo Plum+Rope+Hall passed Ann+Cy\n"+secondTurn)),
		press("Ann", "1/noteform/entry=3", opensForm("Library")),
		press("Ann", "1/noteform/entry=3&insert=true", opensForm("")),
		submit("1/notefix/entry=3&insert=&rev=0", note, knows("has Bo Dining"), knowsTimes(0, theNote)),
		submit("1/notefix/entry=3&insert=true&rev=0", note, knows("has Bo Dining\n"+theNote)),
		press("Ann", "4/correct/d=0.2.0.1041.0.2.0.0.2.0&s=0", knows("suggestion Ann Plum+Knife+Hall showed Bo"), knowsTimes(0, firstTurn)),
		press("Ann", "4/correct/d=3.2.1.2.0.0.0.0.1.0&s=0", knows("has Bo Mustard"), knowsTimes(0, "has Bo Plum")),
		press("Ann", "4/clue undo/entry=2&fix=true", knowsTimes(0, firstTurn), knows("has Bo Plum")),
		press("Ann", "4/corrections/from=4&public=true", says("Plum"), differsFrom("4/corrections/from=19&public=true")),
	}
}

func setupUses() []use {
	start := thenPress("Ann", "2/start/")
	return []use{
		press("Dee", "2/clue join/", offers("Red", "Blue")),
		press("Dee", "3/clue join/", thenPress("Ann", "3/start/"), knowsStart("seats Ann Dee ")),
		press("Bo", "2/clue leave/", start, knows("seats Ann Red Blue")),
		press("Ann", "2/start/", knows("seats Ann Bo Red Blue")),
		press("Ann", "2/guests/", offers("Yellow")),
		choose("Ann", "2/guests/add=true", "Pink", start, knows("seats Ann Bo Red Blue Pink")),
		choose("Ann", "2/guests/remove=true&s=0", "2", start, knows("seats Ann Bo Blue")),
		press("Ann", "2/guestnames/", opensForm("")),
		submit("2/guestnames/", chat.Options{"names": "Gus"}, start, knows("seats Ann Bo Red Blue Gus")),
		press("Ann", "2/clue settings/", offers("Master Detective")),
		choose("Ann", "2/set/s=0&which=box", "uk", start, knows("edition uk")),
		choose("Ann", "2/set/s=0&which=extra", "1,3", start, knows("hands 4 5 4 5")),
		choose("Ann", "1/set/s=0&which=rule", "all", knows("rule all")),
		choose("Ann", "1/set/s=0&which=level", "log", stores(`"level":"log"`)),
		press("Ann", "2/seating/", offers("Red", "Blue")),
		press("Ann", "1/seating/s=0", offers("Bo", "Cy")),
		choose("Ann", "1/seating/order=2&s=0", "1", knows("seats Cy Bo Ann")),
		press("Ann", "1/sizes/s=0", opensForm("?")),
		submit("2/sizes/s=0", chat.Options{"hands": "3,5,5,4", "face_down": "1", "face_up": ""}, start, knows("hands 3 5 5 4")),
	}
}

func deckUses() []use {
	own, shared := storage.UserOwner(person("Ann").ID), storage.GuildOwner(guild)
	cabin := chat.Options{"name": "Cabin", "lists": "Who: Al, Bea\nWhat: Axe, Bat, Cup"}
	edited := chat.Options{"name": "Home", "lists": "Who: Al, Bea\nWhat: Axe, Bat, Egg"}
	return []use{
		press("Ann", "0/deckform/", opensForm("")),
		press("Ann", "0/deckform/deck="+homeDeck, opensForm("Dart")),
		submit("0/decksave/deck=", cabin, decks(own, "Cabin", "Home")),
		submit("0/decksave/deck="+homeDeck, edited, decks(own, "Home"), thenPress("Ann", "0/deckform/deck="+homeDeck), opensForm("Egg")),
		choose("Ann", "0/deckshow/", homeDeck, says("Dart")),
		press("Ann", "0/deckshare/deck="+homeDeck, decks(shared, "Home")),
		press("Ann", "0/deckdelete/deck="+homeDeck, decks(own)),
	}
}

func dealtUses() []use {
	const suggested = "suggestion Ann Plum+Rope+Hall"
	return []use{
		press("Ann", "3/computers/", leadsTo("computers")),
		choose("Ann", "3/computers/set=count", "1", thenPress("Ann", "3/start/"), knows("seats Ann Computer 1")),
		choose("Ann", "3/computers/set=level", "paper", stores(`"paper"`)),
		press("Ann", "7/resume/", timerRuns),
		press("Ann", "8/move/act=suggest&c=0&t=0", offers("Professor Plum", "Rope", "Hall")),
		choose("Ann", "8/move/act=suggest&c=401&n=2&t=0", "12", follow("move"), knowsStart(suggested)),
		press("Ann", "8/move/act=suggest&c=1401&go=true&t=0", knowsStart(suggested)),
		press("Ann", "8/move/act=accuse&c=0&t=0", offers("Rope"), differsFrom("8/move/act=suggest&c=0&t=0")),
		press("Ann", "8/move/act=accuse&c=1401&go=true&sure=true&t=0", knowsStart("accusation Ann Plum+Rope+Hall")),
		press("Bo", "9/move/act=show&c=0&t=1", offers("Plum", "Hall")),
		press("Bo", "9/move/act=show&c=1000&t=1", knows("shown Bo Hall")),
		press("Ann", "10/move/act=end&c=0&t=2", as("Bo"), thenRun("clue suggest", chat.Options{"cards": "plum knife hall"}), knowsStart("suggestion Bo")),
		press("Ann", "11/rematch/", stageOf(nextGame, storage.Live), knows("seats Bo Ann")),
	}
}

func pentagoUses() []use {
	return []use{
		press("Bo", "12/pentago-accept/", as("Ann"), thenRun("pentago move", chat.Options{"move": "a1 tl cw"}), stores("a1 tl cw")),
		press("Bo", "12/pentago resign/", stage(storage.Ended)),
		press("Ann", "13/pentago-look/", offers("b2")),
		choose("Ann", "13/pentago move/n=0&t=0", "c3", follow("pentago move"), stores(`"c3 `)),
		press("Ann", "13/pentago move/move=b2+tr+ccw&t=0", stores("b2 tr ccw")),
		press("Ann", "13/pentago hint/", follow("pentago move"), stores(`"moves"`)),
	}
}

// Each line of the file is a command, an option or a choice that the first release had.
func TestReleasedCommandsAreKept(t *testing.T) {
	data, err := os.ReadFile("testdata/commands1.txt")
	if err != nil {
		t.Fatal(err)
	}
	released := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n")
	types := map[chat.OptionType]string{chat.TextOption: "text", chat.IntOption: "integer", chat.BoolOption: "boolean", chat.UserOption: "user", chat.FileOption: "file"}
	has := map[string]bool{}
	for _, c := range newScene(t).bot.Commands() {
		has[c.Name] = true
		for _, o := range c.Options {
			name, values := c.Name+" "+o.Name, "free"
			if len(o.Choices) > 0 {
				values = "choices"
			}
			required := fmt.Sprintf("%s: %s, required, %s", name, types[o.Type], values)
			has[required] = true // what had to be given may become optional
			has[fmt.Sprintf("%s: %s, optional, %s", name, types[o.Type], values)] = !o.Required
			for _, choice := range o.Choices {
				has[name+"="+choice] = true
			}
			if o.Required && slices.Contains(released, c.Name) && !slices.Contains(released, required) {
				t.Errorf("%s is required, and was not in the release", name)
			}
		}
	}
	for _, line := range released {
		if !has[line] {
			t.Errorf("the release had %q", line)
		}
	}
}
