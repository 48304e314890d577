package picture

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

func TestPicturesFitAndRepeat(t *testing.T) {
	var group sync.WaitGroup
	for _, s := range scenes(t) {
		for name, draw := range map[string]func() (chat.File, error){
			"heatmap.png": func() (chat.File, error) { return HeatMap(i18n.InEnglish, s.sheet()) },
			"odds.png":    func() (chat.File, error) { return Poster(i18n.InEnglish, s.view.Deck, s.table) },
			"chart.png":   func() (chat.File, error) { return Chart(i18n.InEnglish, s.view, s.history) },
		} {
			group.Go(func() {
				file := must(draw())
				picture := decode(s.name, file).(*image.Paletted)
				if file.Name != name || picture.Rect.Dx() != width || !picture.Opaque() || len(file.Data) > 150_000 {
					t.Errorf("%s %s: %s is %v in %d bytes", s.name, name, file.Name, picture.Rect, len(file.Data))
				}
				if n := chat.Length(file.Alt); n == 0 || n > 320 {
					t.Errorf("%s %s: alt text of %d characters", s.name, name, n)
				}
				if again := must(draw()); !bytes.Equal(again.Data, file.Data) || again.Alt != file.Alt {
					t.Errorf("%s %s differs when drawn again", s.name, name)
				}
			})
		}
	}
	group.Wait()
}

func grey(c color.Color) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }

func TestMarksDifferInShape(t *testing.T) {
	v := clue.View{Setup: seated(solvertest.Deck(4, 4), "Ann", "Bob"), Viewer: clue.Nobody}
	table := &solver.Table{Consistent: true}
	table.Possible = [clue.MaxCards]clue.HolderSet{1, 2, 3, 3, 3, 3, 3, 3}
	table.Unsettled[2], table.Odds[3][0] = 1, 0.9999
	table.Odds[4][0], table.Odds[5][0] = 0.0001, 0.5
	picture, m := decode(
		"marks",
		must(HeatMap(i18n.InEnglish, Sheet{View: v, Table: table, Detail: AllOdds})),
	), newHeatMap(
		i18n.InEnglish,
		Sheet{View: v, Table: table, Detail: AllOdds},
	)
	seen := map[string]int{}
	for card := range 6 {
		box := m.box(0, m.rowTop(clue.Card(card)), m.rowHeight).Inset(2)
		ground := grey(picture.At(box.Min.X, box.Min.Y))
		var shape []byte
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if d := grey(picture.At(x, y)) - ground; d*d > 80*80 {
					shape = append(shape, byte(x-box.Min.X), byte(y-box.Min.Y))
				}
			}
		}
		if other, alike := seen[string(shape)]; alike || len(shape) < 40 {
			t.Errorf("row %d has a mark of %d pixels; same as row %d: %t", card, len(shape)/2, other, alike)
		}
		seen[string(shape)] = card
	}
	for i := 1; i < len(scale); i++ {
		if grey(scale[i]) >= grey(scale[i-1]) {
			t.Errorf("step %d of the scale is no darker than the last", i)
		}
	}
}

func texts(labels []label) (all []string) {
	for _, l := range labels {
		all = append(all, l.text)
	}
	return all
}

func TestSeatLabels(t *testing.T) {
	for _, test := range []struct {
		room        int
		names, want string
	}{
		{135, "Zoe\u0308,美咲,🎲,Ann ❤️,Li 李", "Zoë,Seat 2,Seat 3,Ann,Seat 5"},
		{135, "Ann 🎲,Ann 👻,Seat 1", "B,Seat 2,Seat 1"},
		{53, "Alice,Alicia,Bo,1", "Ae,Aa,Bo,1"},
		{53, "Max,Computer 1,Computer 2,🦊", "Max,Co1,Co2,4"},
		{135, "Computer 2,🦊", "Compute2,B"},
	} {
		setup := seated(solvertest.Deck(3, 3), strings.Split(test.names, ",")...)
		if got := strings.Join(texts(seatLabels(i18n.InEnglish, setup.Players, test.room)), ","); got != test.want {
			t.Errorf("%s: got %s, want %s", test.names, got, test.want)
		}
	}
}

func TestLongCardNamesFitAndStayDistinct(t *testing.T) {
	labels := texts(cardLabels(limits().view.Deck, bold, 166))
	for c, text := range labels {
		if slices.Index(labels, text) != c || bold.Width(text) > 166 {
			t.Errorf("card %d is labelled %q", c, text)
		}
	}
}

func TestAltText(t *testing.T) {
	deck := must(clue.NewDeck([]clue.Category{
		{Name: "Who", Cards: []string{"Plum", "赤井"}}, {Name: "How", Cards: []string{"Rope", "Knife"}},
	}))
	v := clue.View{Setup: seated(deck, "Ann", "美咲")}
	table, end := &solver.Table{Consistent: true, Sampled: true, Margin: 0.02}, Point{After: 7}
	for c, p := range []float64{0, 1, 0.25, 0.75} {
		table.Odds[c][clue.Envelope], end.Envelope[c], table.Possible[c] = p, p, v.Holders()
	}
	table.Possible[0], table.Possible[1] = 1, clue.Envelope.Set()
	says := func(alt string, phrases ...string) {
		for _, phrase := range append(phrases, "Who: 赤井, certain.", "Knife leads at 75%", "#2 is 赤井.") {
			if !strings.Contains(alt, phrase) {
				t.Errorf("%q lacks %q", alt, phrase)
			}
		}
	}
	says(
		must(HeatMap(i18n.InEnglish, Sheet{View: v, Table: table, Detail: AllOdds})).Alt,
		"Your hand: Plum.",
		"Seat 2 is 美咲.",
		"±2.0 points",
	)
	says(must(Chart(i18n.InEnglish, v, []Point{{Envelope: [clue.MaxCards]float64{0.5, 0.5, 0.5, 0.5}}, end})).Alt,
		"entry 7", "Knife started at 50%")
	if s := limits(); !strings.HasSuffix(must(HeatMap(i18n.InEnglish, s.sheet())).Alt, string(altCut)) {
		t.Error("a shortened description does not say so")
	}
}

func TestNothingToDraw(t *testing.T) {
	v := limits().view
	if _, err := HeatMap(i18n.InEnglish, Sheet{View: v, Table: &solver.Table{}, Detail: AllOdds}); err == nil {
		t.Error("drew an inconsistent table")
	}
	if _, err := Chart(i18n.InEnglish, v, nil); err == nil {
		t.Error("drew an empty history")
	}
}

func TestASheetHasWhatPeoplePencilIn(t *testing.T) {
	const first, second, third, mine clue.CardSet = 1, 1 << 4, 1 << 1, 1 << 5
	v := clue.View{Setup: seated(solvertest.Deck(4, 4), "Ann", "Bo", "Cy"), Entries: []clue.Entry{
		{ID: -1, Event: clue.Event{Kind: clue.Hand, Cards: mine | 1<<6}},
		{ID: 7, Event: clue.Event{Kind: clue.Suggestion, Holder: 1, Cards: first | second, Shows: 1 << 2}},
		{ID: 8, Event: clue.Event{Kind: clue.Suggestion, Holder: 1, Cards: third | mine, Passes: 1 << 2, Shows: 1}},
	}}
	m := newHeatMap(i18n.InEnglish, Sheet{View: v, Table: render.SheetTable(v)})
	for card := range v.Deck.Cards().All() {
		for seat := range v.Seats().All() {
			want := ""
			if seat == 2 && (first | second).Has(card) {
				want = "7"
			}
			if got := m.turnNumbers(card, seat, width); got != want {
				t.Errorf("card %d with seat %d has %q, want %q", card, seat, got, want)
			}
		}
	}
	if m.seen != [clue.MaxHolders]clue.CardSet{1: mine} {
		t.Errorf("the rivals have seen %v", m.seen)
	}
}
