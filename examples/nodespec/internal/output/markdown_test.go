package output

import "testing"

func TestMarkdownKeepsTextText(t *testing.T) {
	for text, want := range map[string]string{
		"@all <b>":  "`@all <b>`",
		"a|b":       "`a\\|b`",
		"`a` ``b``": "```` `a` ``b`` ````",
		"a\n# b":    "`a\\n# b`",
	} {
		if got := Markdown(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
