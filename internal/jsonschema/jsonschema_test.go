package jsonschema_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/jsonschema"
	"github.com/nodespec/nodespec/internal/plan"
)

func TestTagsBecomeKeywords(t *testing.T) {
	type disk struct {
		Name string `json:"name"`
		IOPS *int64 `json:"iops"`
	}
	type machine struct {
		Tier  string `json:"tier" rules:"required,oneof=a b"`
		Size  *int64 `json:"size" rules:"min=1" nodespec:"unset=-1"`
		Disk  *disk  `json:"disk" nodespec:"lacks=iops,needs=name"`
		Stock *int64 `json:"stock" validate:"max=9"`
	}
	whole, layer := jsonschema.Of(plan.For[machine](), false), jsonschema.Of(plan.For[machine](), true)
	for name, want := range map[string]string{
		"tier":  `{"type":["string"],"enum":["a","b"]}`,
		"size":  `{"type":["integer","null"],"anyOf":[{"minimum":1},{"minimum":-1,"maximum":-1}]}`,
		"disk":  `{"type":["object","null"],"required":["name"],"properties":{"name":{"type":["string","null"]}},"additionalProperties":false}`,
		"stock": `{"type":["integer","null"],"maximum":9}`,
	} {
		got, _ := json.Marshal(whole.Properties[name])
		if diff := cmp.Diff(want, string(got)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if !cmp.Equal(whole.Required, []string{"tier"}) || layer.Required != nil {
		t.Errorf("a document requires %v, and a layer %v", whole.Required, layer.Required)
	}
}
