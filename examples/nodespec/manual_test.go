package main

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/examples/nodespec/internal/command"
)

const root = "../../"

var fenced = regexp.MustCompile("(?s)```(go|console)\n(.*?)```")

// blocks returns the manual's fenced blocks of one language, by page.
func blocks(t *testing.T, language string) map[string][]string {
	pages, err := filepath.Glob(root + "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	found := map[string][]string{}
	for _, page := range append(pages, root+"README.md", root+"examples/webhook/README.md") {
		for _, match := range fenced.FindAllStringSubmatch(readFile(t, page), -1) {
			if match[1] == language {
				found[page] = append(found[page], match[2])
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("the manual has no %s block", language)
	}
	return found
}

// sources returns the text of the Go files below a folder, by path.
func sources(t *testing.T, folder string) map[string]string {
	all := map[string]string{}
	err := filepath.WalkDir(root+folder, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			all[path] = readFile(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestManualShowsCodeThatCompiles(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var code strings.Builder
	for _, text := range sources(t, "") {
		code.WriteString(words(text))
	}
	for page, snippets := range blocks(t, "go") {
		for _, snippet := range snippets {
			if !strings.Contains(code.String(), words(snippet)) {
				t.Errorf("%s: no Go file holds\n%s", page, snippet)
			}
		}
	}
}

func TestManualShowsRealOutput(t *testing.T) {
	for page, sessions := range blocks(t, "console") {
		for _, call := range strings.Split("\n"+strings.Join(sessions, ""), "\n$ ")[1:] {
			line, want, _ := strings.Cut(call, "\n")
			t.Run(line, func(t *testing.T) {
				args, ok := strings.CutPrefix(line, "nodespec ")
				if !ok {
					t.Chdir(root)
					args = strings.TrimPrefix(line, "go run ./examples/nodespec ")
				}
				var got strings.Builder
				command.Run(strings.Fields(args), strings.NewReader(""), &got, &got)
				if diff := cmp.Diff(strings.TrimSpace(want), strings.TrimSpace(got.String())); diff != "" {
					t.Errorf("%s (-shown +real):\n%s", page, diff)
				}
			})
		}
	}
}

func TestManualShowsTheRealPicture(t *testing.T) {
	for picture, args := range map[string]string{
		"timeline.svg": "timeline --from 2027-01-04T00:00:00Z --for 7d --nodes 40 -o svg samples/karpenter/web.yaml",
		"forecast.svg": "forecast --cluster running/dump.json --at 2027-01-06T10:00:00Z -o svg running/next.yaml",
	} {
		if diff := cmp.Diff(readFile(t, root+"docs/"+picture), execute("", strings.Fields(args)...).stdout); diff != "" {
			t.Error(picture, diff)
		}
	}
}
