package ui

import (
	"encoding"
	"fmt"
	"iter"
	"net/url"
	"reflect"
	"strconv"

	"github.com/gorilla/schema"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// Arguments are a struct whose fields have tags like `arg:"name"`. A field is a
// string, a bool, an integer, a set of cards, a [Phrase], or a
// type that marshals as text. A pointer tells a zero from an argument left out.

// A Phrase is free text that knows its option, so that a question can offer it reworded.
type Phrase struct{ option, Text string }

// As is the change to a request that would make the phrase read otherwise.
func (p Phrase) As(reworded string) chat.Options { return chat.Options{p.option: reworded} }

// A UserArg is an option that names a person, as a mention.
type UserArg string

// A FileArg is an option whose content the request fetches.
type FileArg string

func fields[A any]() iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for _, field := range reflect.VisibleFields(reflect.TypeFor[A]()) {
			if option, tagged := field.Tag.Lookup("arg"); tagged && !yield(option, field) {
				return
			}
		}
	}
}

// OptionType says how a command's option is typed in. It panics if A has no such argument.
func OptionType[A any](name string) chat.OptionType {
	for option, field := range fields[A]() {
		if option != name {
			continue
		}
		switch field.Type {
		case reflect.TypeFor[bool](), reflect.TypeFor[*bool]():
			return chat.BoolOption
		case reflect.TypeFor[int](), reflect.TypeFor[*int]():
			return chat.IntOption
		case reflect.TypeFor[UserArg]():
			return chat.UserOption
		case reflect.TypeFor[FileArg]():
			return chat.FileOption
		}
		return chat.TextOption
	}
	panic(fmt.Sprintf("%v has no argument %s", reflect.TypeFor[A](), name))
}

// Encode writes the arguments that are not zero.
func Encode[A any](args A) chat.Options {
	options := chat.Options{}
	for option, field := range fields[A]() {
		if value := reflect.ValueOf(args).FieldByIndex(field.Index); !value.IsZero() {
			options[option] = write(reflect.Indirect(value))
		}
	}
	return options
}

func write(v reflect.Value) string {
	if marshaler, ok := v.Interface().(encoding.TextMarshaler); ok {
		written, _ := marshaler.MarshalText() // every value of an argument can be written
		return string(written)
	}
	switch {
	case v.Type() == reflect.TypeFor[Phrase]():
		return v.Interface().(Phrase).Text
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.Type() == reflect.TypeFor[clue.CardSet]():
		return strconv.FormatUint(v.Uint(), 16)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	}
	return v.String()
}

var decoder = newDecoder()

func newDecoder() *schema.Decoder {
	d := schema.NewDecoder()
	d.SetAliasTag("arg")
	d.RegisterConverter(clue.CardSet(0), func(hexadecimal string) reflect.Value {
		n, err := strconv.ParseUint(hexadecimal, 16, 64)
		if err != nil {
			return reflect.Value{}
		}
		return reflect.ValueOf(clue.CardSet(n))
	})
	return d
}

// Decode reads arguments. Options that A lacks are ignored.
func Decode[A any](options chat.Options) (args A, err error) {
	for option, field := range fields[A]() {
		given := options[option]
		switch {
		case given == "":
		case field.Type == reflect.TypeFor[Phrase]():
			reflect.ValueOf(&args).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(Phrase{option, given}))
		case decoder.Decode(&args, url.Values{option: {given}}) == nil:
		case OptionType[A](option) == chat.IntOption:
			return args, i18n.Refuse("{option} must be a whole number, and “{typed}” is not.",
				option, i18n.Typed(given))
		default:
			return args, ErrStale // nobody types the other kinds
		}
	}
	return args, nil
}
