package pseudo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

var files = token.NewFileSet()

// source has the type of every expression in the module, tests aside. Type
// errors are left to the compiler, so one broken package fails only its own tests.
var source = sync.OnceValues(func() (*types.Info, error) {
	listing, err := exec.Command("go", "list", "-e", "-export", "-deps", "-json=ImportPath,Dir,GoFiles,Export,DepOnly", "cluebot/...").Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	exports := map[string]string{}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	checker := types.Config{Importer: importer.ForCompiler(files, "gc", open), Error: func(error) {}}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var pkg struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
			DepOnly                 bool
		}
		if err := packages.Decode(&pkg); err != nil {
			return nil, err
		}
		if exports[pkg.ImportPath] = pkg.Export; pkg.DepOnly {
			continue
		}
		parsed := make([]*ast.File, len(pkg.GoFiles))
		for i, name := range pkg.GoFiles {
			if parsed[i], err = parser.ParseFile(files, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution); err != nil {
				return nil, err
			}
		}
		_, _ = checker.Check(pkg.ImportPath, files, parsed, info)
	}
	return info, nil
})

const sentenceType = "cluebot/internal/presentation/text.Sentence"

func is(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.String() == name
}
