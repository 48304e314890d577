package turnline

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/solver/solvertest"
)

// firstSeat is the caller in these tests.
var firstSeat = engine.Caller{User: chat.User{ID: "10"}}

func seated(deck *clue.Deck, rule clue.Rule, names ...string) *clue.Setup {
	s := &clue.Setup{Deck: deck, Rule: rule}
	for seat, name := range names {
		s.Players = append(s.Players, clue.Player{Name: name, User: ident.User("1" + string(rune('0'+seat)))})
	}
	return s
}

func reading(d action.Draft) Reading { return Reading{TypedTurn: action.TypedTurn{Draft: d}} }

func readTurn(s *clue.Setup, typed string, next clue.Holder) ([]Reading, error) {
	l, err := SplitLine(firstSeat, s, typed)
	if err != nil {
		return nil, err
	}
	return l.Read(0, next)
}

func TestReadingsOfATurn(t *testing.T) {
	const (
		mcl   = "Colonel Mustard, Candlestick, Library"
		prh   = "Professor Plum, Rope, Hall"
		usual = "Ann,Bob,Cat,Di"
	)
	for _, c := range []struct{ players, typed, want string }{
		{usual, "mu ca li b", "Ann: " + mcl + " > Bob"},
		{usual, "li mu ca ca ca", "Ann: " + mcl + " > Cat: Candlestick"},
		{usual, "mu ca li b l", "Ann: " + mcl + " > Bob: Library"},
		{usual, "mu ca li -", "Ann: " + mcl + " > -"},
		{usual, "mu ca li no one", "Ann: " + mcl + " > -"},
		{usual, "mu ca li?", "Ann: " + mcl + " > ?"},
		{usual, "mu ca li don't know", "Ann: " + mcl + " > ?"},
		{usual, "mu ca li zed", "Ann: " + mcl},
		{usual, "mu ca li bob li zed", "Ann: " + mcl},
		{usual, "mu ca li", "Ann: " + mcl},
		{usual, "bo pl ro ha a", "Bob: " + prh + " > Ann"},
		{usual, "bob plum rope hall > cat", "Bob: " + prh + " > Cat"},
		{usual, "bob plum/rope/hall->cat", "Bob: " + prh + " > Cat"},
		{usual, "Bob: plum rope hall, Cat showed.", "Bob: " + prh + " > Cat"},
		{usual, "<@11> plum rope hall me", "Bob: " + prh + " > Ann"},
		{usual, "plum rope hall seat 3", "Ann: " + prh + " > Cat"},
		{usual, "2 plum rope hall 4", "Bob: " + prh + " > Di"},
		{
			usual, "I suggest Prof. Plum in the hall with the rope, and Di showed me the rope",
			"Ann: " + prh + " > Di: Rope",
		},
		{usual, "plum rope di di", "Ann: Professor Plum, Rope, Dining Room > Di"},
		{
			usual, "mu ca b b", "Ann: Colonel Mustard, Candlestick, Ballroom > Bob | Ann: " +
				"Colonel Mustard, Candlestick, Billiard Room > Bob",
		},
		{"Bea,Bo,Cy", "mu ca li b", "Bea: " + mcl + " > Bo"},
		{"Ann,Bo,Bea", "mu ca li b", "Ann: " + mcl + " > Bo | Ann: " + mcl + " > Bea"},
		{"Ann,Michael,Cy", "cy mu ca li mich", "Cy: " + mcl + " > Ann | Cy: " + mcl + " > Michael"},
		{"Red,Green,Blue", "green rope hall blue", "Red: Mr. Green, Rope, Hall > Blue"},
		{"Red,Green,Blue", "green green rope hall red", "Green: Mr. Green, Rope, Hall > Red"},
		{"Red,Green,Blue", "plum rope hall green", "Red: " + prh + " > Green"},
		{"Ann,Colonel Mustard,Cy", "colonel mustard rope hall cy", "Ann: Colonel Mustard, Rope, Hall > Cy"},
		{"Ann,Piper,Cy", "plum hall lead pipe", "Ann: Professor Plum, Lead Pipe, Hall"},
		{"Ann,Mary Lou,Cy", "mary lou plum rope hall cy", "Mary Lou: " + prh + " > Cy"},
		{"Ann,a;b > c?,Cy", "plum rope hall a;b > c?", "Ann: " + prh + " > a;b > c?"},
		{"Ann,Theo,Cy", "the plum rope hall cy", "Ann: " + prh + " > Cy | Theo: " + prh + " > Cy"},

		{usual, "mu ca li a", "Ann made the suggestion, so cannot also answer it."},
		{usual, "mu ca li b rope", "Rope was not suggested"},
		{usual, "mu ca li - ca", "A card seen needs the player"},
		{usual, "mu ca li bob di", "answers stop at the first card shown"},
		{usual, "mu ca bob", "No room is named"},
		{usual, "mu plum ca li bob", "same category"},
		{usual, "mu xyzzy li bob", "“xyzzy” is not a card"},
		{usual, "bob thinks mu ca li cat", "“thinks” does not fit there"},
		{usual, "mu of ca li cat", "“of” does not fit there"},
		{usual, "zed mu ca li bob", "“zed” is neither a card nor a player"},
		{usual, "mu ca li bob pl ro ha cat", "“ro” does not fit there"},
		{usual, " ; ", "empty"},
		{usual, strings.Repeat("a ", 3000), "too long"},
		{usual, strings.Repeat("a;", 3000), "at most 20 turns"},
	} {
		s := seated(clue.Editions()[0].Deck, clue.FirstAnswers, strings.Split(c.players, ",")...)
		readings, err := readTurn(s, c.typed, 0)
		var got []string
		for _, r := range readings {
			got = append(got, r.Written(i18n.InEnglish, s))
		}
		if why, _ := i18n.InEnglish.Refusal(err); strings.Join(got, " | ") != c.want &&
			!strings.Contains(strings.ToLower(why), strings.ToLower(c.want)) {
			t.Errorf("%.80q among %s: got %q, %v, want %q", c.typed, c.players, got, err, c.want)
		}
	}
}

func TestACardThatTheDeckLacksIsOnlyGuessed(t *testing.T) {
	s := seated(clue.Editions()[0].Deck, clue.FirstAnswers, "Ann", "Bo", "Cy")
	if readings, err := readTurn(s, "orchid rope hall bo", 0); len(readings) != 1 || !readings[0].Guessed {
		t.Errorf("got %+v, %v", readings, err)
	}
}

var (
	awkwardPlayers = []string{
		"Ann", "Al", "Bo", "Bea", "Green", "Red", "Blue", "Rose", "Mary Lou",
		"Mr. Green", "Hall", "Theo", "Ivy", "Mike", "Piper", "Zoë", "Nora",
	}
	awkwardCards = strings.Split("Red,Red Room,Green,Mr. "+
		"Blue,Rope,Rose Garden,Hall,Great Hall,Bow,Bell,Ivy,Mary,Lead Pipe,Attic,Axe,Noon,Night,Map,Éclair,Zoo", ",")
)

func randomTable(t testing.TB, rng *rand.Rand) *clue.Setup {
	deck := clue.Editions()[rng.IntN(len(clue.Editions()))].Deck
	if rng.IntN(2) == 0 {
		categories := make([]clue.Category, 2+rng.IntN(4))
		for i, card := range rng.Perm(len(awkwardCards)) {
			c := &categories[i%len(categories)]
			c.Name, c.Cards = string(rune('A'+i%len(categories))), append(c.Cards, awkwardCards[card])
		}
		var err error
		deck, err = clue.NewDeck(categories)
		if err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	for _, i := range rng.Perm(len(awkwardPlayers))[:3+rng.IntN(4)] {
		names = append(names, awkwardPlayers[i])
	}
	return seated(deck, []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)], names...)
}

func randomTurn(rng *rand.Rand, s *clue.Setup) action.Draft {
	d := action.Draft{
		Event: clue.Event{Kind: clue.Suggestion, Holder: clue.Holder(rng.IntN(len(s.Players)))}, Answered: true,
	}
	for _, group := range s.Deck.Groups() {
		d.Cards |= solvertest.Pick(rng, group).Set()
	}
	for seat := range s.After(d.Holder) {
		if rng.IntN(3) == 0 && (d.Shows == 0 || s.Rule != clue.FirstAnswers) {
			d.Shows |= seat.Set()
		}
	}
	if rng.IntN(2) == 0 {
		d.Literal = d.Shows == 0
		if !d.Literal {
			d.Seen = solvertest.Pick(rng, d.Cards).Set()
		}
	}
	return d
}

// hurriedWords writes a turn with names in full, or as short as names them alone.
func hurriedWords(rng *rand.Rand, s *clue.Setup, d action.Draft, next clue.Holder) []string {
	shorten := func(name string, means func(string) bool) string {
		words := strings.Fields(strings.ToLower(name))
		last := []rune(words[len(words)-1])
		if short := string(last[:1+rng.IntN(len(last))]); rng.IntN(3) > 0 && means(short) {
			return short
		}
		return name
	}
	player := func(seat clue.Holder) string {
		if rng.IntN(8) == 0 {
			return "<@" + string(s.Players[seat].User) + ">"
		}
		return shorten(s.HolderName(seat), func(short string) bool {
			found, err := Holder(firstSeat, s, short)
			return err == nil && found == seat
		})
	}
	card := func(c clue.Card) string {
		return shorten(s.Deck.Name(c), func(short string) bool {
			found, err := s.Deck.ReadAmong(short, c.Set())
			return err == nil && found == c
		})
	}
	var words []string
	for c := range d.Cards.All() {
		words = slices.Insert(words, rng.IntN(len(words)+1), card(c))
	}
	if d.Holder != next {
		words = slices.Insert(words, 0, player(d.Holder))
	}
	if d.Literal {
		words = append(words, "?")
	} else if d.Shows == 0 {
		words = append(words, "-")
	}
	for seat := range d.Shows.All() {
		words = append(words, player(seat))
	}
	if d.Seen != 0 {
		words = append(words, card(d.Seen.First()))
	}
	return words
}

func TestALineWrittenFromATurnOffersThatTurn(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	const lines = 400
	asked, vague := 0, 0
	for range lines {
		s := randomTable(t, rng)
		d, next := randomTurn(rng, s), clue.Holder(rng.IntN(2))
		typed := strings.Join(hurriedWords(rng, s, d, next), " ")
		readings, err := readTurn(s, typed, next)
		if len(readings) > 1 || len(readings) == 1 && readings[0].Guessed {
			asked++
		}
		if err == errTooVague { //nolint:errorlint // it is never wrapped
			vague++
		} else if !slices.ContainsFunc(readings, reading(d).isSameTurn) {
			t.Errorf("%q among %v is not read as %q: %d readings, %v", typed,
				s.Players, reading(d).Written(i18n.InEnglish, s), len(readings), err)
		}
		full := reading(d).Written(i18n.InEnglish, s)
		readings, err = readTurn(s, full, next)
		if !slices.Contains(readings, reading(d)) {
			t.Errorf("%q among %v does not read back: %v", full, s.Players, err)
		}
	}
	t.Logf("of %d lines, %d were asked about and %d too vague", lines, asked, vague)
	if asked > lines/2 || vague > lines/50 {
		t.Error("too few lines were read outright")
	}
}

func FuzzLine(f *testing.F) {
	for seed, typed := range []string{
		"mu ca li b", "Bo: plum rope hall, Cy showed; r r r ?", "<@11> <#1> - > : <", "\xff;İ；",
	} {
		f.Add(uint64(seed), typed)
	}
	f.Fuzz(func(t *testing.T, seed uint64, typed string) {
		s := randomTable(t, rand.New(rand.NewPCG(seed, 0)))
		EchoLine(firstSeat, i18n.InEnglish, clue.View{Setup: *s}, typed)
		readings, err := readTurn(s, typed, 0)
		if (len(readings) == 0) != i18n.IsRefusal(err) {
			t.Fatalf("%d readings, and %v", len(readings), err)
		}
		for _, r := range readings {
			if err := s.CheckEvent(r.Event); err != nil || r.Seen&^r.Cards != 0 {
				t.Fatalf("%+v cannot happen: %v", r, err)
			}
		}
	})
}

func BenchmarkLine(b *testing.B) {
	categories := make([]clue.Category, clue.MaxCategories)
	for i := range clue.MaxCards {
		c := &categories[i%len(categories)]
		c.Name, c.Cards = string(rune('A'+i%len(categories))), append(c.Cards,
			strings.Repeat("a b ", 9)+string(rune('a'+i/8))+string(rune('a'+i%8)))
	}
	alike, err := clue.NewDeck(categories)
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name, typed string
		deck        *clue.Deck
	}{
		{"usual", "mu ca li b", clue.Editions()[0].Deck},
		{"long", strings.Repeat("mu "+strings.Repeat("in ", 95)+"ca li b;", 20), clue.Editions()[0].Deck},
		{"alike", strings.Repeat(strings.Repeat("a b ", 50)+";", 20), alike},
	} {
		b.Run(c.name, func(b *testing.B) {
			v := clue.View{Setup: *seated(c.deck, clue.AllAnswer, "Ann", "Bo", "Cy")}
			for b.Loop() {
				l, _ := SplitLine(firstSeat, &v.Setup, c.typed)
				for turn := range l.Turns {
					_, _ = l.Read(turn, 0) // a refusal is work too
				}
			}
		})
	}
}
