package quantity_test

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/quantity"
)

func TestParseRefusesWhatWouldStallOrBeMisread(t *testing.T) {
	for text, valid := range map[string]bool{
		"64Gi": true, "Gi": false, "1e1000": true, "1e1001": false, "1e-1000": true, "1e-999999999999999999999": false,
		strings.Repeat("1", 1000): true, strings.Repeat("1", 1001): false,
	} {
		if _, err := quantity.Parse(text); (err == nil) != valid {
			t.Errorf("%.30s: got %v", text, err)
		}
	}
}
