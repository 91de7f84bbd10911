// Package lint collects warnings.
package lint

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Most is the most errors, and the most warnings, that are listed for one
// document. A list holds one more, which shows that it was cut.
const Most = 10_000

// warning is the shape of nodespec.Warning, which this package may not import.
type warning = struct {
	Path    string `json:"path"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

// List is the warnings so far. Use it as a List[nodespec.Warning].
type List[W ~warning] []W

// Full reports whether Add has stopped. A lint that loops over a user's list stops there too.
func (l *List[W]) Full() bool { return len(*l) > Most }

// Add appends a warning. A nil path stands for the value as a whole.
func (l *List[W]) Add(path *field.Path, code, format string, args ...any) {
	if l.Full() {
		return
	}
	w := warning{Code: code, Message: fmt.Sprintf(format, args...)}
	if path != nil {
		w.Path = path.String()
	}
	*l = append(*l, W(w))
}
