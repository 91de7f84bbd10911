package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/nodespec/nodespec"
)

// GitHub's runner decodes these in a workflow command. Line breaks are escaped
// already, so a user's text cannot start a command of its own.
var (
	annotationText     = strings.NewReplacer("%", "%25")
	annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// Annotations writes a workflow command of GitHub Actions for each finding.
func Annotations(w io.Writer, file string, findings nodespec.Findings) {
	for _, f := range findings {
		place := "file=" + annotationProperty.Replace(nodespec.Finding{Message: file}.String())
		if f.Line > 0 {
			place += fmt.Sprintf(",line=%d", f.Line)
		}
		fmt.Fprintf(w, "::%s %s,title=nodespec::%s\n", levelOf(f), place, annotationText.Replace(f.String()))
	}
}

func levelOf(f nodespec.Finding) string {
	if f.Code == "" {
		return "error"
	}
	return "warning"
}
