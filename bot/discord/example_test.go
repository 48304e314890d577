package discord_test

import (
	"fmt"

	"cluebot/bot/discord"
)

// New connects to nothing, so a mistake in the settings is found before the first call.
func ExampleNew() {
	for _, server := range []string{"123456789012345678", "My Server"} {
		_, err := discord.New(discord.Options{Token: "the-token", GuildID: server, APIURL: "http://127.0.0.1:8080"})
		fmt.Println(err)
	}
	// Output:
	// <nil>
	// the Discord server id must be a number: use Copy Server ID in the server's menu
}
