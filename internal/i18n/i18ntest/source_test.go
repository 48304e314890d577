package i18ntest

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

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

// A refusal without a button must be one that the reader mends by typing again, or cannot mend at all.
func TestEveryRefusalHasAButtonOrNeedsNone(t *testing.T) {
	// These commands need options, or cannot be taken back, so no button can stand for them.
	typedOnly := strings.NewReplacer("/clue leave", "", "/pentago resign", "")
	command := regexp.MustCompile(`/(clue|pentago|daily)\b`)
	typed, checked := expressions(t), 0
	for e := range typed {
		call, isCall := e.(*ast.CallExpr)
		if !isCall || within(e, "console") || len(call.Args) == 0 || typed[call.Args[0]].Value == nil {
			continue
		}
		maker := types.ExprString(call.Fun)
		if !slices.Contains([]string{"i18n.Refuse", "i18n.Retype.Refuse", "i18n.Wait.Refuse"}, maker) {
			continue
		}
		checked++
		sentence := constant.StringVal(typed[call.Args[0]].Value)
		if command.MatchString(typedOnly.Replace(sentence)) {
			t.Errorf("%s: %q sends its reader to a command. Name a way out.", position(e), sentence)
		}
		if maker != "i18n.Wait.Refuse" && inNeed(e) {
			t.Errorf("%s: %q refuses no input. Name a way out, or Wait.", position(e), sentence)
		}
	}
	if checked < 100 {
		t.Errorf("only %d refusals were found", checked)
	}
}

// inNeed reports whether an expression is in a function that judges only a caller and a game.
func inNeed(e ast.Expr) bool {
	module, _ := source()
	for _, pkg := range module {
		for _, object := range pkg.TypesInfo.Defs {
			f, isFunc := object.(*types.Func)
			if !isFunc || f.Scope() == nil || !f.Scope().Contains(e.Pos()) {
				continue
			}
			params := f.Signature().Params()
			return params.Len() == 2 && is(params.At(0).Type(), "cluebot/bot/engine.Caller") &&
				params.At(1).Type() != types.Typ[types.String]
		}
	}
	return false
}
