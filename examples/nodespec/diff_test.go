package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func expect(t *testing.T, status int, says string, args ...string) outcome {
	t.Helper()
	got := execute("", args...)
	if got.status != status || !strings.Contains(got.stdout+got.stderr, says) {
		t.Errorf("%q: want status %d and %q, got %d and\n%s%s", args, status, says, got.status, got.stdout, got.stderr)
	}
	return got
}

func shell(t *testing.T, line string) {
	t.Helper()
	if out, err := exec.Command("sh", "-ec", line).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
}

func needs(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

func TestRender(t *testing.T) {
	needs(t, "sh", "cat")
	inFolder(t, with(sides(files{"in": pool("web", "1h"), "app": app}, files{"in": pool("web", "2h"), "app": app}), files{"empty.yaml": "# nothing\n---\n", "web.yaml": pool("web", "1h")}))
	expect(t, 1, `"1h" -> "2h"`, "diff", "--fail-on", "roll", "--render", "cat in", "old", "new")
	expect(t, 0, "1 document: 0 invalid", "check", "--render", "cat in", "new")
	expect(t, 0, "1 pod on 1 new node", "fit", "--render", "cat app", "new", "web.yaml")
	expect(t, 2, "old: --render: exit status 3: why", "diff", "--render", "cat in; echo why >&2; exit 3", "old", "new")
	expect(t, 2, "the old side is empty", "diff", "--render", "false | cat", "old", "new")
	expect(t, 2, "the old side is empty", "diff", "empty.yaml", "web.yaml")
	expect(t, 2, "the old side is empty", "diff", "-", "web.yaml")
	expect(t, 1, "its nodes are drained", "diff", "--fail-on", "roll", "web.yaml", "empty.yaml")
	expect(t, 2, "--render runs in a directory", "check", "--render", "cat in", "web.yaml")
}

func TestBase(t *testing.T) {
	needs(t, "sh", "git")
	inFolder(t, with(overlay, files{
		"a/web.yaml": pool("web", "1h"), "b/web.yaml": pool("web", "2h"), "sub/gpu.yaml": pool("gpu", "1h"), ".gitattributes": "base export-ignore", ".gitignore": "out/",
	}))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	const commit = "git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm one"
	shell(t, "(cd sub; "+commit+"); "+commit+"; mkdir out fresh; cp a/web.yaml out/pool.tpl; cp sub/gpu.yaml fresh")
	gate := func(status int, says string, args ...string) {
		t.Helper()
		expect(t, status, says, append([]string{"diff", "--fail-on", "roll", "--base", "HEAD"}, args...)...)
	}
	gate(0, "added, impact new-nodes", "fresh")
	shell(t, "rm -r fresh")
	gate(0, "0 changes in 4 documents", ".")
	gate(0, "0 changes in 2 documents", "a", "b")
	shell(t, "cp a/web.yaml base; sed s/1h/3h/ sub/gpu.yaml >next; mv next sub/gpu.yaml; rm -r b")
	gate(1, `"720h" -> "1h"`, "prod")
	gate(1, `"720h" -> "1h"`, "base/web.yaml")
	gate(1, `"720h" -> "1h"`, "--render", "cat web.yaml", "base")
	gate(1, `"1h" -> "3h"`, "a", "sub")
	gate(1, "its nodes are drained", "a", "b")
	gate(0, "0 changes in 0 documents", "--exclude", "web.yaml", "a")
	gate(2, "neither in that commit nor on disk", "typo")
	expect(t, 2, `--base "nowhere": git knows no such commit`, "diff", "--base", "nowhere", "a")
	t.Chdir("prod")
	gate(1, `"720h" -> "1h"`, ".")
	shell(t, "git diff --cached --quiet") // the user's index is as it was
}

func TestALinkToAFolderIsReadUnderItsName(t *testing.T) {
	both := files{"v1/web.yaml": pool("web", "1h"), "v2/web.yaml": pool("web", "2h")}
	inFolder(t, sides(both, both))
	if err := errors.Join(os.Symlink("v1", "old/prod"), os.Symlink("v2", "new/prod"), os.Symlink("../v2", "new/v1/next"), os.Symlink("../v1", "new/v2/back"), os.Symlink("../old", "new/out")); err != nil {
		t.Skip(err)
	}
	expect(t, 1, `in new/prod/web.yaml: 1 change, impact roll`, "diff", "--fail-on", "roll", "old", "new")
	expect(t, 0, "new/v1/next/back: skipped: the link leads to a folder that holds it", "check", "new")
	expect(t, 0, "new/out: skipped: the link leads out of the folder", "check", "new")
}

func TestAnswersForAReviewer(t *testing.T) {
	class := strings.Replace(readFile(t, "samples/karpenter/class.yaml"), "\nspec:\n", "\nspec:\n  userData: \"#!/bin/sh\\necho s3cret\\necho a\"\n", 1)
	odd := strings.Replace(pool("web", "2h"), "name: web", "name: web\n  annotations: {a: \"`x` | <b>@me</b>\\n::notice::50%\"}", 1)
	inFolder(t, sides(
		files{"web.yaml": pool("web", "1h"), "gpu.yaml": pool("gpu", "1h"), "same.yaml": pool("same", "1h"), "class.yaml": class},
		files{"web.yaml": odd, "same.yaml": pool("same", "1h"), "class.yaml": strings.Replace(class, `echo a`, `echo b\necho c`, 1)},
	))
	for format, wanted := range map[string][]string{
		"text":     {"\"gpu\": deleted: its nodes are drained, impact recreate\n", "2 lines added and 1 removed", "\n4 changes in 3 of 4 documents, impact recreate\n"},
		"markdown": {"### nodespec: 4 changes", "|---|\n| **recreate** | `karpenter-nodepool \"gpu\"` | deleted", "| `` \"`x` \\| <b>@me</b>\\n::notice::50%\" `` |\n", "(2 lines added and 1 removed)"},
		"github":   {"::error file=new/web.yaml,line=1,title=nodespec::karpenter-nodepool \"web\": 2 changes, impact roll%0A", `\n::notice::50%25`, "::error title=nodespec::karpenter-nodepool \"gpu\""},
	} {
		for _, want := range wanted {
			if got := expect(t, 1, want, "diff", "--fail-on", "roll", "-o", format, "old", "new"); strings.Contains(got.stdout, "s3cret") || strings.Contains(got.stdout, "same") {
				t.Errorf("%s shows too much:\n%s", format, got.stdout)
			}
		}
	}
	expect(t, 0, `-> "#!/bin/sh\necho s3cret\necho b\necho c"`, "diff", "--show-secrets", "old", "new")
}

func TestUsersTextStaysTextInADiff(t *testing.T) {
	const name = "a|b`\n::stop-commands::x\r# [c](d) <e>,.json"
	document := func(life string) string {
		return `{"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "web"}, "spec": {"template": {"spec": {"expireAfter": "` + life + `"}}}}`
	}
	inFolder(t, files{"old/web.yaml": pool("web", "1h"), "new/web.yaml": pool("web", "1h"), "new/" + name + ".tpl": pool("b", "{{ a }}"), "new/x/" + name: document(`|\n## @all\u001b`)})
	for format, starts := range map[string][]string{"github": {"::error ", "::notice ", "::warning "}, "markdown": {"| ", "|---", "- **", "\n"}} {
		got := expect(t, 1, "stop-commands", "diff", "-o", format, "old", "new")
		for line := range strings.Lines(got.stdout) {
			isOurs := strings.Contains(line, "impact recreate; ") || slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) })
			bars := strings.Count(line, "|") - strings.Count(line, `\|`)
			if !isOurs || strings.ContainsAny(line, "\r\x1b") || line[0] == '|' && bars != 6 || line[0] == '-' && strings.Contains(line, `\|`) {
				t.Errorf("%s: %q", format, line)
			}
		}
	}
}

func TestACommentStaysWithinGitHubsLimit(t *testing.T) {
	var old, updated strings.Builder
	for i := range 600 {
		fmt.Fprintln(&old, pool(fmt.Sprint("p", i), "1h"), "\n---")
		fmt.Fprintln(&updated, pool(fmt.Sprint("p", i), "2h"), "\n---")
	}
	inFolder(t, files{"old.yaml": old.String(), "new.yaml": updated.String()})
	if got := expect(t, 0, "more, which the text output lists", "diff", "-o", "markdown", "old.yaml", "new.yaml"); len(got.stdout) > 65_536 {
		t.Errorf("it has %d bytes", len(got.stdout))
	}
}

func TestStrictDiff(t *testing.T) {
	doubtful := strings.Replace(pool("web", "1h"), "cpu: 100", "memory: 100m", 1)
	inFolder(t, files{"fine.yaml": pool("web", "1h"), "doubtful.yaml": doubtful})
	expect(t, 0, "(suspect-unit)", "diff", "fine.yaml", "doubtful.yaml")
	expect(t, 1, "(suspect-unit)", "diff", "--strict", "fine.yaml", "doubtful.yaml")
	expect(t, 0, "2 changes", "diff", "--strict", "--ignore", "suspect-unit", "--ignore", "no-instance-type", "fine.yaml", "doubtful.yaml")
	expect(t, 0, "0 changes", "diff", "--strict", "doubtful.yaml", "doubtful.yaml")
}

func TestAWarningOfAnotherKindIsBroughtOnce(t *testing.T) {
	const budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: app}, spec: {maxUnavailable: %d, selector: {matchLabels: {a: b}}}}"
	runGate(t, files{"web.yaml": pool("web", "1h"), "app.yaml": app, "pdb.yaml": fmt.Sprintf(budget, 0)}, []gateCase{
		{name: "kept", edits: files{"web.yaml": pool("web", "1h") + "  weight: 3"}, flags: "--strict", hides: "pdb-allows-none"},
		{name: "new", old: files{"pdb.yaml": fmt.Sprintf(budget, 1)}, edits: files{"pdb.yaml": fmt.Sprintf(budget, 0)}, flags: "--strict", status: 1, says: "pdb-allows-none"},
	})
}

func TestAnUpgradedFileIsNotCalledDeleted(t *testing.T) {
	runGate(t, files{"web.yaml": strings.Replace(pool("web", "1h"), "sh/v1", "sh/v1beta1", 1)}, []gateCase{
		{name: "v1", edits: files{"web.yaml": pool("web", "1h")}, status: 1, says: `file "new/web.yaml": changed, impact recreate`, hides: "deleted"},
	})
}
