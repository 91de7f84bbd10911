package nodespec_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

var updateCodes = flag.Bool("update-codes", false, "write the table of docs/warnings.md anew")

// libraryFiles parses the Go files of the library, without its tests and the table.
func libraryFiles(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{".git", "conformance", "testkit", "webhook"}, entry.Name()):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && path != "codes.go":
			files[path], err = parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func literal(n ast.Node) string {
	if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ := strconv.Unquote(lit.Value)
		return text
	}
	return ""
}

// codeIn returns the code in w.Add(path, "code", …), Code: "code", f.Code = "code",
// codeName = "code" or return "code", fmt.Sprintf(…).
func codeIn(n ast.Node) string {
	named := func(e ast.Expr, name string) bool {
		if selector, ok := e.(*ast.SelectorExpr); ok {
			e = selector.Sel
		}
		ident, ok := e.(*ast.Ident)
		return ok && ident.Name == name
	}
	switch n := n.(type) {
	case *ast.CallExpr:
		if named(n.Fun, "Add") && len(n.Args) >= 3 {
			return literal(n.Args[1])
		}
	case *ast.ReturnStmt:
		if len(n.Results) == 2 && strings.Contains(literal(n.Results[0]), "-") {
			if call, ok := n.Results[1].(*ast.CallExpr); ok && named(call.Fun, "Sprintf") {
				return literal(n.Results[0])
			}
		}
	case *ast.KeyValueExpr:
		if named(n.Key, "Code") {
			return literal(n.Value)
		}
	case *ast.AssignStmt:
		if named(n.Lhs[0], "Code") {
			return literal(n.Rhs[0])
		}
	case *ast.ValueSpec:
		if n.Type == nil && len(n.Values) == 1 && strings.HasPrefix(n.Names[0].Name, "code") {
			return literal(n.Values[0])
		}
	}
	return ""
}

func TestTheTableHasJustTheCodesInUse(t *testing.T) {
	texts, uses := map[string]bool{}, 0
	for path, file := range libraryFiles(t) {
		for n := range ast.Preorder(file) {
			texts[literal(n)] = true
			if code := codeIn(n); code != "" {
				uses++
				if _, err := nodespec.ParseWarningCode(code); err != nil {
					t.Errorf("%s: %v; add a row to codes.go", path, err)
				}
			}
		}
	}
	if uses < len(nodespec.WarningCodes())/2 {
		t.Errorf("only %d uses of a code were recognised", uses)
	}
	previous := ""
	for _, c := range nodespec.WarningCodes() {
		if !texts[c.Code] {
			t.Errorf("nothing gives the code %s", c.Code)
		}
		if c.Code <= previous {
			t.Errorf("%s stands after %s", c.Code, previous)
		}
		previous = c.Code
	}
}

func TestManualHasTheTableOfCodes(t *testing.T) {
	const page, head = "docs/warnings.md", "| code | meaning |\n|---|---|\n"
	var rows strings.Builder
	for _, c := range nodespec.WarningCodes() {
		fmt.Fprintf(&rows, "| `%s` | %s |\n", c.Code, c.Summary)
	}
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	intro, shown, _ := strings.Cut(string(data), head)
	if *updateCodes {
		if err := os.WriteFile(page, []byte(intro+head+rows.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(shown, rows.String()); diff != "" {
		t.Errorf("run go test . -run TableOfCodes -update-codes\n%s", diff)
	}
}
