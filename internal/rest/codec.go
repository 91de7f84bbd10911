package rest

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// Codec converts a string of the model to and from another JSON value.
// Its errors say what is wanted, and must not repeat the value.
type Codec struct {
	// write returns the REST value, or nil to leave it out without a word.
	// An error leaves it out with a warning.
	write func(text string) (any, error)
	// read returns the model's text. Without it the decoder reads a string.
	read func(value *document.Node) (string, error)
}

// Base64 is for text that the provider passes through [EncodeBase64].
var Base64 = &Codec{
	write: func(text string) (any, error) { return EncodeBase64(text), nil },
	read: func(value *document.Node) (string, error) {
		if value.Class != document.String {
			return "", errors.New("must be a string")
		}
		// Spot's examples leave out the padding. Without it the text would be encoded a second time.
		for _, padding := range [...]string{"", "=", "=="} {
			if padded := value.Text + padding; EncodeBase64(padded) == padded {
				return padded, nil
			}
		}
		return value.Text, altered("this is not base64, so it is written back encoded")
	},
}

// EncodeBase64 encodes text that is not base64 yet, as the provider does with user data.
func EncodeBase64(text string) string {
	if _, err := base64.StdEncoding.DecodeString(text); err == nil {
		return text
	}
	return base64.StdEncoding.EncodeToString([]byte(text))
}

// Bool and Int are for a boolean and a whole number that the provider spells as a string.
var (
	Bool = unquoted("true or false", func(text string) (any, bool) { return text == "true", text == "true" || text == "false" })
	Int  = unquoted("a whole number", func(text string) (any, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil
	})
)

func unquoted(what string, parse func(text string) (any, bool)) *Codec {
	wrong := errors.New("must be " + what)
	return &Codec{
		write: func(text string) (any, error) {
			if value, ok := parse(text); ok {
				return value, nil
			}
			return nil, wrong
		},
		read: func(value *document.Node) (string, error) {
			if _, ok := parse(value.Spelled()); ok && value.Class != document.String {
				return value.Spelled(), nil
			}
			return "", wrong
		},
	}
}

// When writes only the texts that pass the test.
func When(test func(text string) bool) *Codec {
	return &Codec{write: func(text string) (any, error) {
		if !test(text) {
			return nil, nil
		}
		return text, nil
	}}
}

// OneOf is for a word of which the vendor's client refuses any but these.
func OneOf(words ...string) *Codec {
	wrong := errors.New("must be one of " + strings.Join(words, ", "))
	return &Codec{write: func(text string) (any, error) {
		if !slices.Contains(words, text) {
			return nil, wrong
		}
		return text, nil
	}}
}

// altered comes with a text that is read all the same, and says how it would be written back.
type altered string

func (a altered) Error() string { return string(a) }

// Settings is for a map of strings that is a free-form object in REST. A list
// or an object there is its JSON text in the model.
var Settings = &Codec{
	write: func(text string) (any, error) {
		if isJSONContainer(text) {
			return json.RawMessage(text), nil
		}
		return text, nil
	},
	read: func(value *document.Node) (string, error) {
		if !value.IsScalar() {
			text, err := document.AppendJSON(nil, value)
			return unescapeHTML.Replace(string(text)), err
		}
		if value.Class != document.String || isJSONContainer(value.Text) {
			return value.Text, altered("kept as text, which is written back in another JSON type")
		}
		return value.Text, nil
	},
}

// unescapeHTML keeps a URL readable. The first pair passes over an escaped backslash.
var unescapeHTML = strings.NewReplacer(`\\`, `\\`, `\u0026`, "&", `\u003c`, "<", `\u003e`, ">")

func isJSONContainer(text string) bool {
	return (strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")) && json.Valid([]byte(text))
}
