package laws

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Law names a law of effect.
type Law string

// The laws of effect. A model whose verbs do nothing is consistent, but breaks these.
const (
	LaterLayerWins      Law = "the later layer wins"
	LockedChangeFails   Law = "a locked change fails"
	ChangeShows         Law = "a changed leaf gives a Change"
	NoChangeIsAccepted  Law = "an empty Diff is accepted"
	RecreateIsRefused   Law = "a recreate is refused"
	RefusalIsRecreate   Law = "a refused update is a recreate"
	ErrorsHaveOrigins   Law = "every error has an Origin"
	UnknownAddsNothing  Law = "an unknown value adds no finding"
	FaultyValueIsCaught Law = "a value that breaks its tag is refused"
)

// Exception is a place at which the real system departs from a law.
type Exception struct {
	Law Law
	// Path is the place, with [] for any item or key. It covers all below it.
	Path string
	// IfLeftOut narrows an exception to RecreateIsRefused: one side has no value there.
	IfLeftOut bool
	// Why says what the real system does. Required.
	Why string
}

// leftOut is the kind of violation that IfLeftOut excepts.
const leftOut = "left out"

func (x Exception) covers(law Law, v violation) bool {
	return x.Law == law && x.Why != "" && fieldpath.Within(v.path, x.Path) && (!x.IfLeftOut || v.kind == leftOut)
}

// kubernetesExceptions hold for every Kubernetes kind.
var kubernetesExceptions = []Exception{
	{Law: ChangeShows, Path: "metadata.namespace", Why: "the server drops it from a cluster-wide object, and else takes the request's if there is none"},
	{Law: RecreateIsRefused, Path: "metadata.name", IfLeftOut: true, Why: "the name that the server generates is not known, so Diff takes the worst"},
	{Law: RefusalIsRecreate, Path: "metadata.uid", Why: "the server owns it, so Diff does not compare it"},
	{Law: RefusalIsRecreate, Path: "metadata.deletionTimestamp", Why: "only a delete request sets it"},
	{Law: RefusalIsRecreate, Path: "metadata.deletionGracePeriodSeconds", Why: "only a delete request sets it"},
	{Law: RefusalIsRecreate, Path: "metadata.finalizers", Why: "an object that is being deleted takes no new one"},
}

func isKubernetesKind[T any]() bool {
	_, is := any(new(T)).(metav1.Object)
	return is
}

// effect is a law that reports each place at which it is broken, so that one run
// shows them all.
type effect struct {
	name Law
	try  func(t *rapid.T, found violations)
}

// violations holds the shortest account of each violation.
type violations map[violation]string

type violation struct {
	path string // as in an Exception
	kind string // tells apart several at one path
}

var inBrackets = regexp.MustCompile(`\[("(\\.|[^"\\])*"|[^\]])*\]`)

func (vs violations) add(path, kind, format string, args ...any) {
	v, account := violation{anyItem(path), kind}, fmt.Sprintf(format, args...)
	if known, ok := vs[v]; !ok || len(account) < len(known) {
		vs[v] = account
	}
}

func anyItem(path string) string { return inBrackets.ReplaceAllString(path, "[]") }

func (e effect) violations(t *testing.T) violations {
	found := violations{}
	Check(t, func(t *rapid.T) { e.try(t, found) })
	return found
}

func (e effect) hold(t *testing.T, exceptions []Exception) {
	var accounts []string
	for v, account := range e.violations(t) {
		if !slices.ContainsFunc(exceptions, func(x Exception) bool { return x.covers(e.name, v) }) {
			accounts = append(accounts, "at "+v.path+": "+account)
		}
	}
	slices.Sort(accounts)
	for _, account := range accounts {
		t.Error(account)
	}
}

// text returns a value as JSON, for a message or a comparison.
func text[V any](value V) string {
	data, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return string(data)
}
