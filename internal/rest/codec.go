package rest

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
)

// Codec converts a string of the model to and from another JSON value.
// Its errors say what is wanted, and must not repeat the value.
type Codec struct {
	// Write returns the REST value, or nil to leave it out without a word.
	// An error leaves it out with a warning.
	Write func(text string) (any, error)
	// Read returns the model's text. The default reads a JSON string.
	Read func(value json.RawMessage) (string, error)
}

func (c *Codec) fits(t reflect.Type) bool {
	if c == Settings {
		return t == reflect.TypeFor[map[string]string]()
	}
	return c == nil || t.Kind() == reflect.String
}

// Base64 is for text that the provider passes through [EncodeBase64].
var Base64 = &Codec{
	Write: func(text string) (any, error) { return EncodeBase64(text), nil },
	Read: func(value json.RawMessage) (string, error) {
		var text string
		if json.Unmarshal(value, &text) != nil {
			return "", errString
		}
		// Spot's examples leave out the padding. Without it the text would be encoded a second time.
		for _, padding := range [...]string{"", "=", "=="} {
			if isBase64(text + padding) {
				return text + padding, nil
			}
		}
		return text, nil
	},
}

func isBase64(text string) bool {
	_, err := base64.StdEncoding.DecodeString(text)
	return err == nil
}

// EncodeBase64 encodes text that is not base64 yet, as the provider does with user data.
func EncodeBase64(text string) string {
	if isBase64(text) {
		return text
	}
	return base64.StdEncoding.EncodeToString([]byte(text))
}

// Bool is for a boolean that the provider spells "true" or "false".
var Bool = &Codec{
	Write: func(text string) (any, error) {
		if text != "true" && text != "false" {
			return nil, errBool
		}
		return text == "true", nil
	},
	Read: func(value json.RawMessage) (string, error) {
		if text := string(value); text == "true" || text == "false" {
			return text, nil
		}
		return "", errBool
	},
}

// Int is for a whole number that the provider spells as a string.
var Int = &Codec{
	Write: func(text string) (any, error) {
		n, err := strconv.Atoi(text)
		if err != nil {
			return nil, errInt
		}
		return n, nil
	},
	Read: func(value json.RawMessage) (string, error) {
		if _, err := strconv.Atoi(string(value)); err != nil {
			return "", errInt
		}
		return string(value), nil
	},
}

var (
	errBool   = errors.New("must be true or false")
	errString = errors.New("must be a string")
	errInt    = errors.New("must be a whole number")
)

// When writes only the texts that pass the test.
func When(test func(text string) bool) *Codec {
	return &Codec{Write: func(text string) (any, error) {
		if !test(text) {
			return nil, nil
		}
		return text, nil
	}}
}
