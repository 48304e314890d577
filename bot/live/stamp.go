package live

import (
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"reflect"
	"strconv"

	"cluebot/internal/i18n"
)

// A Stamp is a hash of a model.
type Stamp uint64

// StampOf takes in every field of a model, exported or not, so none can be
// forgotten. A value with a JSON form of its own counts as that. It panics on a
// map or a function, which is no plain data.
func StampOf[M any](model M) Stamp {
	return sum(appendValue(make([]byte, 0, 4096), reflect.ValueOf(&model).Elem()))
}

// StampOfText is for stamps that are stored and compared across releases.
func StampOfText(s string) Stamp {
	quoted, _ := json.Marshal(s) // a string always encodes
	return sum(append(quoted, '\n'))
}

func sum(data []byte) Stamp {
	hash := fnv.New64a()
	hash.Write(data)
	return Stamp(hash.Sum64())
}

func appendValue(b []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return strconv.AppendBool(b, v.Bool())
	case v.CanInt():
		return binary.AppendVarint(b, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(b, v.Uint())
	case kind == reflect.String:
		return append(binary.AppendUvarint(b, uint64(v.Len())), v.String()...)
	case kind == reflect.Slice || kind == reflect.Array:
		b = binary.AppendUvarint(b, uint64(v.Len()))
		for i := range v.Len() {
			b = appendValue(b, v.Index(i))
		}
		return b
	case kind == reflect.Struct:
		for i := range v.NumField() {
			b = appendValue(b, v.Field(i))
		}
		return b
	case kind != reflect.Pointer && kind != reflect.Interface:
		panic("a model cannot hold a " + kind.String())
	case v.IsNil():
		return append(b, 0)
	}
	if v.CanInterface() && v.Type().Implements(reflect.TypeFor[json.Marshaler]()) {
		data, _ := v.Interface().(json.Marshaler).MarshalJSON() // it is stored in this form
		return append(b, data...)
	}
	return appendValue(append(b, 1), v.Elem())
}

// Stamps are those of a game's surfaces at one time.
type Stamps []stamped

type stamped struct {
	audience Audience
	stamp    Stamp
}

// StampsOf takes the stamps of a game's surfaces.
func StampsOf(game Subject) (all Stamps) {
	for _, s := range game.Surfaces() {
		all = append(all, stamped{s.audience, s.stamp(game)})
	}
	return all
}

// stamp also changes with the language and the occasion, and when someone asks for the message to be posted afresh.
func (s Surface) stamp(game Subject) Stamp {
	stamp := s.model + s.occasion + Stamp(game.Message(s.audience).Reposts)
	if t := languageOf(game, s.audience); t != i18n.English {
		stamp += StampOfText(string(t))
	}
	return stamp
}
