// Package palettejudge holds package palette against Palette's own API definition,
// which is not part of this repository: api/spec/palette-apis-spec.json of
// github.com/spectrocloud/palette-sdk-go, or any file with its pools' definitions.
//
//	go test . -v -spec palette-apis-spec.json    # without -spec the tests are skipped
package palettejudge
