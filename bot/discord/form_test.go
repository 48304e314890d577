package discord

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func formWithMenus() *chat.Form {
	return &chat.Form{ID: "turn", Title: "Turn", Fields: []chat.Field{
		{Name: "room", Label: "Room", Description: "Which?", Required: true, Min: 1, Max: 1, Choices: []chat.Choice{
			{Label: "Hall", Value: "12", Description: "North"}, {Label: "Study", Value: "13"},
		}},
		{Name: "by", Label: "By", Required: true, Min: 1, Max: 1, Choices: []chat.Choice{
			{Label: "Ann", Value: "0"}, {Label: "Bo", Value: "1", Selected: true},
		}},
		{Name: "held", Label: "Held", Max: 2, Choices: []chat.Choice{
			{Label: "Rope", Value: "6", Selected: true}, {Label: "Knife", Value: "7"},
		}},
		{Name: "note", Label: "Note", Value: "a, b"},
	}}
}

func TestMenusInAFormGoOutAndComeBack(t *testing.T) {
	submitted := make(chan chat.Options, 1)
	r := serve(t, func(_ context.Context, q chat.Request) chat.Reply {
		if q.Kind == chat.Submit {
			submitted <- q.Options
			return say("ok")
		}
		return chat.Reply{Form: formWithMenus()}
	})
	opened := r.help()
	same(t, formOf(opened), formWithMenus())
	r.ann.Pick(opened, discordtest.Picks{"Room": {"Study"}, "Held": {"Knife", "Rope"}})
	same(t, <-submitted, chat.Options{"room": "13", "by": "1", "held": "7,6", "note": "a, b"})
	r.ann.Pick(opened, discordtest.Picks{"Room": {"Hall"}, "By": {"Ann"}, "Held": nil})
	same(t, <-submitted, chat.Options{"room": "12", "by": "0", "held": "", "note": "a, b"})
}

func TestAFormIsCutToFit(t *testing.T) {
	long := strings.Repeat("é", 200)
	got := formOf(serve(t, always(chat.Reply{Form: &chat.Form{ID: "f", Title: long, Fields: []chat.Field{
		{Name: "menu", Label: long, Placeholder: long, Max: 6, Choices: []chat.Choice{{Label: long, Value: "v"}}},
		{Name: "box", Label: long, Placeholder: long, Value: long},
	}}})).help())
	cutTo := func(n int) string { return strings.Repeat("é", n-1) + "…" }
	same(t, got, &chat.Form{ID: "f", Title: cutTo(45), Fields: []chat.Field{
		{
			Name: "menu", Label: cutTo(45), Description: cutTo(100), Max: 1,
			Choices: []chat.Choice{{Label: cutTo(100), Value: "v"}},
		},
		{Name: "box", Label: cutTo(45), Placeholder: cutTo(100), Value: long},
	}})
}

func TestFieldsAreReadFromLabels(t *testing.T) {
	in, err := decodeInteraction([]byte(`{"type":5,"channel":{"id":"1"},"user":{"id":"2"},"data":{"custom_id":"f","components":[
		{"type":18,"id":3,"component":{"type":4,"id":4,"custom_id":"box","value":"x"}},
		{"type":18,"id":5,"component":{"type":3,"id":6,"custom_id":"menu","values":["y","z"]}},
		{"type":18,"id":7,"component":{"type":3,"id":8,"custom_id":"none","values":null}},
		{"type":10,"id":9}]}}`))
	same(t, err, nil)
	same(t, new(Client).newChatRequest(in).Options, chat.Options{"box": "x", "menu": "y,z", "none": ""})
}

func TestASlowSubmitReplacesOnlyAPrivateReply(t *testing.T) {
	r := serve(t, func(_ context.Context, q chat.Request) chat.Reply {
		if q.Kind == chat.Run {
			return replyWith(panel("panel"))
		}
		return chat.Reply{Form: form()}
	})
	board, private := r.post(r.room, panel("board")), r.help().Message
	onBoard, onPrivate := r.ann.Press(board, "Form"), r.ann.Press(private, "Form")
	same(t, r.stop(), nil)
	r.client.timing.deferAfter = 0
	r.start(func(_ context.Context, q chat.Request) chat.Reply {
		r.showAndWait(q, "Working")
		return say("my hand")
	})

	if reply := r.ann.Submit(onBoard, chat.Options{"names": "x"}); !reply.Deferred() ||
		!reply.Ephemeral || !reply.Has("my hand") {
		t.Errorf("a form from the board got %+v", reply)
	}
	same(t, board.Current().Edits, 0)
	same(t, r.ann.Submit(onPrivate, chat.Options{"names": "x"}).Deferred(), true)
	same(t, private.Current().Message, chat.Message{Content: "my hand"})
}

func TestAnEditToPlainTextClearsTheRest(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	board, plain := r.post(r.room, panel("board")), chat.Message{Content: "plain"}
	same(t, r.client.Edit(t.Context(), r.room.ID, board.ID, plain), nil)
	same(t, board.Current().Message, plain)
}

func TestACommandWithoutSubcommands(t *testing.T) {
	r, requests := record(t)
	line := chat.Options{"line": "mu ca li b"}
	r.ann.Run(r.room, "turn", line)
	got := <-requests
	same(t, got.Command, "turn")
	same(t, got.Options, line)
	r.ann.Complete(r.room, "turn", "line", line)
	got = <-requests
	same(t, got.Command+" "+got.Focused, "turn line")
}

func TestEachOpeningOfAFormHasItsOwnID(t *testing.T) {
	for _, length := range []int{1, chat.MaxFormID, chat.MaxFormID + 1, chat.MaxControlID} {
		f := form()
		f.ID = chat.ControlID(strings.Repeat("x", length))
		r := serve(t, func(_ context.Context, q chat.Request) chat.Reply {
			if q.Kind == chat.Submit {
				return say(string(q.Control))
			}
			return chat.Reply{Form: f}
		})
		first, second := r.help(), r.help()
		same(t, first.Form.ID != second.Form.ID, length < chat.MaxControlID)
		same(t, r.ann.Submit(first, chat.Options{"names": "Ann"}).Content, string(f.ID))
	}
}

func TestAPickInAPublicMenuDoesNotStick(t *testing.T) {
	r := serve(t, always(say("my hand")))
	board := r.post(r.room, panel("board"))
	if reply := r.ann.Choose(board, "Cards", "Hall"); !reply.Ephemeral || reply.ID == board.ID {
		t.Errorf("the pick got %+v", reply)
	}
	reset := r.room.WaitFor(func(m discordtest.Message) bool { return !m.MenuStuck })
	same(t, reset.Message, panel("board"))
}

func TestShortListsAreGroupsAndLongOnesMenus(t *testing.T) {
	for _, c := range []struct {
		choices, most int
		kind          discordgo.ComponentType
	}{
		{1, 1, checkboxesComponent}, {2, 1, radioComponent}, {10, 1, radioComponent},
		{2, 2, checkboxesComponent}, {10, 3, checkboxesComponent},
		{11, 1, discordgo.SelectMenuComponent}, {25, 3, discordgo.SelectMenuComponent},
	} {
		field := chat.Field{Name: "n", Label: "Number", Max: c.most}
		for i := range c.choices {
			field.Choices = append(field.Choices, chat.Choice{Label: fmt.Sprint("No. ", i), Value: fmt.Sprint(i)})
		}
		r := serve(t, func(_ context.Context, q chat.Request) chat.Reply {
			if q.Kind == chat.Submit {
				return say(fmt.Sprint(q.Options))
			}
			return chat.Reply{Form: &chat.Form{ID: "f", Title: "Form", Fields: []chat.Field{field}}}
		})
		opened := r.help()
		same(t, r.calls("POST", fmt.Sprintf(`"component":{"type":%d,`, c.kind)), 1)
		same(t, opened.Field("Number"), field)
		same(t, r.ann.Pick(opened, nil).Content, "map[n:]")
		same(t, r.ann.Pick(opened, discordtest.Picks{"Number": {"No. 0"}}).Content, "map[n:0]")
	}
}
