package render

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// Shell runs a command line in a folder, and returns its output. What it says on
// standard error is shown only if it fails.
func Shell(line, folder string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Stderr = folder, &stderr
	out, err := command.Output()
	if err == nil {
		return out, nil
	}
	if said := strings.Join(strings.Fields(stderr.String()), " "); said != "" {
		const most = 1000
		return nil, fmt.Errorf("%w: %s", err, said[max(len(said)-most, 0):])
	}
	return nil, err
}
