package nodespec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

// machine is a small model with every shape and tag that the engines know.
type machine struct {
	Name     string                       `json:"name,omitempty" rules:"required"`
	Size     *int32                       `json:"size,omitempty" rules:"min=1,max=9" nodespec:"unset=-1"`
	Spot     *bool                        `json:"spot,omitempty"`
	Share    *nodespec.Fraction           `json:"share,omitempty" rules:"min=0.1,max=100"`
	Wait     nodespec.Duration            `json:"wait,omitempty" rules:"duration=hms"`
	Labels   map[string]string            `json:"labels,omitzero" rules:"dive,keys,labelkey,endkeys,labelvalue"`
	Limits   map[string]nodespec.Quantity `json:"limits,omitzero" rules:"dive,quantity"`
	Taints   []nodespec.Taint             `json:"taints,omitzero" nodespec:"key=key,key=effect" impact:"roll"`
	Zones    []string                     `json:"zones,omitzero" rules:"unique" nodespec:"unordered" impact:"new-nodes"`
	Steps    []string                     `json:"steps,omitzero"`
	Bounds   []bounds                     `json:"bounds,omitzero" nodespec:"object"`
	ImageID  string                       `json:"imageId,omitempty" nodespec:"union=image,reads=images"`
	Images   []string                     `json:"images,omitzero" nodespec:"union=image"`
	Login    *login                       `json:"login,omitempty"`
	Accounts []login                      `json:"accounts,omitzero"`
	Parts    []machine                    `json:"parts,omitzero" rules:"-"`
	Status   *bounds                      `json:"status,omitempty" nodespec:"server"`
}

type bounds struct {
	Min *int64 `json:"min,omitempty"`
	Max *int64 `json:"max,omitempty"`
}

type login struct {
	User     string `json:"user,omitempty"`
	Password string `json:"password,omitempty" rules:"min=8" nodespec:"secret" impact:"recreate"`
}

func (m *machine) Default() {}

func (m *machine) Validate() field.ErrorList {
	errs := rules.Tags(m, nil)
	if m = rules.OrEmpty(m); m.ImageID == "" && m.Images == nil {
		errs = append(errs, field.Required(field.NewPath("imageId"), "give imageId or images").WithOrigin("one-image"))
	}
	return errs
}

func (m *machine) ValidateUpdate(old *machine) field.ErrorList {
	if old == nil {
		return m.Validate()
	}
	return rules.Ratchet(m.Validate(), m, old, old.Validate)
}

func (m *machine) Lint() []nodespec.Warning { return nil }

func (m *machine) Diff(old *machine) []nodespec.Change { return diff.Changes(old, m) }

func (m *machine) DeepCopy() *machine {
	if m == nil {
		return nil
	}
	return nodespec.Merge(m)
}

func TestFixtureLaws(t *testing.T) {
	mayChange := laws.Exception{Law: laws.RecreateIsRefused, Why: "no system stands behind the impact of a password"}
	laws.ModelExcept(t, []laws.Exception{mayChange}, laws.Parse[machine](t, "{name: a, imageId: i}"))
}

func compact[V any](t *testing.T, value V) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// lines returns "line path: message" for each finding of an error.
func lines(t *testing.T, err error) []string {
	t.Helper()
	findings, ok := errors.AsType[nodespec.Findings](err)
	if !ok && err != nil {
		t.Fatalf("%v is a %T, not Findings", err, err)
	}
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprint(f.Line, " ", f))
	}
	return all
}

// startAlike reports whether each text starts as its counterpart in want says.
func startAlike(got, want []string) bool {
	for i := range min(len(got), len(want)) {
		if !strings.HasPrefix(got[i], want[i]) {
			return false
		}
	}
	return len(got) == len(want)
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
