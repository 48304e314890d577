package solvertest

import (
	"bytes"
	"embed"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

//go:embed testdata/*.jsonl
var corpus embed.FS

// A Case is a game file with its exact answer.
type Case struct {
	Name   string          `json:"name"`
	Game   json.RawMessage `json:"game"`
	Expect struct {
		Consistent bool    `json:"consistent"`
		Deals      float64 `json:"deals"`
		// Odds maps card to holder to probability, and leaves out the impossible.
		Odds map[string]map[string]float64 `json:"odds"`
	} `json:"expect"`
	// Published lists the envelope cards that an outside source calls certain.
	Published []string `json:"published"`
}

// Cases reads one of the sets classic, variants, big and traps.
func Cases(tb testing.TB, set string) []Case {
	tb.Helper()
	data, err := corpus.ReadFile("testdata/" + set + ".jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	return decode(tb, data)
}

// Published reads other people's cases, and skips the test where they are absent.
func Published(tb testing.TB) []Case {
	tb.Helper()
	folder := os.Getenv("CLUEBOT_OUTSIDE_DATA")
	if folder == "" {
		tb.Skip("CLUEBOT_OUTSIDE_DATA is not set, so the published cases are not checked")
	}
	data, err := os.ReadFile(filepath.Join(folder, "published.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	return decode(tb, data)
}

func decode(tb testing.TB, data []byte) []Case {
	tb.Helper()
	var cases []Case
	for line := range bytes.Lines(data) {
		var c Case
		if err := json.Unmarshal(line, &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}
