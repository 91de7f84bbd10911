package output

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec"
)

// Diff is the answer of the command diff.
type Diff struct {
	// Differences has an entry for each document, changed or not.
	Differences []nodespec.Difference
	// Fails reports whether one of them stops the gate.
	Fails func(nodespec.Difference) bool
	// Ignored counts what could not be compared, and was let pass.
	Ignored int
}

// changed returns the differences that have something to say.
func (d Diff) changed() []nodespec.Difference {
	return slices.DeleteFunc(slices.Clone(d.Differences), func(each nodespec.Difference) bool { return len(each.Changes)+len(each.Warnings) == 0 })
}

// IsUnread reports whether a difference stands for something that changed and could not be compared.
func IsUnread(d nodespec.Difference) bool {
	o := cmp.Or(d.New, d.Old)
	return (o == nil || o.Kind == nil) && slices.ContainsFunc(d.Warnings, func(f nodespec.Finding) bool { return f.Code == NotCompared })
}

// NotCompared is the code of the warning that such a difference has.
const NotCompared = "not-compared"

// summary is as in "4 changes in 2 of 5 documents, impact roll; 1 warning".
func (d Diff) summary(errors int) string {
	var documents, changed, changes, unread, warnings int
	var impact nodespec.Impact
	for _, each := range d.Differences {
		if impact = max(impact, each.Impact); IsUnread(each) {
			unread++
			continue
		}
		documents, changed = documents+1, changed+min(len(each.Changes), 1)
		changes, warnings = changes+len(each.Changes), warnings+len(each.Warnings)
	}
	text := Counted(changes, "change") + " in "
	if changed > 0 && changed < documents {
		text += strconv.Itoa(changed) + " of "
	}
	text += Counted(documents, "document")
	if unread > 0 {
		text += ", " + Counted(unread, "input") + " not compared"
	}
	text += ", impact " + impact.String()
	for i, count := range []int{errors, warnings, d.Ignored} {
		if count > 0 {
			text += "; " + Counted(count, [...]string{"error", "warning", "ignored input"}[i])
		}
	}
	return text
}

func titleOf(d nodespec.Difference) string {
	name := strconv.Quote(d.Name)
	if o := cmp.Or(d.New, d.Old); o != nil && o.Address != "" {
		name = d.Name // as Terraform takes it
	}
	if d.File != "" {
		name += " in " + d.File
	}
	return d.Kind + " " + name
}

// fateOf words what happens to a document as a whole, and is "" if that is not all that happens.
func fateOf(d nodespec.Difference) string {
	if len(d.Changes) != 1 || d.Changes[0].Path != "" {
		return ""
	}
	switch was, is := d.Changes[0].Old != nil, d.Changes[0].New != nil; {
	case IsUnread(d) && was && is:
		return "changed"
	case !was && is:
		return "added"
	case is:
		return ""
	case d.Old != nil && d.Old.Kind != nil && !d.Old.Kind.Secondary && !strings.HasPrefix(d.Old.APIVersion, "scheduling.") && d.Impact >= nodespec.ImpactRoll:
		return "deleted: its nodes are drained"
	}
	return "deleted"
}

// linesOf returns a heading, and then the details. All are printable.
func linesOf(d nodespec.Difference) []string {
	fate := fateOf(d)
	lines := []string{fmt.Sprintf("%s: %s, impact %s", titleOf(d), cmp.Or(fate, Counted(len(d.Changes), "change")), d.Impact)}
	for i := 0; fate == "" && i < len(d.Changes); i++ {
		lines = append(lines, "  "+d.Changes[i].String())
	}
	if d.Pools != nil {
		lines = append(lines, "  pools that use it: "+strings.Join(d.Pools, ", "))
	}
	for _, w := range d.Warnings {
		lines = append(lines, "  warning: "+w.String())
	}
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

// DiffText lists what has changed. [Printer.DiffSummary] ends it.
func (p *Printer) DiffText(d Diff) {
	for _, each := range d.changed() {
		fmt.Fprintln(p.Stdout, strings.Join(linesOf(each), "\n"))
	}
}

// DiffSummary writes the last line.
func (p *Printer) DiffSummary(d Diff) { fmt.Fprintln(p.Stdout, d.summary(len(p.failures))) }

// DiffAnnotations writes a workflow command of GitHub Actions for each error, and for each document that has changed.
func (p *Printer) DiffAnnotations(d Diff) {
	Annotations(p.Stdout, p.failures)
	for _, each := range d.changed() {
		level, file, line := "notice", "", 0
		switch {
		case d.Fails(each):
			level = "error"
		case each.Impact >= nodespec.ImpactRoll || len(each.Warnings) > 0:
			level = "warning"
		}
		if each.New != nil {
			file, line = p.Locate(each.New.File, each.New.Line)
		} else if each.Old == nil && fateOf(each) != "deleted" {
			file = each.Name
		}
		annotate(p.Stdout, level, file, line, linesOf(each)...)
	}
}
