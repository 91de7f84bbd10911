package reach

import (
	"bytes"
	"crypto/sha256"
	"path"
	"regexp"
	"strings"
)

var (
	placeholder = regexp.MustCompile(`\$\{(\w+)|\$([A-Z]\w+)|__([A-Z]\w+?)__|<<(\w+)>>|\{\{[ .]*(?:[a-z]\w*\.)*(\w+) *[|}]|[eE]nv "(\w+)"`)
	definition  = regexp.MustCompile(`(\$\{)?\b(\w+)["']?[ \t]*(:|\??=)`)
	// definesAny finds the files in which even a name in lower case is likely to be a variable.
	definesAny = regexp.MustCompile(`(?m)^kind: *["']?(ConfigMap|Secret)\b|^(configMap|secret)Generator:`)
	variables  = regexp.MustCompile(`(\.env|\.properties)$|(^|/)(\w+_)?vars(/|\.)`)
)

func (v *version) notePlaceholders(text []byte) {
	if !bytes.ContainsAny(text, "$_<") && !bytes.Contains(text, []byte("{{")) {
		return
	}
	for _, match := range placeholder.FindAllSubmatch(text, -1) {
		if name := string(bytes.Join(match[1:], nil)); name != "name" && name != "namespace" {
			v.placeholders[name] = true
		}
	}
}

// compareDefinitions adds an input for the lines of each changed file that give a placeholder its value.
func compareDefinitions(old, updated *version) {
	if len(old.placeholders)+len(updated.placeholders) == 0 {
		return
	}
	isUsed := func(name string) bool { return old.placeholders[name] || updated.placeholders[name] }
	for _, versions := range [][2]*version{{old, updated}, {updated, old}} {
		for _, f := range versions[0].sorted {
			if other := versions[1].files[f.below]; other != nil && other.digest == f.digest {
				continue
			}
			if f.compared && versions[0].holds[f.below] && !definesAny.Match(f.text()) { // what looks like a definition is a script's
				continue
			}
			if lines, name := definitions(f, isUsed); lines != nil {
				advice := "it sets " + name + ", which one of our documents takes; " + adviseRender
				versions[0].items["value "+f.below] = &item{name: f.Name, digest: sha256.Sum256(lines), advice: advice}
			}
		}
	}
}

// definitions returns each line that sets a name, with the deeper ones that follow it, and the last such name.
// A file that has the name itself, and is no manifest, counts whole.
func definitions(f *file, isUsed func(string) bool) (lines []byte, name string) {
	text := f.text()
	if isBinary(text) {
		return nil, ""
	}
	if stem, _, _ := strings.Cut(path.Base(f.below), "."); isUsed(stem) && !f.manifest && !f.compared && f.unit == nil {
		return withoutComments(text), stem
	}
	anyCase, depth := f.variables || definesAny.Match(text) || variables.MatchString(f.below), -1
	for line := range bytes.Lines(withoutComments(text)) {
		indent := len(line) - len(bytes.TrimLeft(line, " \t"))
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if depth >= 0 && indent > depth {
			lines = append(lines, line...)
			continue
		}
		depth = -1
		for _, match := range definition.FindAllSubmatch(line, -1) {
			if word := string(match[2]); match[1] == nil && isUsed(word) && (anyCase || word == strings.ToUpper(word)) {
				name, depth = word, indent
			}
		}
		if depth >= 0 {
			lines = append(lines, line...)
		}
	}
	return lines, name
}
