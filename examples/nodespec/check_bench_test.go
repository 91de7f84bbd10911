package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkCheck is the work that docs/performance.md sets beside kubeconform, for a profile.
func BenchmarkCheck(b *testing.B) {
	tuneCollector()
	folder, web := b.TempDir(), readFile(b, "samples/karpenter/web.yaml")
	for i := range 1000 {
		var text strings.Builder
		for j := range 10 {
			text.WriteString("---\n" + strings.Replace(web, "name: web", fmt.Sprint("name: web-", 10*i+j), 1))
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".yaml")), []byte(text.String()), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		if got := execute("", "check", folder); got.status != 0 {
			b.Fatal(got)
		}
	}
}
