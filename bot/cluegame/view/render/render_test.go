package render

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/width"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var english = Words{i18n.InEnglish}

// screenWidth measures a line by Unicode's own table, apart from the library that lays it out.
func screenWidth(line string) (n int) {
	for _, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		if !unicode.Is(unicode.Mn, r) {
			n++
		}
	}
	return n
}

func TestTablesStayAlignedInside26Columns(t *testing.T) {
	deck, err := clue.NewDeck([]clue.Category{
		{Name: "Wer", Cards: []string{"Frau Weiß", "Zoe\u0308", "緑のおじさんとその長い名前", "🔥", "🔥 Hot 👩‍🎨", "מרים"}},
		{
			Name: "Was", Cards: []string{
				"```", "An extremely long name, one", "An extremely long name, two", "칼", "Нож", "Rope",
			},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, names := range [][]string{
		{"Émile", "美咲", "🎲 Dice", "Олег", "Bo", "`x`"},
		{"Ann", "Anna", "😀", "Enid", "Bo", "Cy"},
		{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"},
	} {
		for _, faceDown := range []int{0, 1} {
			setup := solvertest.Setup(deck, len(names), clue.FirstAnswers)
			setup.FaceDown = faceDown
			for seat, name := range names {
				setup.Players[seat].Name = name
			}
			v := solvertest.Play(rand.New(rand.NewPCG(1, 2)), setup, 3).View(0)
			table, err := solver.Solve(t.Context(), v)
			if err != nil {
				t.Fatal(err)
			}
			checkGrid(t, english.Marks(v, table))
			checkGrid(t, english.Odds(v, table))
		}
	}
}

func checkGrid(t *testing.T, sections []ui.Section) {
	t.Helper()
	key := sections[len(sections)-1].Key
	if !strings.Contains(key, "An extremely long name, one") || !strings.Contains(key, "🔥") {
		t.Errorf("the key leaves out names that the table cannot show:\n%s", key)
	}
	for _, section := range sections {
		whole := strings.Join(section.Lines, "\n")
		for _, line := range section.Lines {
			if n := screenWidth(line); line != "" && (n > 26 || n != screenWidth(section.Lines[0])) {
				t.Errorf("a line of %d columns in:\n%s", n, whole)
			}
		}
		if strings.ContainsAny(whole, "`🔥🎲😀") {
			t.Errorf("a backtick or an emoji in:\n%s", whole)
		}
	}
}

func TestNothingUncertainIsShownAsCertain(t *testing.T) {
	for p, want := range map[float64][2]string{
		1e-300: {"under 1%", "<1"}, 0.004: {"under 1%", "<1"}, 0.5: {"50%", "50"}, 0.996: {"over 99%", "99"},
	} {
		if got := [2]string{english.Percent(p), Cell(p)}; got != want {
			t.Errorf("%g is shown as %q, want %q", p, got, want)
		}
	}
}

func TestPagesKeepEveryWordInOrder(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		doc, count := ui.Doc{Title: "T", Game: strings.Repeat("😀", rng.IntN(400))}, 0
		for range rng.IntN(12) {
			section := ui.Section{Code: rng.IntN(3) == 0}
			for range rng.IntN(40) {
				var line strings.Builder
				for range 1 + rng.IntN([]int{5, 30, 900}[rng.IntN(3)]) {
					count++
					fmt.Fprintf(&line, "w%d ", count)
				}
				section.Lines = append(section.Lines, line.String())
			}
			doc.Add(section)
		}
		seen := 0
		for _, page := range doc.Pages(i18n.InEnglish) {
			total := 0
			for _, embed := range page.Embeds {
				total += chat.Length(embed.Title + embed.Description)
				if chat.Length(embed.Description) > 4096 || total > 6000 ||
					strings.Count(embed.Description, "```")%2 != 0 {
					t.Fatalf("seed %d: an embed of %d in a page of %d", seed, chat.Length(embed.Description), total)
				}
				for word := range strings.FieldsSeq(embed.Description) {
					if word == fmt.Sprint("w", seen+1) {
						seen++
					}
				}
			}
		}
		if seen != count {
			t.Errorf("seed %d: found %d of %d words", seed, seen, count)
		}
	}
}

func TestEscapedTextReadsBackAsTyped(t *testing.T) {
	for _, text := range []string{
		"Kwik-E-Mart", "- item", "# big", "> quote", "||x||",
		"<@1> @here", "[a](https://b.example)", `a\*b`, "`c`", ":smile:",
	} {
		escaped := chat.Escape(text)
		if chat.Plain(escaped) != text || escaped == text && text != "Kwik-E-Mart" {
			t.Errorf("%q is escaped as %q", text, escaped)
		}
	}
}
