package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// floors run from the top to the bottom, as in docs/methods/architecture.md.
var floors = []string{
	"main.go", "cli", "bot", "config", "storage", "reasoning", "montecarlo", "solver", "clue", "internal",
}

func floorOf(path string) int {
	top, _, _ := strings.Cut(path, "/")
	return slices.Index(floors, top)
}

// importFault says which rule an import breaks, if any.
func importFault(file, imported string) string {
	own, isOurs := strings.CutPrefix(imported, "cluebot/")
	switch {
	case strings.Contains(imported, "discordgo") && !strings.HasPrefix(file, "bot/discord/"):
		return "only bot/discord knows Discord"
	case !isOurs:
		return ""
	case floorOf(own) < floorOf(file):
		return "imports point down"
	case strings.HasPrefix(file, "internal/") && !strings.HasPrefix(file, own+"/"):
		return "internal holds only leaves"
	case strings.HasPrefix(file, "bot/cluegame/") && own == "bot/cluegame":
		return "drawing cannot see the game"
	case own == "config" && floorOf(file) > floorOf("bot"):
		return "settings are handed down"
	}
	return ""
}

func TestImportsKeepToTheFloors(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			fault := importFault(filepath.ToSlash(path), strings.Trim(spec.Path.Value, `"`))
			if fault != "" {
				t.Errorf("%s imports %s, but %s", path, spec.Path.Value, fault)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
