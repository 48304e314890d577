package picture

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
)

type boardScene struct {
	name  string
	setup *clue.Setup
	board mansion.Board
	turn  clue.Holder
}

func (s boardScene) house(p *i18n.Printer) *house { return newHouse(p, s.setup, s.board, s.turn, 0) }

func opening(name string, deck *clue.Deck, players ...string) boardScene {
	setup := seated(deck, players...)
	return boardScene{name, &setup, mansion.New(deck, mansion.Cast(deck, make([]clue.CardSet, len(players)))), 0}
}

func (s boardScene) walked(seat clue.Holder, to mansion.Room, dice mansion.Dice) boardScene {
	s.board.Dice = dice
	s.board.Trail, _ = s.board.Walker(seat).Toward(to, dice.Sum())
	s.board.Pawn(seat).At, s.turn = s.board.Trail.End(), (seat+1)%clue.Holder(len(s.setup.Players))
	return s
}

func (s boardScene) midGame() boardScene {
	s = s.walked(0, mansion.Lounge, mansion.Dice{4, 4}).walked(1, mansion.Kitchen, mansion.Dice{6, 5}).
		walked(2, mansion.Ballroom, mansion.Dice{5, 6})
	s.board.Summon(s.board.Pawns[5].Suspect.Set()|s.setup.Deck.Weapons().First().Set(), mansion.Ballroom)
	return s.walked(0, mansion.Hall, mansion.Dice{3, 5})
}

func (s boardScene) gathered(r mansion.Room) boardScene {
	s.board.Summon(s.setup.Deck.Cards(), r)
	return s
}

func wordyDeck() *clue.Deck {
	weapons := []string{"Knife", "ロープ"}
	for i := range 23 {
		weapons = append(weapons, fmt.Sprintf("The Most Regrettable Blunt Instrument %02d", i))
	}
	return must(clue.NewDeck([]clue.Category{
		{
			Name: "Suspect", Cards: []string{
				"The Most Honourable Marchioness of Bath", "The Most Honourable Marchioness of Ely",
				"赤井", "Señora Muñoz", "Полковник", "👻",
			},
		},
		{Name: "Weapon", Cards: weapons},
		{Name: "Room", Cards: []string{
			"Donaudampfschifffahrtskapitänskajüte", "The Long Gallery above the Eastern Wing",
			"The Long Gallery above the Western Wing", "図書室",
			"Salle à manger d'été", "Wintergarten-Erweiterungsbau",
			"WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "Βιβλιοθήκη", "Den 🔥",
		}},
	}))
}

func boardScenes() []boardScene {
	box := func(name, edition string) boardScene {
		return opening(name, must(clue.FindEdition(edition)).Deck, "Ann", "Bo", "Carmen", "Dmitri")
	}
	passage := box("discover-the-secrets", "discover-the-secrets").midGame()
	passage.board.Trail, passage.board.Pawn(0).At, passage.turn = mansion.Between(mansion.Kitchen,
		mansion.Study), mansion.Study.Spot(), clue.Nobody
	wordy := func(name string) boardScene {
		return opening(name, wordyDeck(), "Wilhelmina Wolfeschlegelsteinhausen 1",
			"Wilhelmina Wolfeschlegelsteinhausen 2", "美咲", "Zoë", "🎲", "*Bo*").midGame()
	}
	return []boardScene{
		box("start", "classic"), box("mid-game", "classic").
			midGame(), box("one-room", "classic").gathered(mansion.Conservatory),
		box("german", "german").midGame().walked(1, mansion.Conservatory, mansion.Dice{1, 6}), passage,
		wordy("long-names"), wordy("long-names-one-room").gathered(mansion.Library),
	}
}

func TestMansionFitsAndRepeats(t *testing.T) {
	for _, s := range boardScenes() {
		file := must(Mansion(i18n.InEnglish, s.setup, s.board, s.turn, 0))
		if size := decode(s.name, file).Bounds(); size.Dx() != width ||
			len(file.Data) > 150_000 || chat.Length(file.Alt) > 1024 {
			t.Errorf("%s: %v in %d bytes, with alt text of %d", s.name, size, len(file.Data), chat.Length(file.Alt))
		}
		if again := must(Mansion(i18n.InEnglish, s.setup, s.board, s.turn, 0)); !bytes.Equal(again.Data, file.Data) {
			t.Errorf("%s differs when drawn again", s.name)
		}
	}
	if _, err := Mansion(i18n.InEnglish, boardScenes()[0].setup, mansion.Board{}, 0, 0); err == nil {
		t.Error("drew a game without a board")
	}
}

func TestEveryRoomHoldsEveryPawn(t *testing.T) {
	for _, s := range boardScenes() {
		for r := range mansion.AllRooms.All() {
			h, area := s.gathered(r).house(i18n.InEnglish), interiors[r].area()
			if stackHeight(h.rooms[r]) > area.Dy() ||
				slices.ContainsFunc(h.rooms[r], func(s shelf) bool { return s.size.X > area.Dx() }) {
				t.Errorf("%s: room %d overflows", s.name, r)
			}
			drawn := transcribe(h)
			for _, p := range h.pawns {
				if !slices.Contains(drawn, p.mark) {
					t.Errorf("%s: room %d lost %s", s.name, r, p.mark)
				}
			}
		}
	}
}

func transcribe(h *house) []string {
	var seen transcriber
	must(canvas.Draw(1, 1, paper, func(c *canvas.Canvas) { seen.Canvas = c; h.draw(&seen) }))
	return seen.drawn
}

func TestPawnsHaveMarksOfTheirOwn(t *testing.T) {
	for _, s := range boardScenes() {
		var marks []string
		for _, p := range s.house(i18n.InEnglish).pawns {
			if p.mark == "" || drawable(p.mark) != p.mark || slices.Contains(marks, p.mark) {
				t.Errorf("%s: %q after %q", s.name, p.mark, marks)
			}
			marks = append(marks, p.mark)
		}
		if got := strings.Join(marks, " "); s.name == "start" && got != "Sc Mu Wh Gr Pe Pl" {
			t.Errorf("the classic marks are %s", got)
		}
	}
}

func TestTrailCrossesItsSquares(t *testing.T) {
	s := boardScenes()[1]
	picture := decode(s.name, must(Mansion(i18n.InEnglish, s.setup, s.board, s.turn, 0))).(*image.Paletted)
	for _, spot := range s.board.Trail.All()[1 : s.board.Trail.Len-1] {
		if at := canvas.Middle(squareArea(spot)); grey(picture.At(at.X, at.Y)) != grey(crimson) {
			t.Errorf("no trail at %v", at)
		}
	}
}

func TestMansionAltText(t *testing.T) {
	all := boardScenes()
	for scene, phrases := range map[int][]string{
		1: {"Bo to play.", "Scarlet (Ann): Hall.", "Peacock: 7 steps from Conservatory.", "roll was 3 and 5."},
		4: {"The game is over."},
		6: {"👻 (*Bo*): Salle à manger d'été.", string(altCut)},
	} {
		for _, phrase := range phrases {
			if alt := all[scene].house(i18n.InEnglish).alt(); !strings.Contains(alt, phrase) {
				t.Errorf("%q lacks %q", alt, phrase)
			}
		}
	}
}

func TestMansionGoesThroughThePrinter(t *testing.T) {
	p := i18ntest.Printer(t)
	for _, s := range boardScenes()[:5] {
		h, deck := s.house(p), s.setup.Deck
		names := append(deck.Names(deck.Cards()), "Ann", "Bo", "Carmen", "Dmitri")
		names = append(names, texts(h.cards)...)
		for _, drawn := range append(transcribe(h), h.alt()) {
			isMark := slices.ContainsFunc(h.pawns, func(p pawn) bool { return p.mark == drawn })
			if leaks := i18ntest.Leaks(drawn, names...); len(leaks) > 0 &&
				!isMark && !isCutFrom(names, strings.TrimSuffix(drawn, "-")) {
				t.Errorf("%s: %q went round the printer in %q", s.name, leaks, drawn)
			}
		}
	}
}

func BenchmarkMansion(b *testing.B) {
	for _, s := range boardScenes() {
		b.Run(s.name, func(b *testing.B) {
			b.ReportAllocs()
			file := must(Mansion(i18n.InEnglish, s.setup, s.board, s.turn, 0))
			for b.Loop() {
				file = must(Mansion(i18n.InEnglish, s.setup, s.board, s.turn, 0))
			}
			b.ReportMetric(float64(len(file.Data))/1000, "KB")
		})
	}
}
