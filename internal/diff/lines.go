package diff

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nodespec/nodespec/internal/suggest"
)

// scriptLines returns the lines of a boot script, which may be in base64. There
// are none for no value. ok is false for a value whose lines cannot be told.
func scriptLines(values []reflect.Value) (lines []string, ok bool) {
	if len(values) != 1 {
		return nil, false
	}
	v := reflect.Indirect(values[0])
	if !v.IsValid() {
		return nil, true
	}
	if v.Kind() != reflect.String || suggest.IsSecret(v.String()) {
		return nil, false
	}
	text := v.String()
	if data, err := base64.StdEncoding.DecodeString(text); err == nil && len(data) >= shortestEncoded {
		if !utf8.Valid(data) { // it is compressed, or a digest
			return nil, false
		}
		text = string(data)
	}
	return slices.Collect(strings.Lines(text)), true
}

// shortestEncoded, in bytes, keeps a plain word such as "true" from being read as base64.
const shortestEncoded = 6

// changedLines counts as a line-by-line diff does, in two versions of a script.
func changedLines(old, updated []reflect.Value) (added, removed int) {
	was, oldKnown := scriptLines(old)
	now, newKnown := scriptLines(updated)
	if !oldKnown || !newKnown {
		return 0, 0
	}
	for len(was) > 0 && len(now) > 0 && was[0] == now[0] {
		was, now = was[1:], now[1:]
	}
	for len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	kept := commonLines(was, now)
	return len(now) - kept, len(was) - kept
}

// commonLines returns the length of the longest common subsequence. Past a size
// that no cloud takes as user data it returns 0, so that time stays in step.
func commonLines(a, b []string) int {
	const mostPairs = 4 << 20
	if len(a)*len(b) > mostPairs {
		return 0
	}
	longest := make([]int, len(b)+1) // by prefix of b, for the lines of a so far
	for _, line := range a {
		diagonal := 0
		for j := range b {
			length := max(longest[j], longest[j+1])
			if line == b[j] {
				length = diagonal + 1
			}
			diagonal, longest[j+1] = longest[j+1], length
		}
	}
	return longest[len(b)]
}
