// Cluebot is a Discord bot and terminal assistant for groups who play Clue.
package main

import (
	_ "embed"
	"os"

	"cluebot/cli"
)

//go:embed examples/evening.txt
var evening string

func main() {
	os.Exit(cli.Main(os.Args[1:], cli.Env{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Example: evening}))
}
