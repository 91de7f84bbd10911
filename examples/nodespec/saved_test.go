package main

import (
	"encoding/binary"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// meaning is all that the command makes of a file, but for the lines.
func meaning(t *testing.T, text string) []string {
	all := []string{execute(text, "check", "-o", "json", "-").stdout}
	for doc, err := range nodespec.Split([]byte(text)) {
		data, jsonErr := json.Marshal(doc)
		if err != nil || jsonErr != nil {
			t.Fatal(err, jsonErr)
		}
		all = append(all, string(data))
	}
	return all
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	ways := map[string]func(string) string{
		"BOM":              func(text string) string { return "\ufeff" + text },
		"CRLF":             crlf,
		"UTF-16 LE":        func(text string) string { return inUTF16(binary.LittleEndian, "\ufeff"+crlf(text)) },
		"UTF-16 BE":        func(text string) string { return inUTF16(binary.BigEndian, "\ufeff"+text) },
		"no last line end": strings.TrimSpace,
		"leading marker":   func(text string) string { return "--- # saved\n" + text + "\n---\n" },
		"comments":         func(text string) string { return "# é\n\n" + text + "\n# end" },
		"trailing blanks": func(text string) string {
			if strings.Contains(text, ": |") {
				return text + "  \n" // in a block of text, blanks are part of the value
			}
			return strings.ReplaceAll(text, "\n", " \t\n")
		},
		"tabs in JSON": func(text string) string {
			if !json.Valid([]byte(text)) {
				return text
			}
			return regexp.MustCompile(`(?m)^ +`).ReplaceAllString(text, "\t")
		},
	}
	files, err := filepath.Glob("samples/*/*")
	if err != nil || len(files) == 0 {
		t.Fatal("no samples", err)
	}
	for i, file := range files {
		if testing.Short() && i%8 != 0 {
			continue
		}
		text := readFile(t, file)
		clean := meaning(t, text)
		for way, save := range ways {
			t.Run(file+"/"+way, func(t *testing.T) {
				if diff := cmp.Diff(clean, meaning(t, save(text))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}
