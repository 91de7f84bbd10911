package suggest

import (
	"slices"
	"strings"
)

// bootScripts are the secret fields of the models that hold a text of many lines.
// One that is indented too far lands in the map above it, which takes any key.
var bootScripts = []string{"userdata", "customdata", "shutdownscript", "overridekubeadmconfiguration"}

// secretKeys adds the one secret among the kubelet's free-form settings.
var secretKeys = append(slices.Clip(bootScripts), "staticpodurlheader")

// folded makes userData, user_data and user-data the same.
func folded(text string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(text, "_", ""), "-", ""))
}

// NamesScript reports whether a name is that of a boot script, such as userData.
func NamesScript(name string) bool { return slices.Contains(bootScripts, folded(name)) }

// NamesSecret reports whether the value under a map's key is a secret: a stray
// secret field, or a copy of the object.
func NamesSecret(key string) bool { return NamesCopy(key) || slices.Contains(secretKeys, folded(key)) }

// MayHoldSecret reports whether JSON may have a key for which NamesSecret is true, or a text for which IsCopy is.
func MayHoldSecret(json string) bool {
	if mayHoldCopy(json) {
		return true
	}
	if !strings.Contains(json, "{") {
		return false
	}
	json = folded(json)
	return slices.ContainsFunc(secretKeys, func(key string) bool { return strings.Contains(json, `"`+key+`":`) })
}
