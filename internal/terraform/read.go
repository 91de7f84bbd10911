package terraform

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// MaxBytes is the limit on a plan. Each document in it has the limits of any other.
const MaxBytes = 1 << 30

// model is a resource and the Go type that it stands for.
type model struct {
	*Resource
	Plan *plan.Type
}

// Wanted is what to read of a plan.
type Wanted struct {
	// Models are by their resource's type.
	Models map[string]*plan.Type
	// WantsKind reports whether to read the manifests of a Kubernetes kind.
	WantsKind func(kind string) bool
	// Mentions reports whether a text names one of those kinds.
	Mentions func(text []byte) bool
}

// Plan is what was read of a file.
type Plan struct {
	Changes []Change
	// Others are the resources that were passed over.
	Others []Other
	// Faults are what keeps the plan, or a part of it, from being read.
	Faults []document.Fault
	// Advice is set, and nothing else, if the JSON is Terraform's but no plan. It says what to run.
	Advice string
}

// Other is a resource that nobody wants.
type Other struct {
	Type    string // the resource's, or a manifest's kind
	Address string
	Line    int
	Changed bool
	// Advice is set if its change may reach nodes. It says how to compare it.
	Advice string
}

// Read reads a file of one or more plans. It returns nil if the file is not Terraform's JSON.
func Read(data []byte, wanted Wanted) *Plan {
	text, ok := document.Text(data)
	if !ok || !mayBeTerraform(text) {
		return nil
	}
	r := reader{Wanted: wanted, text: text, line: 1}
	for value, rest := (span{text: text}).cut(); len(value.text) > 0 && r.Faults == nil; value, rest = rest.cut() {
		e := envelopeOf(value)
		switch first := r.plans == 0; {
		case first && !e.isPlan() && e.advice() == "":
			return nil
		case first && !e.isPlan():
			return &Plan{Advice: e.advice()}
		case !e.isPlan():
			r.fault(value, "more follows the plan, and it is no plan")
		case len(text) > MaxBytes:
			r.fault(value, fmt.Sprintf("the plan is larger than the limit of %d MiB; plan a part of it with -target", MaxBytes>>20))
		case !json.Valid(value.text):
			r.invalid(value)
		default:
			r.plan(e)
		}
	}
	return &r.Plan
}

// mayBeTerraform spares most JSON files a pass. Terraform writes the keys that tell first.
func mayBeTerraform(text []byte) bool {
	mentions := func(key string) bool { return bytes.Contains(text, []byte(key)) }
	return bytes.HasPrefix(bytes.TrimLeft(text, blanks), []byte("{")) &&
		(mentions(`"format_version"`) || mentions(`"resource_changes"`) || mentions(`"terraform_version"`) || mentions(`"@module"`))
}

// envelope is the top of Terraform's JSON.
type envelope struct {
	whole                                                      span
	format, changes, planned, deferred, errored, configuration span
	variables, state                                           span
	version, values, lineage, module                           span // of what is no plan
}

func envelopeOf(value span) *envelope {
	e := &envelope{whole: value}
	value.pick(map[string]*span{
		"format_version": &e.format, "resource_changes": &e.changes, "planned_values": &e.planned, "deferred_changes": &e.deferred,
		"errored": &e.errored, "configuration": &e.configuration, "variables": &e.variables, "prior_state": &e.state,
		"terraform_version": &e.version, "values": &e.values, "lineage": &e.lineage, "@module": &e.module,
	})
	return e
}

// isPlan is true of a plan that is cut short too, as long as it is no state.
func (e *envelope) isPlan() bool {
	return e.changes.text != nil || e.format.text != nil && (e.planned.text != nil || e.version.text != nil && e.values.text == nil)
}

func (e *envelope) advice() string {
	const emptyState = len(`{ "format_version": "1.0" }`) + len("\r\n\r\n")
	switch {
	case e.version.text != nil && (e.values.text != nil || e.lineage.text != nil), e.format.text != nil && len(e.whole.text) <= emptyState:
		return isState
	case strings.HasSuffix(e.module.String(), ".ui"):
		return isLog
	}
	return ""
}

type reader struct {
	Wanted
	Plan
	plans        int
	rest         rest // of the plan that is being read
	text         []byte
	offset, line int // how far lines have been counted
}

// rest is what the other parts of a plan tell about its changes.
type rest struct {
	secrets   func() secrets
	abandoned []Change // the manifests that it lets go of, and that go on running
	upgrade   *upgrade
	karpenter bool // some resource of it installs Karpenter
}

// lineAt counts from where it was asked last, so that a whole plan costs one pass.
func (r *reader) lineAt(offset int) int {
	newlines := bytes.Count(r.text[min(offset, r.offset):max(offset, r.offset)], []byte("\n"))
	r.offset, r.line = offset, r.line+cmp.Compare(offset, r.offset)*newlines
	return r.line
}

func (r *reader) fault(at span, message string) {
	r.Faults = append(r.Faults, document.Fault{Message: message, Line: r.lineAt(at.at)})
}

func (r *reader) invalid(value span) {
	err := json.Unmarshal(value.text, new(struct{}))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		value.at += max(int(syntax.Offset)-1, 0)
	}
	r.fault(value, fmt.Sprint("the plan is not valid JSON: ", err))
}

// shortestEntry keeps a list of things that are no entries from taking room.
const shortestEntry = len(`{"address":"","type":"","change":{"actions":[]}}`)

func (r *reader) plan(e *envelope) {
	r.plans++
	switch major, _, _ := strings.Cut(e.format.String(), "."); {
	case e.format.text != nil && major != "0" && major != "1":
		r.fault(e.format, "format_version "+suggest.Quote(e.format.String())+": only the formats before 2.0 can be read")
		return
	case e.changes.text != nil && !e.changes.startsWith('[') && !e.changes.startsWith('n'):
		r.fault(e.changes, "resource_changes must be a list")
		return
	case e.errored.isTrue():
		r.fault(e.errored, "Terraform stopped at an error, so the plan lacks changes; mend that, and plan again")
	}
	first, count := len(r.Changes), 0
	for item := range e.changes.items() {
		if len(item.text) > shortestEntry {
			count++
		}
	}
	r.Others = slices.Grow(r.Others, count) // growing by steps would need twice the room
	root := &instance{module: &module{source: e.configuration.get("root_module")}}
	r.rest = rest{secrets: sync.OnceValue(func() secrets { return secretsOf(e, root.source) })}
	for change := range e.changes.items() {
		r.entry(change)
	}
	for deferred := range e.deferred.items() {
		r.entry(deferred.get("resource_change"))
	}
	link(r.Changes[first:], root)
	r.takeOver(r.Changes[first:], root)
	r.followUpgrade(r.Changes[first:])
	for i := first; i < len(r.Changes); i++ {
		r.Changes[i].shareSecrets()
	}
}
