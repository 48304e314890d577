package discordtest

import (
	"context"
	"fmt"
	"slices"

	"cluebot/bot/chat"
)

// Run runs a command like "clue suggest". Values are typed as the command was
// registered: give a user as [User.Mention] and a file as [Server.Upload].
func (u *User) Run(in *Channel, command string, options chat.Options) Reply {
	u.server.t.Helper()
	return u.must(u.TryRun(context.Background(), in, command, options))
}

// Complete asks for the choices of the focused option, whose text so far is in options.
func (u *User) Complete(in *Channel, command, focused string, options chat.Options) Reply {
	u.server.t.Helper()
	return u.must(u.TryComplete(context.Background(), in, command, focused, options))
}

// Press presses the first enabled button with a label.
func (u *User) Press(on Message, label string) Reply {
	u.server.t.Helper()
	return u.must(u.TryPress(context.Background(), on, label))
}

// Choose picks choices by their labels, in the menu with a placeholder or, if
// that is empty, the first menu that offers them.
func (u *User) Choose(on Message, placeholder string, labels ...string) Reply {
	u.server.t.Helper()
	return u.must(u.TryChoose(context.Background(), on, placeholder, labels...))
}

func (u *User) must(r Reply, err error) Reply {
	u.server.t.Helper()
	if err != nil {
		u.server.t.Fatalf("discordtest: %v", err)
	}
	return r
}

// TryRun is Run with an error, for a bot that may die. It gives up when ctx ends.
func (u *User) TryRun(ctx context.Context, in *Channel, command string, options chat.Options) (Reply, error) {
	return u.interact(ctx, &interaction{kind: kindCommand, channel: in}, func() (object, error) {
		return in.commandData(command, options, "")
	})
}

// TryComplete is Complete with an error.
func (u *User) TryComplete(
	ctx context.Context, in *Channel, command, focused string, options chat.Options,
) (Reply, error) {
	return u.interact(ctx, &interaction{kind: kindAutocomplete, channel: in}, func() (object, error) {
		return in.commandData(command, options, focused)
	})
}

// TryPress is Press with an error.
func (u *User) TryPress(ctx context.Context, on Message, label string) (Reply, error) {
	for _, row := range on.Rows {
		for _, b := range row.Buttons {
			if b.Label == label && !b.Disabled {
				return u.use(ctx, on, object{"component_type": typeButton, "custom_id": b.ID})
			}
		}
	}
	return Reply{}, fmt.Errorf("no button %q can be pressed on:\n%v", label, on)
}

// TryChoose is Choose with an error.
func (u *User) TryChoose(ctx context.Context, on Message, placeholder string, labels ...string) (Reply, error) {
	for _, row := range on.Rows {
		if row.Menu == nil || placeholder != "" && row.Menu.Placeholder != placeholder {
			continue
		}
		if values, ok := valuesOf(row.Menu.Choices, labels); ok &&
			row.Menu.Min <= len(values) && len(values) <= row.Menu.Max {
			return u.use(ctx, on, object{"component_type": typeMenu, "custom_id": row.Menu.ID, "values": values})
		}
	}
	return Reply{}, fmt.Errorf("no menu %q takes the choices %q on:\n%v", placeholder, labels, on)
}

func valuesOf(choices []chat.Choice, labels []string) ([]string, bool) {
	values := []string{}
	for _, label := range labels {
		i := slices.IndexFunc(choices, func(c chat.Choice) bool { return c.Label == label })
		if i < 0 {
			return nil, false
		}
		values = append(values, choices[i].Value)
	}
	return values, true
}

func (u *User) use(ctx context.Context, on Message, data object) (Reply, error) {
	in := &interaction{kind: kindControl, channel: on.stored.channel, source: on.stored}
	return u.interact(ctx, in, func() (object, error) {
		if data["component_type"] == typeMenu {
			on.stored.MenuStuck = true
		}
		return data, nil
	})
}
