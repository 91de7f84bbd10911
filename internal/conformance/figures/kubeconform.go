package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

// printBesideKubeconform times both programs on one folder, in turns. The peer
// gets the CRD's schema from a local file, so it uses no network.
func printBesideKubeconform(scratch, binary, folder string) {
	module := strings.TrimSpace(output(".", "go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/karpenter"))
	data, err := os.ReadFile(filepath.Join(module, "pkg/apis/crds/karpenter.sh_nodepools.yaml"))
	check(err)
	var crd struct {
		Spec struct {
			Versions []struct {
				Schema struct{ OpenAPIV3Schema json.RawMessage }
			}
		}
	}
	check(yaml.Unmarshal(data, &crd))
	schema := filepath.Join(scratch, "nodepool.json")
	check(os.WriteFile(schema, crd.Spec.Versions[0].Schema.OpenAPIV3Schema, 0o600))
	peer := strings.TrimSpace(output("../tools", "go", "tool", "-n", "kubeconform"))

	seconds := map[string][]float64{}
	for range rounds {
		ours, _ := timed(1, "", binary, "check", folder)
		theirs, _ := timed(1, "", peer, "-schema-location", schema, folder)
		seconds["ours"], seconds["theirs"] = append(seconds["ours"], ours), append(seconds["theirs"], theirs)
	}
	fmt.Printf("\nOn the 1,000 files `check` takes %.2f s and kubeconform %.2f s, so it is %.1f times as fast.\n",
		median(seconds["ours"]), median(seconds["theirs"]), ratio(seconds, "theirs", "ours"))
}
