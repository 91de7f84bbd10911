package layers

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Outcome is what is known of the value that some documents make together. Each finding
// has the name of a layer, and its path and line in that layer's document.
type Outcome struct {
	Origins Origins
	// Refused are the faults of parsing and decoding, and the breaches of guards.
	Refused []result.Finding
	// Findings are all the warnings, and the errors of the value.
	Findings []result.Finding
}

// Judge returns what is wrong and what is doubtful in a value.
type Judge[T any] func(value *T) (field.ErrorList, []result.Warning)

// Compose decodes, resolves and judges. It fills in no defaults. A finding about a value that no layer gives
// stands in the layer at the position lacking. A value that did not decode causes no
// further finding, and a layer that did not parse none at all.
func Compose[T any](sources []Source, judge Judge[T], lacking int) (*T, Outcome) {
	c := composer{t: plan.For[T](), sources: sources, lacking: lacking, locators: make([]decode.Locator, len(sources))}
	stack, value := make([]Layer, len(sources)), new(T)
	for i, s := range sources {
		stack[i] = Layer{Guard: s.Guard, Name: s.Name}
		var decoded decode.Result
		if s.Document.Root != nil {
			set := new(T)
			decoded = decode.Into(set, s.Document, decode.Options{Layer: true})
			stack[i].Set, stack[i].Unset, stack[i].Places = reflect.ValueOf(set).Elem(), decoded.Unset, PlacesOf(c.t, s.Document)
		}
		c.read(i, decoded)
	}
	if c.unparsed || len(c.holed) > mostRefused || len(c.refused) > lint.Most {
		return value, Outcome{Refused: c.refused, Findings: c.findings}
	}
	r := resolve(c.t, reflect.ValueOf(value).Elem(), stack)
	c.steps, c.origins = r.steps, r.origins()
	c.placeBreaches(r.faults)
	c.placeJudged(judge(value))
	c.origins.kept.Store(nil)
	return value, Outcome{c.origins, c.refused, c.findings}
}

// composer gathers findings, and puts each into the document of a layer.
type composer struct {
	t        *plan.Type
	sources  []Source
	lacking  int
	locators []decode.Locator
	steps    []step
	origins  Origins

	holed    []holed
	unparsed bool // nothing is known of some layer
	partial  bool // a dialect refused a part of some layer, and does not tell which

	refused, findings []result.Finding
}

// holed is a layer with values that did not decode.
type holed struct {
	layer int
	holes decode.Places
}

// read takes the findings that a layer has by itself.
func (c *composer) read(layer int, decoded decode.Result) {
	s := c.sources[layer]
	c.locators[layer].Document = s.Document
	for _, f := range s.found {
		if f.Layer = s.Name; f.Code != "" {
			c.findings = append(c.findings, f)
		} else {
			c.refused, c.partial, c.unparsed = append(c.refused, f), true, c.unparsed || s.Document.Root == nil
		}
	}
	for _, f := range decoded.Faults {
		c.refused = append(c.refused, c.in(layer, f))
	}
	for _, f := range decoded.UnknownFields() {
		c.findings = append(c.findings, c.in(layer, f))
	}
	for _, f := range decode.References(s.Document) {
		f.Code = code.NotKnown
		c.findings = append(c.findings, c.in(layer, f))
	}
	if decoded.Holes != nil {
		c.holed = append(c.holed, holed{layer, decoded.Holes})
	}
}

// in gives a finding the name and the spelling of a layer.
func (c *composer) in(layer int, f result.Finding) result.Finding {
	if f.Layer = c.sources[layer].Name; c.sources[layer].spell != nil {
		f.Path = c.sources[layer].spell(f.Path)
	}
	return f
}

func (c *composer) placeBreaches(faults []fault) {
	for _, f := range faults {
		switch {
		case f.Rule == RulePath:
			c.refused = append(c.refused, f.Finding)
		case !slices.ContainsFunc(c.holed, func(h holed) bool { return h.layer == f.layer && (h.holes.Cover(f.place) || h.holes.Touch(f.place)) }):
			c.refused = append(c.refused, c.in(f.layer, f.Finding))
		}
	}
}

func (c *composer) placeJudged(errs field.ErrorList, warnings []result.Warning) {
	for _, err := range errs[:min(len(errs), lint.Most+1)] {
		if !c.partial || err.Type != field.ErrorTypeRequired {
			c.place(rules.Finding(err), err.Origin)
		}
	}
	for _, w := range slices.Concat(warnings, c.origins.stale()) {
		c.place(w.Finding(), w.Code)
	}
	for _, found := range c.origins.ignored() {
		c.add(found.Finding(), found.layer, found.place, "")
	}
}

// place puts a finding about the merged value into the layer that caused it.
func (c *composer) place(f result.Finding, rule string) {
	id := rules.Identify(c.t, rule, f.Path)
	if len(c.sources) == 0 {
		c.findings = append(c.findings, f)
		return
	}
	if c.readsHole(id) {
		return
	}
	layer, said := c.origins.layerOf(f.Path)
	if !said {
		layer = c.lacking
	}
	// If a later layer changed a number that an earlier one's value is held to, the fault is the later one's.
	path, rest := id.Place, beyond(f.Path, id.Place)
	for _, read := range id.Reads {
		if by, ok := c.origins.layerOf(read.String()); ok && said && by > layer && f.Code == "" && read.TypeIn(c.t).Deref().Kind == plan.Scalar {
			layer, path, rest = by, read, ""
		}
	}
	if path.Plain() != id.Place.Plain() {
		f.Message = "with this value, " + c.in(layer, f).Path + " is refused: " + f.Message
	}
	c.add(f, layer, path, rest)
}

// beyond returns the end of a path's text that leads past what the type has.
func beyond(text string, place fieldpath.Path) string {
	if known := place.Plain(); fieldpath.Within(text, known) {
		return text[len(known):]
	}
	return ""
}

// add adds a finding at a path of the merged value, unless the layer has a value there that is not known yet.
func (c *composer) add(f result.Finding, layer int, path fieldpath.Path, rest string) {
	place, line := c.locate(layer, path)
	n, _ := c.locators[layer].Find(place)
	if n != nil && n.Has(document.Unknown) {
		return
	}
	if f.Path, f.Line = place.Plain()+rest, line; n != nil && f.Code == "" {
		f.Message += suggest.Placeholder(n.Key, n.Text)
	}
	c.findings = append(c.findings, c.in(layer, f))
}

// locate returns the path and the line that a layer's document has for a path of the merged value.
func (c *composer) locate(layer int, path fieldpath.Path) (fieldpath.Path, int) {
	said := c.steps[layer].At(path, c.origins.merged)
	return c.steps[layer].places.written(said.Place), said.Line
}

// readsHole reports whether a rule read a value that some layer gives, and that did not decode.
func (c *composer) readsHole(id rules.Identity) bool {
	return slices.ContainsFunc(c.holed, func(h holed) bool {
		place, _ := c.locate(h.layer, id.Place)
		return h.holes.Cover(place) || slices.ContainsFunc(id.Reads, func(read fieldpath.Path) bool {
			place, _ := c.locate(h.layer, read)
			return h.holes.Cover(place) || h.holes.Touch(place)
		})
	})
}
