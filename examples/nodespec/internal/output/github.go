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
	annotationText     = strings.NewReplacer("%", "%25", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// Annotations writes a workflow command of GitHub Actions for each finding.
func Annotations(w io.Writer, findings []nodespec.FileFinding) {
	for _, f := range findings {
		annotate(w, string(f.Severity()), f.File, f.Line, f.Finding.String())
	}
}

// annotate takes lines that are printable. file may be "", and line 0.
func annotate(w io.Writer, level, file string, line int, lines ...string) {
	place := ""
	if file != "" && file != "nodespec" {
		place = "file=" + annotationProperty.Replace(nodespec.Finding{Message: file}.String()) + ","
	}
	if place != "" && line > 0 {
		place += fmt.Sprintf("line=%d,", line)
	}
	fmt.Fprintf(w, "::%s %stitle=nodespec::%s\n", level, place, annotationText.Replace(strings.Join(lines, "\n")))
}
