package suggest_test

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/suggest"
)

func TestNearest(t *testing.T) {
	known := []string{"consolidateAfter", "strategies", "whitelists", "NoSchedule", "key", "os", "minSize", "maxSize", "max_gpu", "max_cpu_in_vcpu"}
	for word, want := range map[string]string{
		"consolidateAfer": "consolidateAfter", "consolidate_after": "consolidateAfter", "NO_SCHEDULE": "NoSchedule",
		"strategy": "strategies", "whitelist": "whitelists", "kye": "key", "maxSiez": "maxSize", "OS": "os", "max_cpu": "max_cpu_in_vcpu",
		"id": "", "region": "", "": "", strings.Repeat("k", 1<<20): "",
	} {
		if got := suggest.Nearest(word, known); got != want {
			t.Errorf("Nearest(%.20q) = %q, want %q", word, got, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2J\n":                   `"a\x1b[2J\n"`,
		strings.Repeat("x", 100):       `"` + strings.Repeat("x", 100) + `"`,
		strings.Repeat("x", 99) + "éz": `"` + strings.Repeat("x", 99) + `"… (102 bytes)`,
	} {
		if got := suggest.Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
