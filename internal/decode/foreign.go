package decode

import (
	"encoding/json"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/quantity"
)

// foreign leaves a value to encoding/json: one with a form of its own, an
// interface, bytes, or a scalar that stands inside a string.
func (d *decoder) foreign(t *plan.Type, holder *plan.Field, n *document.Node, v reflect.Value) bool {
	data, err := document.AppendJSON(nil, n)
	switch {
	case err != nil:
		return d.refuse(n, err.Error())
	case holder.Quoted && n.Class != document.String:
		return d.refuse(n, "must be "+wanted(t)+", written inside a string")
	case holder.Quoted && n.Text == "null":
		return false
	case holder.Quoted && n.Text != strings.TrimSpace(n.Text):
		return d.refuse(n, d.shown(t, written(n)+": ")+"must be "+wanted(t)+", without blanks around it")
	case holder.Quoted:
		data = []byte(n.Text)
	case t.Go == reflect.TypeFor[resource.Quantity]():
		if _, err := quantity.Parse(strings.TrimSpace(n.Spelled())); err != nil {
			return d.refuse(n, d.shown(t, written(n)+": ")+err.Error())
		}
	}
	// Go reads an hour of one digit, which RFC 3339 and a CRD's date-time refuse.
	shortHour := t.Go == reflect.TypeFor[metav1.Time]() && strings.Index(n.Text, ":") == len("2006-01-02T1")
	if shortHour || json.Unmarshal(data, v.Addr().Interface()) != nil {
		v.SetZero()
		return d.refuse(n, d.shown(t, written(n)+": ")+"must be "+wanted(t))
	}
	return true
}

// key decodes the key of a map's entry. One that is no plain string is left to encoding/json.
func (d *decoder) key(t *plan.Type, member *document.Node, key reflect.Value) bool {
	if t.Kind == plan.Map {
		key.SetString(member.SpelledKey())
		return true
	}
	probe := reflect.New(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
	data, _ := json.Marshal(map[string]bool{member.SpelledKey(): true}) // such a map always marshals
	if json.Unmarshal(data, probe.Interface()) != nil {
		return d.refuse(member, "the key must be a valid "+key.Type().String())
	}
	key.Set(probe.Elem().MapKeys()[0])
	return true
}
