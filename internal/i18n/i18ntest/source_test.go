package i18ntest

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/i18n"
)

func expressions(t *testing.T) map[ast.Expr]types.TypeAndValue {
	t.Helper()
	module, err := source()
	if err != nil {
		t.Fatal(err)
	}
	all := map[ast.Expr]types.TypeAndValue{}
	for _, pkg := range module {
		maps.Copy(all, pkg.TypesInfo.Types)
	}
	return all
}

func position(e ast.Expr) token.Position {
	module, _ := source()
	return module[0].Fset.Position(e.Pos())
}

func within(e ast.Expr, folders ...string) bool {
	return slices.Contains(folders, filepath.Base(filepath.Dir(position(e).Filename)))
}

func TestEverySentenceGetsItsArguments(t *testing.T) {
	typed, checked := expressions(t), 0
	for e := range typed {
		call, isCall := e.(*ast.CallExpr)
		if !isCall || call.Ellipsis.IsValid() {
			continue
		}
		f, isFunc := typed[call.Fun].Type.(*types.Signature)
		if !isFunc || !f.Variadic() ||
			!types.IsInterface(f.Params().At(f.Params().Len()-1).Type().(*types.Slice).Elem()) {
			continue
		}
		at := f.Params().Len() - 2
		if at < 0 || !is(f.Params().At(at).Type(), sentenceType) || typed[call.Args[at]].Value == nil {
			continue
		}
		checked++
		s := i18n.Sentence(constant.StringVal(typed[call.Args[at]].Value))
		if got, want := len(call.Args)-at-1, len(s.Placeholders()); got != want {
			t.Errorf("%s: %q takes %d arguments, and gets %d", position(e), s, want, got)
		}
	}
	if checked < 100 {
		t.Errorf("only %d calls were found", checked)
	}
}

func TestNoSentenceIsMadeAtRunTime(t *testing.T) {
	typed := expressions(t)
	for e, result := range typed {
		if result.Value != nil || !is(result.Type, sentenceType) || within(e, "i18n", "i18ntest") {
			continue
		}
		call, isCall := e.(*ast.CallExpr)
		if _, joined := e.(*ast.BinaryExpr); joined || isCall && typed[call.Fun].IsType() {
			t.Errorf("%s: a sentence must be a constant", position(e))
		}
	}
}

// This fails when a new sentence can be mistaken for one that an InputError is made from.
func TestEveryInputErrorIsRecognised(t *testing.T) {
	p, checked := Printer(t), 0
	for e, result := range expressions(t) {
		isRefusal := is(result.Type, inputErrorType) || is(result.Type, sentenceType) && within(e, "clue", "montecarlo")
		if result.Value == nil || !isRefusal {
			continue
		}
		checked++
		s := i18n.Sentence(constant.StringVal(result.Value))
		var args []any
		for i := range s.Placeholders() {
			args = append(args, fmt.Sprint("Ann ", i))
		}
		if got, _ := p.Refusal(clue.InputError(i18n.InEnglish.Say(s, args...))); got != p.Say(s, args...) {
			t.Errorf("%s: %q is translated as %q", position(e), s, got)
		}
	}
	if checked < 100 {
		t.Errorf("only %d refusals were found", checked)
	}
}
