package bot

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/console"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
	"cluebot/internal/ident"
)

func (p player) speaking(locale i18n.Locale) player {
	p.base.Locale = locale
	return p
}

// at puts a player who speaks a language in a server that does too.
func (p player) at(t i18n.Tag) player {
	p.base.Locale, p.base.GuildLocale = i18n.Locale(t), i18n.Locale(t)
	return p
}

func inEachTranslation(t *testing.T, test func(*testing.T, i18n.Tag)) {
	for _, tag := range i18n.Languages()[1:] {
		t.Run(tag.Code(), func(t *testing.T) {
			t.Parallel()
			test(t, tag)
		})
	}
}

// englishIn fails the test for a word that only the English sentences have, outside the names and what was typed.
func englishIn(t *testing.T, tag i18n.Tag, typed ...string) func(shown string) {
	english, names := i18ntest.EnglishOnly(t, tag.Printer()), slices.Concat(boxNames(), typed)
	return func(shown string) {
		if left := slices.DeleteFunc(i18ntest.Words(shown, names...),
			func(word string) bool { return !english[word] }); len(left) > 0 {
			t.Errorf("%q is English, in:\n%s", left, shown)
		}
	}
}

// A watchedConsole holds all that passes between a console and the bot to Discord's limits, and to one language.
type watchedConsole struct {
	*console.Console
	*Bot
	w     *world
	check func(string)
}

func (c *watchedConsole) see(r chat.Reply) {
	c.w.checkReply(r)
	eachText(screen{c.w.t, r}, c.check)
}

func (c *watchedConsole) Handle(ctx context.Context, r chat.Request) chat.Reply {
	reply := c.Bot.Handle(ctx, r)
	c.see(reply)
	return reply
}

func (c *watchedConsole) Post(ctx context.Context, to ident.Channel, m chat.Message) (chat.MessageID, error) {
	c.see(chat.Reply{Messages: []chat.Message{m}})
	return c.Console.Post(ctx, to, m)
}

func (c *watchedConsole) Edit(ctx context.Context, in ident.Channel, id chat.MessageID, m chat.Message) error {
	c.see(chat.Reply{Messages: []chat.Message{m}})
	return c.Console.Edit(ctx, in, id, m)
}

// playScript returns the kinds and cards of the entries in the table's game.
func playScript(t *testing.T, path string, tag i18n.Tag) (log []string) {
	script, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(t)
	c := &watchedConsole{
		Console: console.New(io.Discard, console.Options{PictureDir: t.TempDir(), Language: tag.Code()}),
		w:       w, check: func(string) {},
	}
	if tag != i18n.English {
		c.check = englishIn(t, tag, append(strings.Fields("America Chicago New maybe"), typedNames...)...)
	}
	o := w.bot.options
	o.Sender = c
	c.Bot = New(o)
	defer c.Close(t.Context())
	// A guest is named after a colour, in the game's language.
	guests := strings.NewReplacer("Red", tag.Printer().Known("Red"), "Blue", tag.Printer().Known("Blue"))
	err = c.Console.Run(t.Context(), c, strings.NewReader(guests.Replace(string(script))))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range w.gameIn("console-channel:table").Clue.PublicView().History {
		log = append(log, fmt.Sprint(e.ID, e.Event, e.Void))
	}
	return log
}

func TestTheScriptedEveningsRunInEveryLanguage(t *testing.T) {
	t.Parallel()
	scripts, _ := filepath.Glob("console/testdata/release/*.txt")
	for _, path := range append(scripts, "../examples/evening.txt", "testdata/tour.txt") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			want := playScript(t, path, i18n.English)
			inEachTranslation(t, func(t *testing.T, tag i18n.Tag) {
				if testing.Short() && !strings.Contains(path, "examples") {
					t.Skip("one script will do")
				}
				if got := playScript(t, path, tag); !slices.Equal(got, want) || len(got) == 0 {
					t.Errorf("the log is\n%q\nand in English\n%q", got, want)
				}
			})
		})
	}
}

func TestRandomPlayLeavesNoEnglish(t *testing.T) {
	t.Parallel()
	inEachTranslation(t, func(t *testing.T, tag i18n.Tag) {
		for seed, opening := range openings {
			w := newWorld(t)
			check := englishIn(t, tag, append([]string{"me"}, typedNames...)...)
			wander(w, newFuzzer(t, uint64(seed), uint64(tag[0])), opening, 60,
				func(name string) player { return w.player(name).at(tag) }, check)
		}
	})
}

func TestRepliesFollowTheUserAndTheChannelFollowsTheGame(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann").at("de").speaking("fr"), w.player("Bo").at("de").speaking("es-419")
	in := func(tag i18n.Tag, english string) string { return tag.Printer().Known(english) }
	ann.run("clue new", "players", "moi, <@Bo>, Cy").has(in("fr", "New game"))
	board := w.find(tableChannel, in("de", "Clue board"))
	bo.press(board, in("de", "Notebook")).has(in("es", "Your notebook"))
	bo.run("clue notebook", "dm", "true")
	w.find(bo.dm(), in("es", "Your notebook"))
	ann.run("turn", "line", "plum rope hall > niemand").has(in("fr", "Recorded"))
	ann.run("clue odds", "public", "true")
	w.latest().has("Öffentliche Chancen", "380.732.352")

	bo.speaking("ja").run("clue history").has("History")
	w.find(bo.dm(), "Your notebook")

	menu := ann.press(ann.run("clue settings"), in("fr", "Language"))
	bo.choose(menu, "Español").
		has(in("es", "Only the host, or someone with Manage Channels in the game's channel, may do that."))
	ann.choose(menu, "Español")
	w.restart()
	w.find(tableChannel, in("es", "Clue board")).has("Soga")

	ann.run("pentago play", "opponent", "<@Bo>")
	w.offering(in("de", "Accept"))
	ann.choose(ann.run("pentago settings"), "English")
	w.offering("Accept")

	subscribed := ann.managing().run("daily", "post", "true")
	w.offering(in("de", "Today's case"))
	ann.managing().choose(subscribed, "Français")
	w.publishAfter(day)
	w.latest().has(in("fr", "Today's case"))
}

func TestWordsAreUnderstoodInEveryLanguageFromAnyone(t *testing.T) {
	for _, words := range []struct{ players, nobody, envelope, fact, move string }{
		{"ich, Bo und Cy", "niemand", "Umschlag", "hat nicht", "b2 oben rechts im Uhrzeigersinn"},
		{"yo, Bo y Cy", "nadie", "el sobre", "no tiene", "b2 arriba a la derecha, sentido horario"},
		//nolint:misspell // French
		{"moi, Bo et Cy", "personne", "l’enveloppe", "n'a pas", "b2 en haut à droite sens horaire"},
	} {
		w := newWorld(t)
		ann := w.player("Ann")
		ann.sees("clue new", "players", words.players, "edition", "français").has("Ann 6, Bo 6, Cy 6")
		ann.run("clue suggest", "cards",
			"le colonel moutarde avec la clef dans le petit salon", "shown_by", words.nobody).
			has("Colonel Moutarde, Clé anglaise, Petit salon", "Bo and Cy passed")
		ann.run("clue note", "holder", words.envelope, "fact", words.fact, "cards", "veranda").
			has("The envelope does not have Véranda")
		ann.run("pentago play", "level", "easy")
		ann.sees("pentago move", "move", words.move).has("b2 tr cw")
	}
}

func TestALineMayBeASentenceInAnyLanguage(t *testing.T) {
	const boAsked = "Bo suggested Professor Plum, Rope, Hall. Cy showed a card"
	for line, want := range map[string]string{
		"Bo a suggéré plum rope hall, Cy a montré":               boAsked,
		"plum rope hall, Cy m'a montré la corde":                 "Cy showed Rope",
		"plum rope hall je ne sais pas":                          "Ann suggested Professor Plum, Rope, Hall.",
		"Bo verdächtigt plum rope hall, Cy hat gezeigt":          boAsked,
		"plum mit dem Seil in der Halle, Cy zeigte mir das Seil": "Cy showed Rope",
		"plum rope hall ich weiß es nicht":                       "Ann suggested Professor Plum, Rope, Hall.",
		"plum con la cuerda en el vestíbulo, nadie":              "Bo and Cy passed",
		"plum rope hall Cy me mostró la cuerda":                  "Cy showed Rope",
		"Bo sugirió plum rope hall, Cy mostró":                   boAsked,
	} {
		t.Run(line, func(t *testing.T) {
			_, ann, _ := classicTable(t)
			ann.run("turn", "line", line).has("Recorded", want)
		})
	}
}

func TestTheFrenchBoxPlaysInTheMansion(t *testing.T) {
	newWorld(t).player("Ann").run("clue new", "mode", "mansion", "edition", "french",
		"players", "me", "computers", "2", "character", "rose").has("Your hand")
}

func TestTheSampleLineWorksInEveryBox(t *testing.T) {
	for _, box := range clue.Editions() {
		ann := newWorld(t).player("Ann")
		_, line, _ := strings.Cut(ann.run("clue new", "players", "me, Léa, Cy", "edition", box.ID).text(),
			"`/turn line: ")
		line, _, _ = strings.Cut(line, "`")
		ann.run("turn", "line", line).has("Recorded", "Léa showed")
	}
}
