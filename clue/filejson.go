package clue

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cluebot/internal/i18n"
)

// decodeGameFile does not use encoding/json, which lets a repeated key replace
// the first and cannot say where an unknown one is.
func decodeGameFile(data []byte) (*fileJSON, error) {
	in := &fileJSON{}
	anyCase := json.MatchCaseInsensitiveNames(true)
	err := json.Unmarshal(data, in, anyCase, json.RejectUnknownMembers(true))
	if err != nil && in.Format == nil {
		// A newer format explains any other fault, so look for it further on.
		var header struct{ Format *int }
		if json.Unmarshal(data, &header, anyCase) == nil {
			in.Format = header.Format
		}
	}
	switch {
	case in.Format != nil && *in.Format > fileFormat:
		return nil,
			i18n.Refuse("This file is in format {format}, and this version reads format {known}. Update Cluebot.",
				*in.Format, fileFormat)
	case err != nil:
		return nil, explainJSON(data, err)
	case in.Format == nil || *in.Format != fileFormat:
		return nil, i18n.Refuse("A game file needs \"format\": {format}. Add that, or correct it.", fileFormat)
	}
	return in, nil
}

func explainJSON(data []byte, err error) error {
	var meaning *json.SemanticError
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &meaning):
		return placeInFile(data, meaning.ByteOffset, meaning.JSONPointer, explainMeaning(meaning))
	case errors.As(err, &syntax):
		return placeInFile(data, syntax.ByteOffset, syntax.JSONPointer, explainSyntax(syntax.Err, syntax.JSONPointer))
	}
	return explainSyntax(err, "")
}

// placeInFile puts before a cause its line, and the entry if the line is in one.
func placeInFile(data []byte, offset int64, pointer jsontext.Pointer, cause error) error {
	line := 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
	if path := slices.Collect(pointer.Tokens()); len(path) > 1 && keyword(path[0]) == "events" {
		if i, err := strconv.Atoi(path[1]); err == nil {
			return i18n.Refuse("Entry {entry}, line {line}: {cause}", i+1, line, cause)
		}
	}
	return i18n.Refuse("Line {line}: {cause}", line, cause)
}

func explainSyntax(err error, at jsontext.Pointer) error {
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return i18n.Refuse("The key “{key}” is there twice. Keep one.", i18n.Typed(at.LastToken()))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return i18n.Refuse("The file stops before its JSON is complete. Copy the whole file again.")
	}
	return i18n.Refuse("This is not valid JSON: {detail}.", fmt.Sprintf("%.200v", err))
}

func explainMeaning(err *json.SemanticError) error {
	key := err.JSONPointer.LastToken()
	if errors.Is(err, json.ErrUnknownName) {
		return i18n.Refuse("The key “{key}” is unknown. Correct its spelling, or remove it.", i18n.Typed(key))
	}
	ofValue, ofItem := shouldBe(err.GoType)
	if _, notIndex := strconv.Atoi(key); notIndex == nil {
		return i18n.Refuse(ofItem, i18n.Typed(err.JSONPointer.Parent().LastToken()))
	}
	return i18n.Refuse(ofValue, i18n.Typed(key))
}

func shouldBe(t reflect.Type) (ofValue, ofItem i18n.Sentence) {
	if t == nil {
		return "“{key}” should be another kind of value.", "Each item of “{key}” should be another kind of value."
	}
	switch t.Kind() {
	case reflect.Int:
		return "“{key}” should be a whole number.", "Each item of “{key}” should be a whole number."
	case reflect.Bool:
		return "“{key}” should be true or false.", "Each item of “{key}” should be true or false."
	case reflect.String:
		return "“{key}” should be text in double quotes.", "Each item of “{key}” should be text in double quotes."
	case reflect.Slice:
		return "“{key}” should be a list in square brackets.",
			"Each item of “{key}” should be a list in square brackets."
	default:
		return "“{key}” should be an object in curly brackets.",
			"Each item of “{key}” should be an object in curly brackets."
	}
}
