package ocean

import (
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
)

// typeLists are the inputs that list instance types or their families.
var typeLists = []string{"whitelists", "blacklists", "instanceTypes", "preferredSpotTypes", "preferredOdTypes", "includeFamilies", "excludeFamilies"}

// lintTypeNames finds several names in one item, which Spot refuses only when it is applied.
func lintTypeNames(w *warnings, names []string, path *field.Path) {
	separates := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for i := 0; i < len(names) && !w.Full(); i++ {
		if strings.ContainsFunc(names[i], separates) {
			w.Add(path.Index(i), code.MalformedType, "%s is not one name; give each name as an item of its own, without commas or blanks", suggest.Quote(names[i]))
		}
	}
}
