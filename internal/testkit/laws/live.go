package laws

import (
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
)

// writesHoldTheChange has another library apply the patch from one valid
// value to another. The result, and the body for an apply, must mean the second.
func writesHoldTheChange[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	stored, wanted := []byte(text(values.Draw(t, "stored"))), M(values.Draw(t, "wanted"))
	live, err := nodespec.DecodeLive[T](stored)
	same(t, "a valid value decodes", nil, err)
	patch, err := live.Patch(nodespec.PatchOptions{})
	same(t, "no change gives an empty patch", []any{"{}", nil}, []any{string(patch), err})

	live.Value = wanted
	patch, err = live.Patch(nodespec.PatchOptions{})
	same(t, "there is a patch", nil, err)
	patched, err := jsonpatch.MergePatch(stored, patch)
	same(t, "the patch applies", nil, err)
	body, err := live.ApplyBody(nodespec.ApplyOptions{})
	same(t, "there is a body", nil, err)
	for _, written := range [][]byte{patched, body} {
		got, err := nodespec.Decode[T](written)
		if err != nil || len(wanted.Diff(got)) > 0 {
			t.Fatalf("from %s\nby the patch %s\ncomes %s\nwhich lacks %v, %v", stored, patch, written, wanted.Diff(got), err)
		}
	}
}
