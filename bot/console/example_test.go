package console_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/console"
)

// greeter stands in for a bot, with one command.
type greeter struct{}

func (greeter) Commands() []chat.Command    { return []chat.Command{{Name: "say hello"}} }
func (greeter) Flush(context.Context) error { return nil }

func (greeter) Handle(_ context.Context, r chat.Request) chat.Reply {
	return chat.Reply{Messages: []chat.Message{{Content: "Hello, " + r.User.Name + "."}}}
}

func Example() {
	script := strings.NewReader("as Ann\n/say hello")
	if err := console.New(os.Stdout, console.Options{}).Run(context.Background(), greeter{}, script); err != nil {
		fmt.Println(err)
	}
	// Output:
	// You in #table> as Ann
	// Ann in #table> /say hello
	// [only you, Ann]
	//   Hello, Ann.
}
