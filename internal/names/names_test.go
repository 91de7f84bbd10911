package names_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func TestAgreesWithApimachinery(t *testing.T) {
	pieces := []string{"a", "a", "0", "Z", "-", "_", ".", "/", " ", "é", "\n", "example.com", strings.Repeat("x", 61), strings.Repeat("y", 251)}
	texts := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(parts []string) string { return strings.Join(parts, "") })
	for name, check := range map[string]struct {
		ours   func(string) error
		theirs func(string) []string
	}{
		"label key":     {names.LabelKey, validation.IsQualifiedName},
		"label value":   {names.LabelValue, validation.IsValidLabelValue},
		"DNS label":     {names.DNSLabel, validation.IsDNS1123Label},
		"DNS subdomain": {names.DNSSubdomain, validation.IsDNS1123Subdomain},
	} {
		t.Run(name, func(t *testing.T) {
			laws.Check(t, func(t *rapid.T) {
				for _, text := range rapid.SliceOfN(texts, 100, 100).Draw(t, "texts") {
					if ours, theirs := check.ours(text), check.theirs(text); (ours == nil) != (len(theirs) == 0) {
						t.Fatalf("%q: we say %v, apimachinery says %v", text, ours, theirs)
					}
				}
			})
		})
	}
}
