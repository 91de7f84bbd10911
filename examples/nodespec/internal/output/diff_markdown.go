package output

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

const (
	// largestComment is in bytes, and leaves room below GitHub's limit of 65,536 characters.
	largestComment = 60_000
	longestCell    = 300
)

// DiffMarkdown writes a comment for a pull request, with the greatest impact first.
func (p *Printer) DiffMarkdown(d Diff) {
	changed := d.changed()
	slices.SortStableFunc(changed, func(a, b nodespec.Difference) int { return cmp.Compare(b.Impact, a.Impact) })
	var errors, rows, notes []string
	for _, f := range p.failures {
		errors = append(errors, "- **Error:** "+code(f.String()))
	}
	for _, each := range changed {
		title := cell(titleOf(each))
		if fate := fateOf(each); fate != "" {
			rows = append(rows, fmt.Sprintf("| %s | %s | %s | | |", impactCell(each.Impact), title, fate))
		} else {
			for _, c := range each.Changes {
				rows = append(rows, fmt.Sprintf("| %s | %s | %s | %s | %s |", impactCell(c.Impact), title, cell(c.Path), valueCell(c.Old), valueCell(c.New)+linesCell(c)))
			}
		}
		if each.Pools != nil {
			notes = append(notes, "- "+code(titleOf(each))+" is used by "+code(strings.Join(each.Pools, ", ")))
		}
		for _, w := range each.Warnings {
			notes = append(notes, "- **Warning** for "+code(titleOf(each))+": "+code(w.String()))
		}
	}
	if rows != nil {
		rows[0] = "| impact | document | change | old | new |\n|---|---|---|---|---|\n" + rows[0]
	}
	fmt.Fprintf(p.Stdout, "### nodespec: %s\n", d.summary(len(p.failures)))
	for _, lines := range [][]string{errors, rows, notes} {
		room := largestComment / 3
		for i, line := range lines {
			if i == 0 {
				fmt.Fprintln(p.Stdout)
			}
			if room -= len(line); room < 0 {
				fmt.Fprintf(p.Stdout, "\nAnd %d more, which the text output lists.\n", len(lines)-i)
				break
			}
			fmt.Fprintln(p.Stdout, line)
		}
	}
}

func impactCell(impact nodespec.Impact) string {
	if impact >= nodespec.ImpactRoll {
		return "**" + impact.String() + "**"
	}
	return impact.String()
}

func valueCell(value json.RawMessage) string {
	if len(value) == 0 || string(value) == "null" {
		return "unset"
	}
	return cell(string(value))
}

func linesCell(c nodespec.Change) string {
	if c.Lines() == "" {
		return ""
	}
	return " (" + c.Lines() + ")"
}

func cell(text string) string { return Markdown(Shorten(text, longestCell)) }

func code(text string) string { return codeSpan(Printable(Shorten(text, 4*longestCell))) }

// Shorten cuts a text to a number of characters.
func Shorten(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}
