package judge

import (
	"cmp"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Reported is a finding of a rule that is not the model's own. It has read the
// value at its path, unless that is the whole document.
type Reported struct {
	result.Finding
	// ReadSecret is set if it has read a secret besides.
	ReadSecret bool
}

// Place gives findings their lines, and words those that read a secret without it.
// Unless keepUnknown is set, it leaves out those whose own value is not known.
func (d *Document) Place(reported []Reported, keepUnknown bool) (placed []result.Finding) {
	p := placer{Document: d, keepUnknown: keepUnknown}
	for _, r := range reported[:min(len(reported), lint.Most+1)] {
		if d.Model != nil && r.Path != "" {
			placed = p.add(placed, r)
			continue
		}
		if r.ReadSecret || r.Path != "" && d.Hides(r.Path) {
			r.Message = withoutValues(r.Finding)
		}
		r.Line = cmp.Or(r.Line, d.Line)
		placed = append(placed, r.Finding)
	}
	return placed
}

// placer turns what rules found in a value into findings in its document.
type placer struct {
	*Document
	locator     *decode.Locator // it needs the tree, so it is made only on demand
	keepUnknown bool
}

func (p *placer) errors(errs field.ErrorList) (placed []result.Finding) {
	for i := 0; i < len(errs) && len(placed) <= lint.Most; i++ {
		if !p.mayBeGiven(errs[i]) {
			placed = p.add(placed, Reported{Finding: rules.Finding(errs[i])})
		}
	}
	return placed
}

func (p *placer) warnings(warnings []result.Warning) (placed []result.Finding) {
	for i := 0; i < len(warnings) && len(placed) <= lint.Most; i++ {
		placed = p.add(placed, Reported{Finding: warnings[i].Finding()})
	}
	return placed
}

// mayBeGiven is true of a missing value beside one that is left out, if the rule has no
// name and so does not tell what it read. A user's model may ask for one of the two.
func (p *placer) mayBeGiven(err *field.Error) bool {
	if p.decoded.Holes == nil || err.Origin != "" || err.Type != field.ErrorTypeRequired {
		return false
	}
	place := rules.Identify(p.Model.Type, "", err.Field).Place
	return p.decoded.Holes.Touch(place[:max(len(place)-1, 0)])
}

func (p *placer) add(placed []result.Finding, r Reported) []result.Finding {
	id := rules.Identify(p.Model.Type, cmp.Or(r.Code, r.Rule), r.Path)
	reads := func(places decode.Places) bool {
		return places.Cover(id.Place) || slices.ContainsFunc(id.Reads, func(path fieldpath.Path) bool { return places.Cover(path) || places.Touch(path) })
	}
	if !p.keepUnknown && reads(p.decoded.Holes) {
		return placed
	}
	hidden := r.ReadSecret || reads(p.decoded.Secrets) || p.decoded.Secrets.Touch(id.Place)
	if hidden {
		r.Message = withoutValues(r.Finding)
	}
	if r.Line == 0 {
		var n *document.Node
		if n, r.Line = p.find(id.Place); n != nil && isError(r.Finding) && !hidden {
			r.Message += suggest.Placeholder(n.Key, n.Text)
		}
	}
	return append(placed, r.Finding)
}

func (p *placer) find(path fieldpath.Path) (*document.Node, int) {
	if p.locator == nil {
		p.locator = &decode.Locator{Document: p.Tree()}
	}
	return p.locator.Find(path)
}

// withoutValues words a finding by its rule alone.
func withoutValues(f result.Finding) string {
	switch rule := cmp.Or(f.Code, f.Rule); {
	case code.Summary(f.Code) != "":
		return code.Summary(f.Code) + " The value is hidden, since it is marked as sensitive"
	case rule != "":
		return "a value that is hidden, since it is marked as sensitive, breaks the rule " + strconv.Quote(rule)
	}
	return "this is refused, and the reason is hidden, since it may show a value that is marked as sensitive"
}
