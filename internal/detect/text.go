package detect

import (
	"bytes"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// Mentions reports whether a text that may not parse names one of the kinds, or a related one.
func (d *Detector) Mentions(data []byte) bool {
	if decoded, isText := document.Text(data); isText {
		data = decoded
	}
	text := strings.ReplaceAll(string(data), "\x00", "") // so that a pool in an encoding that we refuse is an error, and not skipped
	if hasMember(text, "apiVersion", "") {
		for kind := range kindsIn(text) {
			if d.Related(kind) {
				return true
			}
		}
	}
	return slices.ContainsFunc(d.Kinds, func(k *Kind) bool { return k.namedIn(text) })
}

func (k *Kind) namedIn(text string) bool {
	provider, _, inPulumi := strings.Cut(k.PulumiType, ":")
	lacks := func(name string) bool { return !hasMember(text, name, "") }
	return k.APIVersion != "" && strings.Contains(text, Group(k.APIVersion)+"/") &&
		(hasMember(text, "kind", k.KubernetesKind) || strings.Contains(text, k.APIVersion+":"+k.KubernetesKind)) ||
		inPulumi && hasMember(text, "type", provider+":") ||
		k.TerraformType != "" && strings.Contains(text, `"`+k.TerraformType+`"`) ||
		slices.ContainsFunc(k.Evidence, func(names []string) bool { return !slices.ContainsFunc(names, lacks) })
}

// valuesOf gives what follows a key in YAML, HCL or JSON, also where that stands inside a JSON string.
func valuesOf(text, key string) iter.Seq[string] {
	const quotes = "\"' \t\\"
	return func(yield func(string) bool) {
		for _, rest, found := strings.Cut(text, key); found; _, rest, found = strings.Cut(rest, key) {
			after := strings.TrimLeft(rest, quotes)
			if after != "" && (after[0] == ':' || after[0] == '=') && !yield(strings.TrimLeft(after[1:], quotes)) {
				return
			}
		}
	}
}

// hasMember reports whether a text has a key with a value that starts so.
func hasMember(text, key, start string) bool {
	for value := range valuesOf(text, key) {
		if strings.HasPrefix(value, start) {
			return true
		}
	}
	return false
}

var word = regexp.MustCompile(`\A\w{1,100}`)

// kindsIn gives the word after each key "kind".
func kindsIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for value := range valuesOf(text, "kind") {
			if kind := word.FindString(value); kind != "" && !yield(kind) {
				return
			}
		}
	}
}

var topKind = regexp.MustCompile(`(?m)^(?: {0,2}"kind"|kind)[ \t]*:[ \t]*["']?(\w{1,100})`)

// kindOfText returns the kind that a document which does not parse gives itself, or "".
func kindOfText(text []byte) string {
	if match := topKind.FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

var (
	// action finds what Helm, Jinja, ERB and Terraform put into a template, outside
	// a comment, and a variable in a place where YAML takes none.
	action   = regexp.MustCompile(`^[^#]*(\{\{|\{%|%\{|<%|(\[|[^$]\{)[^"']*\$\{)|^[ \t]*\$\{`)
	goAction = regexp.MustCompile(`(?m)^[^#\n]*\{\{`)
	// opensBlock matches a line after which a block of text starts, and quotedValue one that is a key and a text.
	opensBlock  = regexp.MustCompile(`[:-][ \t]+[|>][+\-\d]*[ \t]*(#.*)?$`)
	quotedValue = regexp.MustCompile(`^[ \t-]*[\w./-]+:[ \t]+("([^"\\]|\\.)*"|'[^']*')$`)
)

// hasAction reports whether a text has a template's action where that keeps it from parsing.
// One inside a text does not, and scripts are full of such braces.
func hasAction(text []byte) bool {
	const noBlock = -1
	block := noBlock // the indentation of the line that opened it
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, " \t\r\n")
		indent := len(line) - len(bytes.TrimLeft(line, " "))
		if len(line) == 0 || block != noBlock && indent > block {
			continue
		}
		if bytes.ContainsAny(line, "{%") && action.Match(line) && !quotedValue.Match(line) {
			return true
		}
		if block = noBlock; bytes.ContainsAny(line, "|>") && opensBlock.Match(line) {
			block = indent
		}
	}
	return false
}

var templateExtensions = []string{".tpl", ".tmpl", ".tftpl", ".gotmpl", ".j2", ".jinja", ".template"}

// isTemplate is true of a file in a directory that is a template even if it
// happens to parse: by its extension, or as a part of a Helm chart.
func (f File) isTemplate() bool {
	if f.Root == "" || f.Rendered {
		return false
	}
	return slices.Contains(templateExtensions, path.Ext(f.Name)) || slices.Contains(strings.Split(f.Name, "/"), "templates") && goAction.Match(f.Data)
}
