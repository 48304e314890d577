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
		return nil, refuse("This file is in format %d, and this version reads format %d. Update Cluebot.", *in.Format, fileFormat)
	case err != nil:
		return nil, explainJSON(data, err)
	case in.Format == nil || *in.Format != fileFormat:
		return nil, refuse("A game file needs \"format\": %d. Add that, or correct it.", fileFormat)
	}
	return in, nil
}

func explainJSON(data []byte, err error) error {
	var meaning *json.SemanticError
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &meaning):
		where := placeInFile(data, meaning.ByteOffset, meaning.JSONPointer)
		if errors.Is(err, json.ErrUnknownName) {
			return refuse("%s: The key “%.40s” is unknown. Correct its spelling, or remove it.", where, meaning.JSONPointer.LastToken())
		}
		return refuse("%s: %s should be %s.", where, valueName(meaning.JSONPointer), typeName(meaning.GoType))
	case errors.As(err, &syntax):
		where := placeInFile(data, syntax.ByteOffset, syntax.JSONPointer)
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return refuse("%s: The key “%.40s” is there twice. Keep one.", where, syntax.JSONPointer.LastToken())
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return refuse("%s: The file stops before its JSON is complete. Copy the whole file again.", where)
		}
		return refuse("%s: This is not valid JSON: %.200v.", where, syntax.Err)
	}
	return refuse("This is not valid JSON: %.200v.", err)
}

// placeInFile names a line, and the entry if the line is in one.
func placeInFile(data []byte, offset int64, pointer jsontext.Pointer) string {
	line := 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
	if path := slices.Collect(pointer.Tokens()); len(path) > 1 && keyword(path[0]) == "events" {
		if i, err := strconv.Atoi(path[1]); err == nil {
			return fmt.Sprintf("Entry %d, line %d", i+1, line)
		}
	}
	return fmt.Sprintf("Line %d", line)
}

func valueName(pointer jsontext.Pointer) string {
	if _, err := strconv.Atoi(pointer.LastToken()); err == nil {
		return fmt.Sprintf("Each item of “%.40s”", pointer.Parent().LastToken())
	}
	return fmt.Sprintf("“%.40s”", pointer.LastToken())
}

func typeName(t reflect.Type) string {
	if t == nil {
		return "another kind of value"
	}
	switch t.Kind() {
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text in double quotes"
	case reflect.Slice:
		return "a list in square brackets"
	default:
		return "an object in curly brackets"
	}
}
