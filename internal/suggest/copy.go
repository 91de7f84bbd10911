package suggest

import "strings"

// copyMarks are in the keys of the annotations in which kubectl, kapp, Rancher's
// Fleet and some operators keep a copy of the whole object.
var copyMarks = [...]string{"last-applied", "kapp.k14s.io/original", "objectset.rio.cattle.io/applied"}

// NamesCopy reports whether a map's key is that of a copy of the object, which holds its secrets.
func NamesCopy(key string) bool {
	for _, mark := range copyMarks {
		if strings.Contains(key, mark) && strings.Contains(key, "/") {
			return true
		}
	}
	return false
}

// IsCopy reports whether a text is an object with a spec, as JSON. It tells the copy of a tool that NamesCopy does not know.
func IsCopy(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && strings.Contains(text, `"spec"`)
}

// mayHoldCopy reports whether JSON may have a key or a text for which NamesCopy or IsCopy is true.
func mayHoldCopy(json string) bool { return NamesCopy(json) || strings.Contains(json, `\"spec\"`) }
