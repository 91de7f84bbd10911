package command

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec"
)

// showSecrets puts in place of each hidden value the one that its document has.
func showSecrets(d nodespec.Difference) {
	reveal := func(shown json.RawMessage, o *nodespec.Object, path string) json.RawMessage {
		if o == nil || !bytes.Contains(shown, []byte(`"(hidden)"`)) {
			return shown
		}
		value, err := o.Document().MarshalJSON()
		for _, step := range pathStep.FindAllStringSubmatch(path, -1) {
			value = childOf(value, step[1]+step[2])
		}
		if err != nil || value == nil {
			return shown
		}
		return value
	}
	for i, c := range d.Changes {
		d.Changes[i].Old, d.Changes[i].New = reveal(c.Old, d.Old, c.Path), reveal(c.New, d.New, c.Path)
	}
}

var pathStep = regexp.MustCompile(`\[([^\]]*)\]|([^.\[]+)`)

// childOf takes a member's name, in Terraform's spelling too, an index, or an item's key as in name=a. It gives nil for none.
func childOf(value json.RawMessage, step string) json.RawMessage {
	var members map[string]json.RawMessage
	if json.Unmarshal(value, &members) == nil {
		for name, member := range members {
			if members[step] == nil && strings.EqualFold(name, strings.ReplaceAll(step, "_", "")) {
				return member
			}
		}
		if members[step] == nil && step == "0" { // Terraform writes an object as a list of one
			return value
		}
		return members[step]
	}
	var items []json.RawMessage
	_ = json.Unmarshal(value, &items) // anything else has no children
	key, wanted, _ := strings.Cut(step, "=")
	for i, item := range items {
		if step == strconv.Itoa(i) || wanted != "" && strings.Trim(string(childOf(item, key)), `"`) == wanted {
			return item
		}
	}
	return nil
}
