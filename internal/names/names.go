// Package names checks Kubernetes's names and labels. It takes what
// apimachinery takes, as its test shows, without regular expressions: they
// would be most of the time that validation needs.
package names

import (
	"errors"
	"strings"
)

var (
	errLabelKey = errors.New("must be a name of at most 63 letters, digits, '-', '_' or '.' that starts and ends " +
		"with a letter or digit, after an optional lower-case domain and '/', as in example.com/team")
	errLabelValue   = errors.New("must be at most 63 letters, digits, '-', '_' or '.', and start and end with a letter or digit")
	errDNSLabel     = errors.New("must be at most 63 lower-case letters, digits or '-', and start and end with a letter or digit")
	errDNSSubdomain = errors.New("must be at most 253 lower-case letters, digits, '-' or '.', " +
		"and each part between dots must start and end with a letter or digit")
)

// LabelKey checks a label key, also known as a qualified name.
func LabelKey(text string) error {
	name := text
	if domain, rest, ok := strings.Cut(text, "/"); ok {
		if DNSSubdomain(domain) != nil {
			return errLabelKey
		}
		name = rest
	}
	if name == "" || LabelValue(name) != nil {
		return errLabelKey
	}
	return nil
}

// LabelValue checks a label value, which may be empty.
func LabelValue(text string) error {
	if len(text) > 63 {
		return errLabelValue
	}
	for i := range len(text) {
		c := text[i]
		switch inside := 0 < i && i < len(text)-1; {
		case isLowerOrDigit(c) || 'A' <= c && c <= 'Z':
		case inside && (c == '-' || c == '_' || c == '.'):
		default:
			return errLabelValue
		}
	}
	return nil
}

// DNSLabel checks an RFC 1123 label.
func DNSLabel(text string) error {
	if len(text) > 63 || !isDNSPart(text) {
		return errDNSLabel
	}
	return nil
}

// DNSSubdomain checks an RFC 1123 subdomain, the usual name of an object.
func DNSSubdomain(text string) error {
	if len(text) > 253 {
		return errDNSSubdomain
	}
	for part := range strings.SplitSeq(text, ".") {
		if !isDNSPart(part) {
			return errDNSSubdomain
		}
	}
	return nil
}

func isDNSPart(text string) bool {
	for i := range len(text) {
		if c := text[i]; !isLowerOrDigit(c) && (c != '-' || i == 0 || i == len(text)-1) {
			return false
		}
	}
	return text != ""
}

func isLowerOrDigit(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }
