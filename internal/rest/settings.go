package rest

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Settings is for a map of strings that is a free-form object in REST. A list
// or an object there is its JSON text in the model. Any other value that would
// not be written back in its own type is read as text, with a warning.
var Settings = new(Codec)

func (f *findings) writeSettings(settings map[string]string, path *field.Path) map[string]any {
	object := make(map[string]any, len(settings))
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		switch text := settings[key]; {
		case !utf8.ValidString(key) || !utf8.ValidString(text):
			f.fail(path.Key(key), "must be UTF-8 text")
		case isJSONContainer(text):
			object[key] = json.RawMessage(text)
		default:
			object[key] = text
		}
	}
	return object
}

func (f *findings) readSettings(raw json.RawMessage, v reflect.Value, path *field.Path) {
	object, settings := f.split(raw, path), map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		var compact bytes.Buffer
		if json.Compact(&compact, object[key]) != nil {
			continue // a null
		}
		text := compact.String()
		if isString := json.Unmarshal(object[key], &text) == nil; isString == isJSONContainer(text) {
			f.warn(path.Key(key), codeNotCarried, "kept as text, which is written back in another JSON type")
		}
		settings[key] = text
	}
	v.Set(reflect.ValueOf(settings))
}

func isJSONContainer(text string) bool {
	return (strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")) && json.Valid([]byte(text))
}
