package main

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

func TestARepository(t *testing.T) {
	web, class := readFile(t, "samples/karpenter/web.yaml"), readFile(t, "samples/karpenter/class.yaml")
	bad, doubtful := strings.Replace(web, "weight: 10", "weight: 0", 1), strings.Replace(web, "1600Gi", "1600m", 1)
	inFolder(t, map[string]string{
		"r/web.yaml": web, "r/legacy/a.yaml": bad, "r/vendor/a.yaml": bad, "r/node_modules/a/a.json": bad, "r/.git/a.yaml": bad,
		"r/pool.yaml.tpl": web, "r/package.json": "{}", "doubtful.yaml": doubtful, "both.yaml": class + "---\n" + web, "weight.yaml": "spec: {weight: 7}",
		"both-next.yaml": strings.Replace(class, "web-nodes", "nodes", 1) + "---\n" + doubtful,
		"tf/pool.tftpl":  web, "tf/boot.sh.tpl": "echo ${a}", "tf-next/pool.tftpl": doubtful,
		"legacy/kustomization.yaml": "patches: [", "legacy/web.yaml": web, "next/web.yaml": strings.Replace(web, "weight: 10", "wieght: 10", 1),
	})
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"check r", 1, "2 documents: 1 invalid, 0 warnings; skipped 1 unrelated document, 1 template (render first"},
		{"check r/vendor", 1, "1 document: 1 invalid"},
		{"check r --exclude legacy", 0, "1 document"},
		{"check r --exclude ./r/legacy/", 0, "1 document"},
		{"check r --exclude **/leg*/**", 0, "1 document"},
		{"check r --exclude */a.yaml --exclude *.tpl", 0, "skipped 1 unrelated document\n"},
		{"check r --exclude egacy", 1, "2 documents"},
		{"check legacy --exclude legacy", 0, "1 document"},
		{"check r/legacy/a.yaml r/web.yaml --exclude legacy", 0, "r/legacy/a.yaml: skipped: it matches --exclude"},
		{"check legacy", 0, "legacy/kustomization.yaml: skipped: it does not parse"},
		{"check r --exclude [", 2, "must be a name or a path"},
		{"check r --list-skipped", 1, "r/package.json:1: skipped: unrelated document\n"},
		{"check --strict doubtful.yaml --ignore suspect-unit", 0, "0 warnings"},
		{"check --strict doubtful.yaml --ignore no-effect", 1, "1 warning"},
		{"check doubtful.yaml --ignore suspect-unt", 2, `did you mean "suspect-unit"?`},
		{"check -o github r/legacy", 1, "::error file=r/legacy/a.yaml,line=45,title=nodespec::spec.weight: 0: must be from 1 to 100\n"},
		{"check -o github doubtful.yaml", 0, "::warning file=doubtful.yaml,line=44,"},
		{"check -o sarif r/web.yaml", 0, `"results":[]`},
		{"check -o sarif doubtful.yaml", 0, `"ruleId":"suspect-unit","level":"warning"`},
		{"check -o sarif r/legacy", 1, `"artifactLocation":{"uri":"r/legacy/a.yaml"},"region":{"startLine":45}`},
		{"timeline --from 2027-01-04T00:00:00Z --for 1d both.yaml", 0, "Underutilized"},
		{"merge both.yaml weight.yaml", 0, "weight: 7"},
		{"convert --to karpenter-nodepool both.yaml", 0, "skipped: 1 document of another kind (EC2NodeClass)"},
		{"check tf", 2, "nothing to check; skipped 1 template"},
		{"diff --fail-on roll tf tf-next", 1, "(not-compared)"},
		{"diff -o patch --kind karpenter-nodepool both.yaml both-next.yaml", 0, `{"spec":{"limits":{"memory":"1600m"}}}`},
		{"diff legacy next", 1, "wieght"},
	} {
		got := execute("", strings.Fields(c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) || strings.Count(got.stderr, "wieght") > 1 {
			t.Errorf("nodespec %s: want status %d and %q, got %d and\n%.600s%s", c.args, c.status, c.says, got.status, got.stdout, got.stderr)
		}
	}
}

func TestWhatCannotBeReadGetsOneLine(t *testing.T) {
	inFolder(t, map[string]string{"web.yaml": readFile(t, "samples/karpenter/web.yaml"), "huge.json": ""})
	if err := errors.Join(os.Symlink("none", "dangling.yaml"), os.Symlink("loop.yaml", "loop.yaml"), os.Symlink(".", "here"), os.Truncate("huge.json", 1<<30)); err != nil {
		t.Skip(err)
	}
	want := outcome{status: 2, stderr: `here: skipped: the link leads to a folder that holds it
huge.json: skipped: it is larger than 32 MiB; name it to have it read
dangling.yaml: no such file or directory
loop.yaml: too many levels of symbolic links
1 document: 0 invalid, 0 warnings
`}
	if diff := cmp.Diff(want, execute("", "check", "."), cmp.AllowUnexported(want)); diff != "" {
		t.Error(diff)
	}
}

func TestUsersTextMakesNoWorkflowCommand(t *testing.T) {
	inFolder(t, map[string]string{
		"::notice,a.json": `{"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "50%0A\n::notice::": 1}`,
		"::warning.json":  `{"apiVersion": "v1", "kind": "##[error]"}`,
	})
	got := execute("", "check", "-o", "github", "--list-skipped", ".")
	for line := range strings.Lines(got.stdout) {
		if !strings.HasPrefix(line, "::error file=%3A%3Anotice%2Ca.json,") {
			t.Errorf("got %q", line)
		}
	}
	if !strings.Contains(got.stdout, `50%250A\n`) || strings.Contains("\n"+got.stderr, "\n::") || strings.Contains(got.stderr, "##[") {
		t.Errorf("got %+v", got)
	}
}

func TestControlCharactersAreEscapedAndKept(t *testing.T) {
	for _, odd := range []string{"\x00", "\x1b", "\x7f", "\u0085", "\u009b", "\u200f", "\u2028", "\u202e", "\u2066", "\ufeff", "\uffff"} {
		for _, name := range []string{"a" + odd + "b", "a\n" + odd + "b\n"} {
			document, _ := json.Marshal(map[string]string{"oceanId": "o-1", "name": name})
			for _, format := range []string{"yaml", "json"} {
				got := execute(string(document), "merge", "--kind", "ocean-aws-launchspec", "-o", format, "-")
				var back struct{ Name string }
				if err := yaml.Unmarshal([]byte(got.stdout), &back); err != nil || back.Name != name || strings.Contains(got.stdout, odd) {
					t.Errorf("%+q as %s: got %+q %s, %v", name, format, got.stdout, got.stderr, err)
				}
			}
		}
	}
}

func TestAHugeDocumentIsWrittenAsJSON(t *testing.T) {
	for size, start := range map[int]string{1 << 19: "name: aaa", 1 << 20: `{"oceanId":"o-1"`} {
		document := `{"oceanId": "o-1", "name": "` + strings.Repeat("a", size) + `"}`
		if got := execute(document, "merge", "--kind", "ocean-aws-launchspec", "-"); !strings.HasPrefix(got.stdout, start) {
			t.Errorf("%d bytes: got %.40q %s", size, got.stdout, got.stderr)
		}
	}
}
