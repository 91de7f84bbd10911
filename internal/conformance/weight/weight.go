// Package weight measures what a program pays for its imports.
package weight

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// Modules lists the modules that a program links, its own left out.
func Modules(program string) ([]string, error) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", program).Output()
	if err != nil {
		return nil, fmt.Errorf("listing the modules of %s: %w", program, err)
	}
	modules := strings.Fields(string(out))
	slices.Sort(modules)
	return slices.Compact(modules), nil
}
