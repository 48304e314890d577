package picture

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var folder = flag.String("pictures", "", "write the test pictures to this folder")

type scene struct {
	name    string
	view    clue.View
	table   *solver.Table
	history []Point
}

func (s scene) sheet() Sheet { return Sheet{View: s.view, Table: s.table, Detail: AllOdds} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func seated(deck *clue.Deck, names ...string) clue.Setup {
	setup := solvertest.Setup(deck, len(names), clue.FirstAnswers)
	for seat, name := range names {
		setup.Players[seat].Name = name
	}
	return setup
}

func played(tb testing.TB, name string, setup clue.Setup, turns int) scene {
	v := solvertest.Play(rand.New(rand.NewPCG(1, 2)), solvertest.Counted(setup), turns).View(1)
	s := scene{name: name, view: v}
	var after clue.EntryID
	for i := range len(v.Entries) + 1 {
		if i < len(v.Entries) && !v.Entries[i].IsTurn() {
			continue
		}
		s.table = must(solver.Solve(tb.Context(), v.With(v.Entries[:i])))
		point := Point{After: after}
		for c := range point.Envelope {
			point.Envelope[c] = s.table.Odds[c][clue.Envelope]
		}
		s.history = append(s.history, point)
		if i < len(v.Entries) {
			after = v.Entries[i].ID
		}
	}
	return s
}

// limits is the largest and busiest picture, so its odds are noise and not a solved game.
func limits() scene {
	var categories []clue.Category
	for i, size := range []int{25, 13, 13, 12, 1} {
		category := clue.Category{Name: fmt.Sprintf("The long and winding category number %03d", i)}
		for c := range size {
			category.Cards = append(category.Cards, fmt.Sprintf("The Most Honourable Marchioness of %d-%03d", i, c))
		}
		categories = append(categories, category)
	}
	var names []string
	for seat := range clue.MaxSeats {
		names = append(names, fmt.Sprintf("Wilhelmina Wolfeschlegelsteinhausen %04d", seat))
	}
	s := scene{name: "limits", view: clue.View{Setup: seated(must(clue.NewDeck(categories)), names...), Viewer: 9}}
	s.view.FaceDown = 2
	s.table = &solver.Table{Consistent: true, Sampled: true, Margin: 0.012}
	s.table.Unsettled[2] = clue.Holder(3).Set()
	s.history = make([]Point, 60)
	rng := rand.New(rand.NewPCG(3, 4))
	for c := range clue.MaxCards {
		s.table.Possible[c] = s.view.Holders()
		for h := range clue.MaxHolders {
			s.table.Odds[c][h] = rng.Float64()
		}
		for i := range s.history {
			s.history[i].After, s.history[i].Envelope[c] = clue.EntryID(8*i), rng.Float64()*float64(i+c)/130
		}
	}
	return s
}

func scenes(tb testing.TB) []scene {
	names := []string{"Alice", "Bob", "Carmen", "Dmitri", "Eve", "Farouk", "Grace", "Hannah", "Ivan", "Joan"}
	classic := must(clue.FindEdition("classic")).Deck
	foreign := seated(must(clue.NewDeck([]clue.Category{
		{Name: "容疑者", Cards: []string{"赤井", "Señora Muñoz", "Полковник", "👻"}},
		{Name: "Armes", Cards: []string{"Clé à molette", "Knife 🔪", "ロープ", "Δηλητήριο", "Corde", "Épée"}},
	})), "Zoë", "美咲", "🎲", "Ann ❤️")
	foreign.FaceUp, foreign.FaceDown = clue.Card(8).Set(), 1
	return []scene{
		played(tb, "classic-3", seated(classic, names[:3]...), 12),
		played(tb, "classic-6", seated(classic, names[:6]...), 14),
		played(tb, "30-cards-10", seated(solvertest.Deck(10, 8, 12), names...), 2),
		played(tb, "scripts", foreign, 0),
		limits(),
	}
}

// decode reads a picture back, and writes it out if asked to.
func decode(name string, file chat.File) image.Image {
	if *folder != "" {
		must(0, os.WriteFile(filepath.Join(*folder, name+"-"+file.Name), file.Data, 0o600))
	}
	return must(png.Decode(bytes.NewReader(file.Data)))
}

func BenchmarkPictures(b *testing.B) {
	for _, s := range scenes(b) {
		run := func(kind string, draw func() (chat.File, error)) {
			b.Run(kind+"/"+s.name, func(b *testing.B) {
				b.ReportAllocs()
				file := must(draw())
				for b.Loop() {
					file = must(draw())
				}
				b.ReportMetric(float64(len(file.Data))/1000, "KB")
			})
		}
		run("heatmap", func() (chat.File, error) { return HeatMap(i18n.InEnglish, s.sheet()) })
		run("odds", func() (chat.File, error) { return Poster(i18n.InEnglish, s.view.Deck, s.table) })
		run("chart", func() (chat.File, error) { return Chart(i18n.InEnglish, s.view, s.history) })
	}
}
