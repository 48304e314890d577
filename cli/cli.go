// Package cli reads the command line and wires the program together.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"cluebot/config"
	"cluebot/internal/i18n"
)

// Env is what the program reads and writes.
type Env struct {
	In       io.Reader
	Out, Err io.Writer
	// Example is the script of the example evening.
	Example string
}

type commandLine struct {
	Auto     autoCommand     `cmd:"" default:"1" hidden:""`
	Serve    serveCommand    `cmd:"" help:"Run the Discord bot."`
	Console  consoleCommand  `cmd:"" help:"Use the same commands in a terminal, or from a script."`
	Solve    solveCommand    `cmd:"" help:"Solve game files."`
	Selfplay selfplayCommand `cmd:"" help:"Play seeded tournaments between computer strategies."`
	Compact  compactCommand  `cmd:"" help:"Rewrite the database without its deleted data, while the bot is stopped."`
	Doctor   doctorCommand   `cmd:"" help:"Check the settings, the database and Discord, and say what to mend."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
	Help     helpCommand     `cmd:"" help:"Show this help, or a command's."`
}

// errReported fails the program once its causes are already on standard error.
var errReported = errors.New("already reported")

const (
	exitFailure = 1
	exitUsage   = 2
)

// Main runs the program and returns its exit status.
func Main(args []string, env Env) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once

	helped := false
	parser := kong.Must(&commandLine{},
		kong.Name("cluebot"),
		kong.Description(
			"A Clue assistant. With no command it runs serve if DISCORD_TOKEN is set, and console if not."),
		kong.Writers(env.Out, env.Err),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{"players": playerNames(), "languages": languageCodes()},
		kong.Bind(env))
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(env.Err, "cluebot: %v\nSee cluebot --help.\n", err)
		return exitUsage
	}
	if err := command.Run(); err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(env.Err, "cluebot:", err)
		}
		return exitFailure
	}
	return 0
}

type autoCommand struct{}

func (autoCommand) Run(ctx context.Context, env Env) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	if settings.Token != "" {
		return serveCommand{}.Run(ctx, env)
	}
	fmt.Fprintln(env.Out,
		"This is the console. To connect to Discord, set DISCORD_TOKEN in the environment or in .env.")
	return consoleCommand{Lang: i18n.English.Code()}.Run(ctx, env)
}

type helpCommand struct {
	Command []string `arg:"" optional:"" help:"The command to explain."`
}

func (c helpCommand) Run(parsed *kong.Context) error {
	about, err := kong.Trace(parsed.Kong, append(c.Command, "--help"))
	if err != nil {
		return err
	}
	if about.Error != nil {
		return fmt.Errorf("%w; see cluebot help", about.Error)
	}
	return about.PrintUsage(false)
}

type versionCommand struct{}

func (versionCommand) Run(env Env) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary carries no version")
	}
	_, err := fmt.Fprintln(env.Out, "cluebot", info.Main.Version, info.GoVersion)
	return err
}
