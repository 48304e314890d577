package bot

import (
	goflag "flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/discord"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/solver/solvertest"
)

var (
	galleryFolder    = goflag.String("gallery", "", "write every kind of message and form to this folder")
	galleryLanguages = goflag.String("gallery-languages", "en,de,es,fr", "the languages of the gallery")
)

// A gallery plays one game, and keeps its messages as they would go to Discord.
type gallery struct {
	*world
	prefix   string
	language i18n.Tag
	rng      *rand.Rand
	// isBoxPicked is set where the cards keep their English names.
	isBoxPicked bool
}

var galleryNames = []string{"Ann", "Bo", "Carmen", "Dmitri", "Eve", "Farouk"}

// Every kind of message has at most one primary button, and no button twice.
func TestGallery(t *testing.T) {
	t.Parallel()
	for code := range strings.SplitSeq(*galleryLanguages, ",") {
		for name, play := range map[string]func(*gallery){
			"table4":    func(g *gallery) { g.atTable("classic", 4) },
			"table6":    func(g *gallery) { g.atTable("2023", 6) },
			"detective": func(g *gallery) { g.atTable("master-detective", 6) },
			"quick4":    func(g *gallery) { g.dealt("dealt", "odds", 4) },
			"mansion6":  func(g *gallery) { g.dealt("mansion", "odds", 6) },
			"sheet4":    func(g *gallery) { g.dealt("mansion", "sheet", 4) },
			"solo6":     (*gallery).solo,
			"story":     (*gallery).story,
			"other":     (*gallery).others,
		} {
			isUsual := name == "table4" || name == "sheet4" || name == "other" ||
				code == "en" && (name == "quick4" || name == "mansion6")
			if *galleryFolder == "" && (!isUsual || testing.Short() && code != "en") {
				continue // these are slow, and differ only in size
			}
			t.Run(code+" "+name, func(t *testing.T) {
				t.Parallel()
				rng := rand.New(rand.NewPCG(5, 6))
				play(&gallery{world: newWorld(t), prefix: code + "-" + name, language: i18n.LanguageOf(code), rng: rng})
			})
		}
	}
}

func (g *gallery) person(name string) player {
	return g.player(name).at(g.language).speaking(i18n.Locale(g.language.Code()))
}

// reply keeps a private reply or a form, and hands it on.
func (g *gallery) reply(name string, s screen) screen { return g.keep(name, s, true) }

// post keeps the channel's newest message.
func (g *gallery) post(name string) screen { return g.keep(name, g.latest(), false) }

func (g *gallery) theBoard(name string) screen {
	g.t.Helper()
	return g.keep(name, g.shown(tableChannel, g.game().Board.ID), false)
}

func (g *gallery) keep(name string, s screen, private bool) screen {
	g.t.Helper()
	var labels []string
	primaries := 0
	for _, b := range s.buttons() {
		if b.Style == chat.Primary {
			primaries++
		}
		if slices.Contains(labels, b.Label) || primaries > 1 {
			g.t.Errorf("%s has the button %q twice, or as a second primary one:\n%s", name, b.Label, s)
		}
		labels = append(labels, b.Label)
	}
	if len(s.Messages) > 1 || strings.Contains(name, "board") && len(s.Messages[0].Rows) > 2 {
		g.t.Errorf("%s is too long:\n%s", name, s)
	}
	eachText(s, func(text string) {
		english := englishCardsIn(text, g.language)
		if english != nil && !g.isBoxPicked {
			g.t.Errorf("%s has the English cards %q:\n%s", name, english, text)
		}
	})
	if *galleryFolder != "" {
		g.write(filepath.Join(*galleryFolder, g.prefix+"-"+name), s.Reply, private)
	}
	return s
}

func (g *gallery) write(path string, r chat.Reply, private bool) {
	body, err := discord.Body(r, private)
	var words strings.Builder
	eachText(screen{g.t, r}, func(text string) { fmt.Fprintln(&words, text) })
	files := map[string][]byte{path + ".json": body, path + ".txt": []byte(words.String())}
	for _, m := range r.Messages {
		for _, f := range m.Files {
			files[filepath.Join(path, f.Name)] = f.Data
		}
	}
	if err == nil {
		err = os.RemoveAll(path) // an earlier message of this name may have had other pictures
	}
	for name, data := range files {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o700)
		}
		if err == nil {
			err = os.WriteFile(name, data, 0o600)
		}
	}
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *gallery) atTable(edition string, seats int) {
	ann := g.person("Ann")
	g.isBoxPicked = edition != "classic"
	players := "me, <@Bo>, " + strings.Join(galleryNames[2:seats], ", ")
	welcome := g.reply("welcome", ann.run("clue new", "players", players, "edition", edition))
	g.theBoard("board-start")
	g.reply("hand-form", ann.press(welcome, "My hand"))
	truth := solvertest.Play(g.rng, solvertest.Counted(*g.game().Setup()), 0)
	ann.run("clue hand", "cards", g.game().names(truth.Deal[0]))
	ann.run("clue notebook", "dm", "true")
	turns := 2*seats + 1
	if seats > 4 {
		turns = seats + 1 // the later ones are slow to count
	}
	for turn := range turns + 4 {
		g.recordTurn(truth, clue.Holder(turn%seats), turn == turns-1)
	}
	board := g.theBoard("board")
	g.reply("turn-form", ann.press(board, "Record turn"))
	g.keep("dm-notebook", g.find(ann.dm(), ""), false)
	g.looks(ann, ann.press(board, "More"))
	g.reply("accusation-form", ann.press(board, "Accuse"))
	g.reply("reveal-form", ann.do(ann.using(action.Reveal.On(g.game()))))
	g.reply("fix", ann.run("clue fix", "entry", "3"))
	g.reply("settings", ann.run("clue settings"))
	g.reply(
		"conflict",
		ann.run("clue note", "holder", "Bo", "fact", "has", "cards", g.game().names(truth.Deal[0]&-truth.Deal[0])),
	)
	g.reply("conflict-notebook", ann.run("clue notebook"))
	g.reply("conflict-question", ann.do(ann.using(action.FindSlip.On(g.game()))))
	ann.run("clue undo", "private", "true")
	g.reply("accused", ann.run("clue accuse", "cards", g.game().names(truth.Deal[clue.Envelope]), "correct", "true"))
	g.theBoard("board-end")
	g.reply("review", ann.run("clue review"))
}

// recordTurn has Ann record a true turn, and note any card that she is shown.
func (g *gallery) recordTurn(truth solvertest.Position, by clue.Holder, keep bool) {
	ann, s, cards := g.person("Ann"), g.game().Setup(), truth.Guess(g.rng)
	var showers []string
	var seen clue.CardSet
	for seat := range s.After(by) {
		if truth.Deal[seat]&cards != 0 && (seen == 0 || s.Rule == clue.AllAnswer) {
			showers, seen = append(showers, s.HolderName(seat)), truth.Deal[seat]&cards
		}
	}
	if len(showers) == 0 {
		showers = []string{"nobody"}
	}
	reply := ann.run("clue suggest", "cards", g.game().names(cards),
		"by", s.HolderName(by), "shown_by", strings.Join(showers, ", "))
	if keep {
		g.reply("recorded", reply)
	}
	if by == 0 && seen != 0 && len(showers) == 1 {
		reply = ann.press(reply, s.Deck.Name(seen.First()))
	}
	if keep {
		g.reply("noted", reply)
	}
}

// looks keeps all the ways to look at a game with odds.
func (g *gallery) looks(ann player, more screen) {
	g.reply("more", more)
	notebook := g.reply("notebook", ann.run("clue notebook"))
	g.reply("clues", ann.press(notebook, "Clues"))
	g.reply("tells", ann.press(notebook, "Tells"))
	supposing := ann.press(notebook, "What if")
	for range 2 {
		menu := supposing.menus()[len(supposing.menus())-1]
		supposing = ann.do(ann.using(menu.ID, menu.Choices[2].Value))
	}
	g.reply("what-if", supposing)
	odds := g.reply("odds", ann.press(more, "Odds"))
	g.reply("odds-hands", ann.press(odds, "Every hand"))
	g.reply("odds-chart", ann.press(odds, "Chart"))
	ann.press(odds, "Post the public odds")
	g.post("public-odds")
	g.reply("simulation", ann.run("clue simulate", "deals", "400", "seed", "1"))
	g.reply("hint", ann.run("clue hint"))
	g.reply("why", ann.run("clue why", "card", g.game().Setup().Deck.Name(0)))
	g.reply("history", ann.do(ann.using(action.History.With(g.game(), action.PageArgs{Page: 1}))))
	g.reply("notebook-grid", ann.choose(more, "Table as a grid"))
	g.reply("notebook-lists", ann.choose(more, "Table as lists, for a screen reader"))
	ann.choose(more, "Table as a picture")
}

func (g *gallery) dealt(mode, assistance string, seats int) {
	ann := g.person("Ann")
	g.reply("opened", ann.run("clue new", "mode", mode, "computers", fmt.Sprint(seats-2),
		"level", "paper", "assistance", assistance))
	g.person("Bo").run("clue join")
	g.reply("welcome", ann.press(g.post("lobby"), "Start"))
	g.theBoard("board-start")
	for len(g.publicLog()) < 10 || g.game().Progress().Turn != 0 || g.game().Progress().Phase != dealer.Opening {
		g.move()
	}
	more := ann.press(g.theBoard("board"), "More")
	if assistance == "odds" {
		g.looks(ann, more)
	} else {
		g.reply("mark-form", ann.press(g.reply("notebook", ann.run("clue notebook")), "Mark"))
		ann.run("clue note", "holder", "envelope", "fact", "one_of", "cards", "plum rope hall")
		g.reply("notebook-marked", ann.run("clue note", "holder", "Bo", "fact", "lacks", "cards", "plum rope hall"))
	}
	if mode == "mansion" {
		g.reply("map-as-text", ann.press(more, "Map as text"))
	}
	g.reply("more", more)
	g.reply("leave", ann.run("clue leave"))
	g.reply("late-friend", g.person("Eve").run("clue join"))
	g.reply("accusation-form", ann.press(g.theBoard("board"), "Accuse"))
	g.finish(ann)
	finale := g.theBoard("finale")
	g.reply("review", ann.press(finale, "Review"))
	g.reply("seal", ann.press(finale, "Seal"))
}

func (g *gallery) finish(p player) {
	envelope := g.gameIn(p.base.Channel).trueDeal()[clue.Envelope]
	asked := g.reply("accusation", p.run("clue accuse", "cards", g.gameIn(p.base.Channel).names(envelope)))
	g.reply("won", p.press(asked, "Yes, accuse"))
}

// move makes the next move of a person. It keeps what they and the channel see, so the latest of each kind stays.
func (g *gallery) move() { g.moveIn(tableChannel, func(p player) player { return p }) }

func (g *gallery) moveIn(in ident.Channel, place func(player) player) {
	game := g.gameIn(in)
	p := game.Progress()
	who := place(g.person(string(game.Clue.Players[p.Awaited().First()].User)))
	own := g.reply(string(p.Phase), who.do(who.using(action.Move.With(game, action.MoveArgs{Act: action.Look}))))
	if in == tableChannel {
		g.theBoard("board-" + string(p.Phase))
	}
	if in == tableChannel && p.Phase == dealer.Answering {
		g.post("call")
	}
	var next screen
	if p.Phase == dealer.Moving && len(own.Messages[0].Rows[0].Buttons) == 0 {
		next = who.do(who.using(own.menus()[0].ID, own.menus()[0].Choices[0].Value))
	} else {
		next = who.do(who.using(own.buttons()[0].ID))
	}
	if next.Form == nil {
		return
	}
	g.reply("suggestion-form", next)
	for _, field := range next.Form.Fields {
		who.choose(next, pick(g.rng, field.Choices...).Label)
	}
	g.reply("suggested", who.fill(next))
}

// story keeps all that the channel is sent during a whole game, in order.
func (g *gallery) story() {
	g.pace = time.Second
	g.restart()
	g.person("Ann").run("clue new", "mode", "mansion", "players", "me <@Bo>", "computers", "2", "level", "advisor")
	g.person("Bo").press(g.board(), "Accept")
	for !g.game().IsOver() {
		if g.game().Referee().Automatic == 0 {
			g.move()
		}
		g.runTimersAfter(g.pace)
	}
	for i, s := range g.in(tableChannel).traffic {
		if s.Verb == "post" || s.Verb == "edit" {
			name := fmt.Sprintf("channel-%03d-%s", i, s.Verb)
			g.keep(name, screen{g.t, chat.Reply{Messages: []chat.Message{s.Message}}}, false)
		}
	}
}

func (g *gallery) solo() {
	ann := g.person("Ann").inDM()
	g.reply("welcome", ann.run("clue new", "mode", "mansion", "players", "me", "computers", "5", "level", "paper"))
	game := g.gameIn(ann.dm())
	for len(game.Clue.PublicView().Entries) < 10 || game.Progress().Phase != dealer.Opening {
		g.moveIn(ann.dm(), player.inDM)
		game = g.gameIn(ann.dm())
	}
	g.keep("notebook", g.shown(ann.dm(), g.gameIn(ann.dm()).Board.ID), false)
	g.finish(ann)
}

func (g *gallery) others() {
	ann, bo := g.person("Ann"), g.person("Bo")
	help := g.reply("help", ann.run("clue help"))
	for _, page := range []string{"Rules", "Commands", "Privacy"} {
		g.reply(strings.ToLower(page), ann.press(help, page))
	}
	g.reply("guided", ann.press(ann.press(help, "Guided game"), "My hand"))
	g.reply("refusal", ann.run("clue odds"))
	ann.run("clue new")
	g.reply("guests", ann.press(g.post("lobby"), "Guests"))
	g.reply("lobby-settings", ann.run("clue settings"))
	g.reply("deck-form", ann.press(g.reply("decks", ann.run("clue deck")), "New deck"))
	g.reply("forget", ann.run("clue forget"))
	g.daily(ann)

	ann.run("pentago play", "opponent", "<@Bo>")
	bo.press(g.post("pentago-challenge"), "Accept")
	for i, move := range []string{"b2 tr cw", "e5 bl cw", "c3 br ccw", "a1 tl cw"} {
		[]player{ann, bo}[i%2].run("pentago move", "move", move)
	}
	g.post("pentago")
	g.reply("pentago-twist", ann.run("pentago move", "move", "e2"))
	g.reply("stats", ann.run("stats"))
}

// daily plays Sunday's case, which is the longest.
func (g *gallery) daily(ann player) {
	g.wait(2 * day)
	sheet := g.reply("daily", ann.run("daily"))
	answer := g.reply("daily-form", ann.press(sheet, "Answer"))
	for range 4 {
		sheet = ann.press(sheet, "Show a step")
	}
	g.reply("daily-steps", sheet)
	today := g.todaysCase()
	for card := range today.Envelope.All() {
		for _, field := range answer.Form.Fields {
			for i := range field.Choices {
				field.Choices[i].Selected = field.Choices[i].Selected || field.Choices[i].Value == fmt.Sprint(card)
			}
		}
	}
	g.reply("daily-turns", ann.press(sheet, "Turns"))
	solved := g.reply("daily-solved", ann.fill(answer))
	g.reply("daily-proof", ann.press(solved, "The proof"))
	ann.press(solved, "Share")
	g.post("daily-shared")
	g.wait(day)
	ann.managing().run("daily", "post", "true")
	g.post("daily-post")
}
