package nodespec_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

var updateCodes = flag.Bool("update-codes", false, "write the table of docs/warnings.md anew")

func TestCodesAreSortedAndEachHasASummary(t *testing.T) {
	previous := ""
	for _, c := range nodespec.WarningCodes() {
		if c.Code <= previous {
			t.Errorf("%s stands after %s", c.Code, previous)
		}
		if parsed, err := nodespec.ParseWarningCode(c.Code); err != nil || !strings.HasSuffix(parsed.Summary, ".") {
			t.Errorf("%s: got %v, %v", c.Code, parsed, err)
		}
		previous = c.Code
	}
}

func TestManualHasTheTableOfCodes(t *testing.T) {
	const page, head = "docs/warnings.md", "| code | meaning |\n|---|---|\n"
	var rows strings.Builder
	for _, c := range nodespec.WarningCodes() {
		fmt.Fprintf(&rows, "| `%s` | %s |\n", c.Code, c.Summary)
	}
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	intro, shown, _ := strings.Cut(string(data), head)
	if *updateCodes {
		if err := os.WriteFile(page, []byte(intro+head+rows.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(shown, rows.String()); diff != "" {
		t.Errorf("run go test . -run TableOfCodes -update-codes\n%s", diff)
	}
}
