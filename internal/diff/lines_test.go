package diff_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/diff"
)

func TestAHiddenScriptSaysHowManyLinesChanged(t *testing.T) {
	type machine struct {
		UserData *string `json:"userData" nodespec:"secret"`
		Password string  `json:"password" nodespec:"secret"`
	}
	const hidden = `userData: "(hidden)" -> "(hidden)"`
	encoded := func(text string) *string { return new(base64.StdEncoding.EncodeToString([]byte(text))) }
	long := strings.Repeat("x\n", 3000)
	for _, tc := range []struct {
		old, updated *string
		want         string
	}{
		{new("echo a"), new("echo b"), hidden + ", 1 line added and 1 removed"},
		{new("a\nb\nc\nd\n"), new("x\nb\nd\ny\nz\n"), hidden + ", 3 lines added and 2 removed"},
		{new("a\nb\nc\n"), new("c\na\nb\n"), hidden + ", 1 line added and 1 removed"},
		{nil, new("a\nb"), `userData: unset -> "(hidden)", 2 lines added`},
		{new("a\nb\n"), new("a\n"), hidden + ", 1 line removed"},
		{encoded("one\ntwo\n"), new("one\ntwo\nthree!\n"), hidden + ", 1 line added"},
		{encoded("\x1f\x8b\x08 packed"), new("a\n"), hidden},
		{new(long + "a!\n" + long), new(long + "b!\n" + long), hidden + ", 1 line added and 1 removed"},
		{new("a!\n" + long + "a\n"), new("b!\n" + long + "b\n"), hidden + ", 3002 lines added and 3002 removed"},
	} {
		got := diff.Changes(&machine{tc.old, "a"}, &machine{tc.updated, "b"})
		if want := tc.want + " (in-place)"; len(got) != 2 || got[0].String() != want || got[1].LinesAdded != 0 {
			t.Errorf("got %v, want %s and a password without lines", got, want)
		}
	}
}
