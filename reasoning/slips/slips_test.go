package slips

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/conflict"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

// allDeals lists the deals of a setup whose hand sizes are stated.
func allDeals(s clue.Setup) (deals []clue.Deal) {
	var deal clue.Deal
	var give func(left clue.CardSet)
	give = func(left clue.CardSet) {
		if left == 0 {
			deals = append(deals, deal)
			return
		}
		card := left.First()
		for h := range s.Holders().All() {
			_, most := s.Size(h)
			if deal[h].Len() < most && (h != clue.Envelope || deal[h]&s.Deck.Groups()[s.Deck.CategoryOf(card)] == 0) {
				deal[h] |= card.Set()
				give(left &^ card.Set())
				deal[h] &^= card.Set()
			}
		}
	}
	give(s.Deck.Cards())
	return deals
}

// A census is the weight of every cell and envelope, and the envelopes that a slip in each entry allows.
type census struct {
	total     float64
	cells     [clue.MaxCards][clue.MaxHolders]float64
	envelopes map[clue.CardSet]float64
	allowed   map[clue.EntryID]clue.CardSet
}

func bruteForce(v clue.View, deals []clue.Deal) census {
	c := census{envelopes: map[clue.CardSet]float64{}, allowed: map[clue.EntryID]clue.CardSet{}}
	add := func(log clue.View, changed clue.EntryID, weight float64) {
		for i := range deals {
			deal := &deals[i]
			if slices.ContainsFunc(log.Entries, func(e clue.Entry) bool { return !e.Fits(deal) }) {
				continue
			}
			c.total += weight
			c.envelopes[deal[clue.Envelope]] += weight
			c.allowed[changed] |= deal[clue.Envelope]
			for h, cards := range deal {
				for card := range cards.All() {
					c.cells[card][h] += weight
				}
			}
		}
	}
	add(v, 0, 1)
	for _, e := range v.Entries {
		for _, slip := range conflict.SlipsIn(v).Of(e) {
			if !slip.Void || e.Kind != clue.Hand {
				add(slip.Apply(v), e.ID, slipRate*slip.Likelihood)
			}
		}
	}
	return c
}

func TestAgreesWithBruteForce(t *testing.T) {
	conflicts, holding, shaky := 0, 0, 0
	for seed := range seeded.Seed(90) {
		rule := []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed%2]
		setup := solvertest.Counted(solvertest.Setup(solvertest.Deck(3, 3, 3), 3, rule))
		turns := 1 + int(seed)/4
		v := solvertest.Play(seed.Rand(), setup, turns).View([]clue.Holder{0, 1, clue.Nobody}[seed%3])
		v, _ = Plant(v, int(seed.Split(1)%seeded.Seed(2*turns)), seed)
		want, w := bruteForce(v, allDeals(setup)), must(Weigh(t.Context(), uncached, v))
		if w.Cut || w.Several || w.Conflicts != (want.allowed[0] == 0) {
			t.Fatalf("seed %d: %+v", seed, w.Report)
		}
		for card := range v.Deck.Cards().All() {
			for h := range v.Holders().All() {
				got, share := w.Table.Odds[card][h], want.cells[card][h]/want.total
				isMarkedAlike := w.Table.Possible[card].Has(h) == (share > 0) && (got == 1) == (share == 1)
				if math.Abs(got-share) > 1e-9 || !isMarkedAlike {
					t.Fatalf("seed %d: card %d is with %d at %v, want %v", seed, card, h, got, share)
				}
			}
		}
		for cards, weight := range want.envelopes {
			if got := must(w.Chance(t.Context(), uncached, cards)); math.Abs(got-weight/want.total) > 1e-9 {
				t.Fatalf("seed %d: an envelope has the chance %v, want %v", seed, got, weight/want.total)
			}
		}
		proof := must(CheckProof(t.Context(), uncached, v))
		checkProof(t, seed, proof, want)
		switch {
		case w.Conflicts:
			conflicts++
		case proof.Holds:
			holding++
		case len(proof.Check) > 0:
			shaky++
		}
	}
	if min(conflicts, holding, shaky) < 3 {
		t.Errorf("only %d conflicts, %d proofs that hold and %d that do not", conflicts, holding, shaky)
	}
}

func checkProof(t *testing.T, seed seeded.Seed, got Proof, c census) {
	t.Helper()
	var want Proof
	if proved := c.allowed[0]; proved.Len() == 3 {
		want.Cards = proved
		for id, cards := range c.allowed {
			if cards != proved {
				want.Check = append(want.Check, id)
			}
		}
		want.Holds = len(want.Check) == 0
	}
	if got.Cards != want.Cards || got.Holds != want.Holds ||
		!slices.Equal(slices.Sorted(slices.Values(got.Check)), slices.Sorted(slices.Values(want.Check))) {
		t.Fatalf("seed %d: the proof is %+v, want %+v", seed, got, want)
	}
}

// checkTolerant wants odds that add up, and that do not deny the true envelope.
func checkTolerant(t *testing.T, v clue.View, table *solver.Table, envelope clue.CardSet) {
	t.Helper()
	for card := range v.Deck.Cards().All() {
		sum := 0.0
		for _, chance := range table.Odds[card] {
			sum += chance
		}
		if !(math.Abs(sum-1) < 1e-6) {
			t.Fatalf("a card's chances add up to %v", sum)
		}
	}
	if table.May(clue.Envelope)&envelope != envelope {
		t.Fatal("the true envelope is ruled out")
	}
}

func TestSeveralSlipsStillGiveOddsAndQuestions(t *testing.T) {
	several, partial := 0, 0
	for seed := range seeded.Seed(60) {
		g := classicGame(seed, 40)
		for slip := range []int{2, 3, 12}[seed%3] {
			g.View, _ = Plant(g.View, 3*slip, seed.Split(uint64(slip)))
		}
		w := must(Weigh(t.Context(), uncached, g.View))
		if !w.Several {
			continue
		}
		several++
		checkTolerant(t, g.View, w.Table, 0)
		if w.isPartial {
			partial++
			checkTolerant(t, g.View, w.Table, g.envelope)
		}
		questions := must(Questions(t.Context(), uncached, g.View))
		if len(questions) == 0 || len(questions[0].Answers) == 0 {
			t.Errorf("seed %d: nothing to ask", seed)
		}
	}
	if several-partial < 10 || partial < 3 {
		t.Errorf("only %d logs had several slips, and %d too many", several, partial)
	}
}

func TestLargeDecksAreCutAndDenyNothingTrue(t *testing.T) {
	conflicts := 0
	for seed := range seeded.Seed(4) {
		setup := solvertest.Setup(solvertest.Deck(20, 20, 24), 10, clue.FirstAnswers)
		p := solvertest.Play(seed.Rand(), setup, 40)
		if seed%2 == 1 {
			turn := p.View(0).Entries[1]
			must(p.Game.Record(clue.Event{Kind: clue.Lacks, Holder: turn.Shows.First(), Cards: turn.Cards}))
		}
		report := must(Odds(t.Context(), uncached, p.View(0)))
		checkTolerant(t, p.View(0), report.Table, p.Deal[clue.Envelope])
		if report.Conflicts {
			conflicts++
		}
		if !report.Cut {
			t.Errorf("seed %d: not flagged as cut", seed)
		}
	}
	if conflicts != 2 {
		t.Errorf("%d conflicts, want 2", conflicts)
	}
}

func fileView(events string) clue.View {
	return must(clue.ReadFile([]byte(`{"format": 1, "edition": "classic", "viewer": "Ann",
		"players": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}, {"name": "Di"}], "events": [
		{"type": "hand", "player": "Ann", "cards": ["Green", "Rope", "Study", "Library", "Wrench"]},` +
		events + `]}`))).View()
}

func TestShowingACardNotInTheHandAsksAboutTheHandFirst(t *testing.T) {
	v := fileView(`{"type": "suggestion", "player": "Bo", "cards": ["Plum", "Revolver", "Lounge"],
		"passes": ["Cy", "Di"], "shows": [{"player": "Ann"}]}`)
	if first := must(Questions(t.Context(), uncached, v))[0]; first.Kind != OwnHand || len(first.Answers) < 15 {
		t.Errorf("the first question is %+v", first)
	}
}

func TestEachSlipHasItsQuestion(t *testing.T) {
	v := fileView(`{"type": "suggestion", "player": "Ann", "cards": ["Plum", "Knife", "Hall"],
		"passes": [], "shows": [{"player": "Bo", "card": "Knife"}]},
		{"type": "suggestion", "player": "Ann", "cards": ["White", "Knife", "Lounge"],
		"passes": ["Bo"], "shows": [{"player": "Cy"}]}`)
	questions := must(Questions(t.Context(), uncached, v))
	for _, want := range []Topic{
		{WhoShowed, 3, 3, clue.Nobody}, {WhichCards, 3, 3, clue.Nobody}, {WhoAsked, 3, 3, clue.Nobody},
		{LookAgain, 3, 3, 1}, {CardSeen, 2, 2, clue.Nobody}, {IsItRight, 3, 3, clue.Nobody},
	} {
		if !slices.ContainsFunc(questions, func(q Question) bool { return q.Topic == want }) {
			t.Errorf("nobody is asked %+v", want)
		}
	}
	for _, q := range questions {
		for _, answer := range q.Answers {
			if left := must(Questions(t.Context(), uncached, answer.Apply(v))); len(left) > 0 {
				t.Errorf("%+v leaves %d questions", answer, len(left))
			}
		}
	}
}

func TestAnotherPlayersEntriesChangeNothing(t *testing.T) {
	p := solvertest.Play(seeded.Seed(1).Rand(), solvertest.Setup(solvertest.Deck(6, 6, 9), 4, clue.FirstAnswers), 12)
	must(p.Game.Record(clue.Event{Kind: clue.Has, Holder: 2, Cards: p.Deal[0].First().Set()}))
	read := func() (Report, []Question) {
		return must(Odds(t.Context(), uncached, p.View(0))), must(Questions(t.Context(), uncached, p.View(0)))
	}
	report, questions := read()
	p.Game.Forget("Bo")
	must(p.Game.Note("Cy", clue.Event{Kind: clue.Has, Holder: 3, Cards: p.Deal[0]}, 0))
	reportAfter, questionsAfter := read()
	if len(questions) == 0 || !reflect.DeepEqual(report, reportAfter) || !reflect.DeepEqual(questions, questionsAfter) {
		t.Errorf("%+v became %+v", questions, questionsAfter)
	}
}

func TestAPlantedSlipStaysAsTheLogGrows(t *testing.T) {
	for seed := range seeded.Seed(200) {
		v := classicGame(seed, 12).View
		whole, truth := Plant(v, 5, seed)
		early, _ := Plant(v.Moments()[6].View, 5, seed)
		if slices.Equal(whole.Entries, v.Entries) || !slices.Equal(truth.Apply(whole).Entries, v.Entries) ||
			!slices.Equal(whole.Entries[:len(early.Entries)], early.Entries) {
			t.Fatalf("seed %d: %+v", seed, truth)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Odds(ctx, uncached, classicGame(1, 10).View); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
