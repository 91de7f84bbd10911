package output

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

// SkipKustomization is the cause for a kustomization that holds nothing of use, and is not built.
const SkipKustomization nodespec.SkipCause = "unrelated-kustomization"

// skipWords words each cause, as a noun and what follows it.
var skipWords = []struct {
	cause      nodespec.SkipCause
	noun, rest string
}{
	{nodespec.SkipOtherKind, "document", " of another kind"},
	{nodespec.SkipUnrelated, "unrelated document", ""},
	{SkipKustomization, "unrelated kustomization", ""},
	{nodespec.SkipUnparsed, "unrelated document", " that cannot be parsed"},
	{nodespec.SkipTooLarge, "unrelated document", " of over 16 MiB"},
	{nodespec.SkipAmbiguous, "document", " of an unclear kind (give --kind)"},
	{nodespec.SkipTerraform, "Terraform file", ` (plan first, and check what "terraform show -json" prints)`},
	{nodespec.SkipNotKnown, "document", " known only after apply"},
	{nodespec.SkipTemplate, "template", " (render first, and check the output)"},
}

// SumUpSkipped counts by cause, as in "2 documents of another kind (Pod), 1 template".
func SumUpSkipped(skipped []nodespec.Skipped) string {
	var parts []string
	for _, words := range skipWords {
		count, types := 0, map[string]bool{}
		for _, each := range skipped {
			if each.Cause == words.cause {
				count, types[each.Type] = count+1, true
			}
		}
		if count == 0 {
			continue
		}
		part := Counted(count, words.noun) + words.rest
		if words.cause == nodespec.SkipOtherKind {
			part += " (" + SomeOf(slices.Sorted(maps.Keys(types))) + ")"
		}
		parts = append(parts, part)
	}
	return Printable(strings.Join(parts, ", "))
}

// SomeOf lists the first few names.
func SomeOf(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(names, ", ")
}

// ListEachSkipped gives a line to each on request, and always to what a user may take for read.
func (p *Printer) ListEachSkipped(verb string, skipped []nodespec.Skipped) {
	for _, each := range skipped {
		var message string
		switch {
		case each.Cause == nodespec.SkipNotKnown:
			message = "not read: the whole document is known only after apply"
		case each.Cause == nodespec.SkipAmbiguous:
			message = verb + ": it may be a " + each.Type + "; give --kind, or put the kind in the file's name"
		case each.Cause == nodespec.SkipTooLarge || p.ListSkipped:
			message = verb + ": " + strings.TrimPrefix(SumUpSkipped([]nodespec.Skipped{each}), "1 ")
		default:
			continue
		}
		file, line := p.Locate(each.File, each.Line)
		Findings(p.Stderr, file, nodespec.Findings{{Path: each.Address, Line: line, Message: message}})
	}
}

// Skipped says on standard error what was passed over.
func (p *Printer) Skipped(verb string, skipped []nodespec.Skipped) {
	if p.ListEachSkipped(verb, skipped); len(skipped) > 0 {
		fmt.Fprintf(p.Stderr, "%s: %s\n", verb, SumUpSkipped(skipped))
	}
}
