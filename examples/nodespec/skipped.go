package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

// skipWords words each cause, as a noun and what follows it.
var skipWords = []struct {
	cause      nodespec.SkipCause
	noun, rest string
}{
	{nodespec.SkipOtherKind, "document", " of another kind"},
	{nodespec.SkipUnrelated, "unrelated document", ""},
	{nodespec.SkipUnparsed, "unrelated document", " that cannot be parsed"},
	{nodespec.SkipTooLarge, "unrelated document", " of over 16 MiB"},
	{nodespec.SkipAmbiguous, "document", " of an unclear kind (give --kind)"},
	{nodespec.SkipTerraform, "Terraform file", ` (plan first, and check what "terraform show -json" prints)`},
	{nodespec.SkipNotKnown, "document", " known only after apply"},
	{nodespec.SkipTemplate, "template", " (render first, and check the output)"},
}

// sumUpSkipped counts by cause, as in "2 documents of another kind (Pod), 1 template".
func sumUpSkipped(skipped []nodespec.Skipped) string {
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
		part := counted(count, words.noun) + words.rest
		if words.cause == nodespec.SkipOtherKind {
			part += " (" + someOf(slices.Sorted(maps.Keys(types))) + ")"
		}
		parts = append(parts, part)
	}
	return printable(strings.Join(parts, ", "))
}

// someOf lists the first few names.
func someOf(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(names, ", ")
}

// listEachSkipped gives a line to each on request, and always to what a user may take for read.
func (s *session) listEachSkipped(verb string, skipped []nodespec.Skipped) {
	for _, each := range skipped {
		var message string
		switch {
		case each.Cause == nodespec.SkipNotKnown:
			message = "not read: the whole document is known only after apply"
		case each.Cause == nodespec.SkipUnparsed && each.Type == "Kustomization":
			message = verb + ": it does not parse, so its patches are taken for whole documents"
		case each.Cause == nodespec.SkipTooLarge || s.listSkipped:
			message = verb + ": " + strings.TrimPrefix(sumUpSkipped([]nodespec.Skipped{each}), "1 ")
		default:
			continue
		}
		printFindings(s.stderr, each.File, nodespec.Findings{{Path: each.Address, Line: each.Line, Message: message}})
	}
}

func (s *session) printSkipped(verb string, skipped []nodespec.Skipped) {
	if s.listEachSkipped(verb, skipped); len(skipped) > 0 {
		fmt.Fprintf(s.stderr, "%s: %s\n", verb, sumUpSkipped(skipped))
	}
}
