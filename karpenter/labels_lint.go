package karpenter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
)

// keyDoubt returns a warning's code and message for the key of a label or a
// requirement, or "". home is the pool's cloud, and nil if that is not known.
func keyDoubt(key string, home *cloud) (doubt, message string) {
	domain, name, _ := strings.Cut(key, "/")
	owner := cloudOf(domain)
	if owner == nil && strings.HasSuffix(domain, awsGroup) {
		owner = awsCloud // its rule takes in every domain that ends so
	}
	switch {
	case owner == nil || isRefused(key, home):
		return "", ""
	case owner == autoModeCloud && home != owner && !autoModeCloud.has(meantLabel(name, owner)):
		return "", "" // EKS has other keys in that domain, such as nodegroup, which people set themselves
	case home != nil && home != owner:
		return code.ForeignLabel, fmt.Sprintf("%s is a key of %s, and this pool's node class is one of %s, whose machines do not have it%s",
			suggest.Quote(key), owner.title, home.title, didYouMean(home.keysFor(name)))
	case domain == owner.domain && owner.has(name):
		return "", ""
	case owner == autoModeCloud:
		return code.UnknownLabel, fmt.Sprintf("%s is not among the keys that %s lists%s", suggest.Quote(key), owner.title, didYouMean(owner.keysFor(name)))
	}
	return code.UnknownLabel, fmt.Sprintf("%s: %s refuses keys in its domain that it does not know%s", suggest.Quote(key), owner.title, didYouMean(owner.keysFor(name)))
}

// requirementKeyDoubt adds to keyDoubt a known name under a wrong domain. As a
// plain label, such a key does no harm.
func requirementKeyDoubt(key string, home *cloud) (doubt, message string) {
	if slices.Contains(everyNodeHas, currentKey(key)) || isRefused(key, home) {
		return "", ""
	}
	domain, name, _ := strings.Cut(key, "/")
	if cloudOf(domain) != nil || strings.HasSuffix(domain, awsGroup) || !isCloudLabel(name) && commonKeys[name] == "" {
		return keyDoubt(key, home)
	}
	home = cmp.Or(home, awsCloud)
	if meant := home.keysFor(name); meant != nil && (isKubernetesDomain(domain) || suggest.Nearest(domain, []string{home.domain}) != "") {
		return code.UnknownLabel, fmt.Sprintf("no machine has the label %s, so it cannot choose among them%s", suggest.Quote(key), didYouMean(meant))
	}
	return "", ""
}

// isRefused reports a key that has an error, which says more than a warning.
func isRefused(key string, home *cloud) bool { return home == azureCloud && checkAzureKey(key) != nil }

func didYouMean(keys []string) string {
	if keys == nil {
		return ""
	}
	for i, key := range keys {
		keys[i] = strconv.Quote(key)
	}
	return "; did you mean " + strings.Join(keys, " or ") + "?"
}

// valueDoubt returns the message of an unknown-value warning, or "".
func valueDoubt(key, value string) string {
	known := knownValues[currentKey(key)]
	if known == nil || slices.Contains(known, value) {
		return ""
	}
	advice := "the values are " + strings.Join(known, ", ")
	if meant := cmp.Or(otherSpellings[strings.ToLower(value)], suggest.Nearest(value, known)); slices.Contains(known, meant) {
		advice = "write " + meant
	}
	return fmt.Sprintf("no node has %s as its %s; %s", suggest.Quote(value), key, advice)
}
