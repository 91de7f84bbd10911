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
	if text != "" && (len(text) > 63 || !spelled(text, lowerOrDigit|upper, dash|dot|underscore)) {
		return errLabelValue
	}
	return nil
}

// DNSLabel checks an RFC 1123 label.
func DNSLabel(text string) error {
	if len(text) > 63 || !spelled(text, lowerOrDigit, dash) {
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
		if !spelled(part, lowerOrDigit, dash) {
			return errDNSSubdomain
		}
	}
	return nil
}

// class is a set of sorts of character.
type class uint8

const (
	lowerOrDigit class = 1 << iota
	upper
	dash
	dot
	underscore
)

var classes = func() [256]class {
	table := [256]class{'-': dash, '.': dot, '_': underscore}
	for c := 'a'; c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = lowerOrDigit, upper
	}
	for c := '0'; c <= '9'; c++ {
		table[c] = lowerOrDigit
	}
	return table
}()

// spelled reports whether text starts and ends with one of ends, and has only those and inside between.
func spelled(text string, ends, inside class) bool {
	for i := range len(text) {
		if classes[text[i]]&(ends|inside) == 0 {
			return false
		}
	}
	return text != "" && classes[text[0]]&ends != 0 && classes[text[len(text)-1]]&ends != 0
}
