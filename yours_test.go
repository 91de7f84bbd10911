package nodespec_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

func wantChanges(t *testing.T, changes []nodespec.Change, want ...string) {
	t.Helper()
	var got []string
	for _, change := range changes {
		got = append(got, change.String())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func rollingCluster(t *testing.T, size int) *ocean.AWSCluster {
	return laws.Parse[ocean.AWSCluster](t, fmt.Sprintf("{maxSize: %d, updatePolicy: {shouldRoll: true}}", size))
}

func TestAnEmbeddedModelKeepsItsImpacts(t *testing.T) {
	const rolls = "maxSize: 5 -> 9 (roll)"
	small, large := rollingCluster(t, 5), rollingCluster(t, 9)

	type byValue struct {
		Team string `json:"team"`
		ocean.AWSCluster
	}
	wantChanges(t, nodespec.Diff(&byValue{"a", *small}, &byValue{"b", *large}), `team: "a" -> "b" (in-place)`, rolls)

	type byPointer struct{ *ocean.AWSCluster }
	wantChanges(t, nodespec.Diff(&byPointer{small}, &byPointer{large}), rolls)
	wantChanges(t, nodespec.Diff(&byPointer{}, &byPointer{&ocean.AWSCluster{}}))

	type twice struct{ *byValue }
	wantChanges(t, nodespec.Diff(&twice{&byValue{"", *small}}, &twice{&byValue{"", *large}}), rolls)
	wantChanges(t, nodespec.Diff(&twice{}, &twice{&byValue{Team: "a"}}), `team: unset -> "a" (in-place)`)

	type renamed = ocean.AWSCluster
	type byAlias struct{ renamed }
	wantChanges(t, nodespec.Diff(&byAlias{*small}, &byAlias{*large}), rolls)

	type inList struct {
		Clusters []byPointer `json:"clusters"`
	}
	wantChanges(t, nodespec.Diff(&inList{[]byPointer{{small}}}, &inList{[]byPointer{{large}}}), "clusters[0]."+rolls)
}

func TestAModelInAnyContainerKeepsItsImpactsAndSecrets(t *testing.T) {
	type holder struct{ Held any }
	for name, hold := range map[string]func(*ocean.AWSCluster) any{
		"pointer":      func(c *ocean.AWSCluster) any { return c },
		"value":        func(c *ocean.AWSCluster) any { return *c },
		"array":        func(c *ocean.AWSCluster) any { return [1]ocean.AWSCluster{*c} },
		"map[int]":     func(c *ocean.AWSCluster) any { return map[int]*ocean.AWSCluster{1: {}, 2: c} },
		"list of any":  func(c *ocean.AWSCluster) any { return []any{1, map[string]any{"a": c}} },
		"list of list": func(c *ocean.AWSCluster) any { return [][]ocean.AWSCluster{{*c}} },
	} {
		old, updated := rollingCluster(t, 5), rollingCluster(t, 5)
		old.UserData, updated.UserData = "hunter1", "hunter2"
		for _, before := range []any{hold(old), nil, "text"} {
			changes := nodespec.Diff(&holder{before}, &holder{hold(updated)})
			if text := fmt.Sprint(changes); len(changes) != 1 || strings.Contains(text, "hunter") || changes[0].Impact < nodespec.ImpactRoll {
				t.Errorf("%s: got %s", name, text)
			}
		}
		defaulted := old.DeepCopy()
		defaulted.Default()
		wantChanges(t, nodespec.Diff(&holder{hold(old)}, &holder{hold(defaulted)}))
	}
}

// lenient has a JSON form of its own, as a struct does that fills in defaults as it is read.
type lenient struct {
	Login login
	Notes map[string]int
}

func (l *lenient) UnmarshalJSON([]byte) error { return nil }

func TestATypeWithItsOwnJSONHidesTheSecretsInIt(t *testing.T) {
	type holder struct{ Own lenient }
	old := &holder{lenient{login{Password: "hunter1"}, map[string]int{"a": 1}}}
	updated := nodespec.Merge(old)
	updated.Own.Login.Password, updated.Own.Notes["a"] = "hunter2", 2
	wantChanges(t, nodespec.Diff(old, updated), `Own: "(hidden)" -> "(hidden)" (in-place)`)
	if old.Own.Notes["a"] != 1 {
		t.Error("the copy shares a map with the base")
	}
}

type masked struct{ Token string }

func (masked) MarshalText() ([]byte, error) { return []byte("***"), nil }

func TestAStructShowsAsItWritesItself(t *testing.T) {
	type holder struct{ Key masked }
	wantChanges(t, nodespec.Diff(&holder{masked{"hunter1"}}, &holder{masked{"hunter2"}}), `Key: "***" -> "***" (in-place)`)
}

func TestASecretKeyIsHiddenInAPath(t *testing.T) {
	type holder struct {
		Logins []login           `json:"logins" nodespec:"key=password"`
		Taints []nodespec.Taint  `json:"taints" nodespec:"key=key"`
		Labels map[string]string `json:"labels"`
		Free   map[string]any    `json:"free"`
	}
	const secret = `{"fn::secret":"hunter2"}`
	updated := &holder{[]login{{"u", "hunter2"}}, []nodespec.Taint{{Key: secret}}, map[string]string{secret: "a"}, nil}
	updated.Free = map[string]any{"a": map[string]any{"b": map[string]any{"fn::secret": "hunter2"}}}
	wantChanges(t, nodespec.Diff(nil, updated),
		`logins[password=(hidden)]: unset -> {"user":"u","password":"(hidden)"} (recreate)`,
		`taints[key=(hidden)]: unset -> "(hidden)" (in-place)`,
		`labels[(hidden)]: unset -> "(hidden)" (in-place)`,
		`free[a]: unset -> {"b":"(hidden)"} (in-place)`)
}

func TestEmbeddedPointersMerge(t *testing.T) {
	type yours struct {
		*karpenter.NodePool
		*bounds
		Team string
	}
	base := &yours{NodePool: laws.Parse[karpenter.NodePool](t, "metadata: {name: a}"), bounds: &bounds{Min: new(int64(1))}}
	override := &yours{laws.Parse[karpenter.NodePool](t, "spec: {weight: 2}"), &bounds{Max: new(int64(3))}, "b"}
	before := compact(t, []*yours{base, override})
	const want = `{"metadata":{"name":"a"},"spec":{"weight":2},"min":1,"max":3,"Team":"b"}`
	for _, merged := range []*yours{nodespec.Merge(base, override), nodespec.Merge(nil, base, &yours{}, override)} {
		if got := compact(t, merged); got != want {
			t.Errorf("got %s", got)
		}
		*merged.Min, *merged.Max, *merged.Spec.Weight, merged.Name = 0, 0, 0, ""
	}
	if after := compact(t, []*yours{base, override}); after != before {
		t.Errorf("the inputs are now %s", after)
	}
	merged, _, err := nodespec.Resolve(nodespec.Layer[yours]{}, nodespec.Layer[yours]{Unset: []string{"spec.weight", "min"}})
	if err != nil || merged.NodePool != nil || merged.bounds != nil {
		t.Errorf("a removal made %v, %v", merged, err)
	}
}

func TestFreeFormValuesMergeAsJSONObjects(t *testing.T) {
	type free struct{ Value any }
	for _, c := range [][3]string{ // base, override, result
		{`{"a":{"x":1,"l":[1,2]}}`, `{"a":{"y":0,"l":[3]}}`, `{"a":{"l":[3],"x":1,"y":0}}`},
		{`{"a":{"x":1}}`, `{"a":false}`, `{"a":false}`},
		{`{"a":1}`, `{"a":{"x":""}}`, `{"a":{"x":""}}`},
		{`{"a":1}`, `{"a":null}`, `{"a":null}`},
		{`{"a":1}`, `null`, `{"a":1}`},
	} {
		var base, override free
		if json.Unmarshal([]byte(c[0]), &base.Value) != nil || json.Unmarshal([]byte(c[1]), &override.Value) != nil {
			t.Fatal(c)
		}
		merged := nodespec.Merge(&base, &override)
		if got := compact(t, merged.Value); got != c[2] || compact(t, base.Value) != compact(t, nodespec.Merge(&base).Value) {
			t.Errorf("%s and %s give %s", c[0], c[1], got)
		}
		if changed := len(nodespec.Diff(&base, merged)) > 0; changed != (c[0] != c[2]) {
			t.Errorf("from %s to %s: changed is %t", c[0], c[2], changed)
		}
	}
}

// words has nothing exported, and is copied through its text.
type words struct{ all []string }

func (w words) MarshalText() ([]byte, error) { return []byte(strings.Join(w.all, " ")), nil }

func (w *words) UnmarshalText(text []byte) error {
	w.all = strings.Fields(string(text))
	return nil
}

type pattern struct{ *regexp.Regexp }

type foreign struct {
	Int     *big.Int
	Rat     big.Rat
	Float   *big.Float
	Size    resource.Quantity
	Time    time.Time
	Since   *metav1.Time
	Zone    *time.Location
	Address netip.Addr
	Words   words
	Pattern *pattern
	Pair    [2][]int
	ByID    map[int]bounds
}

func newForeign() *foreign {
	noon := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	return &foreign{
		big.NewInt(7), *big.NewRat(1, 3), big.NewFloat(1.5), resource.MustParse("1.5Gi"), noon, &metav1.Time{Time: noon}, time.Local,
		netip.MustParseAddr("fe80::1%eth0"), words{[]string{"a", "b"}}, &pattern{regexp.MustCompile("a+")}, [2][]int{{1}}, map[int]bounds{2: {Min: new(int64(1))}, 10: {}},
	}
}

func TestForeignTypesAreCopied(t *testing.T) {
	input := newForeign()
	for _, merged := range []*foreign{nodespec.Merge(input), nodespec.Merge(nil, input)} {
		if compact(t, merged) != compact(t, input) || merged.Zone != time.Local || merged.Address != input.Address || merged.Time != input.Time {
			t.Errorf("got %+v", merged)
		}
		merged.Int.SetInt64(9)
		merged.Rat.SetFrac64(2, 7)
		merged.Float.SetFloat64(1.25)
		merged.Size.Add(merged.Size)
		merged.Words.all[0], merged.Pair[0][0], *merged.ByID[2].Min = "z", 9, 9
		if got := compact(t, input); got != compact(t, newForeign()) {
			t.Errorf("the input is now %s", got)
		}
	}
}

func TestForeignTypesCompareByMeaning(t *testing.T) {
	same := newForeign()
	same.Size, same.Time = resource.MustParse("1610612736"), same.Time.In(time.FixedZone("", 3600))
	same.Since.Time = same.Time
	wantChanges(t, nodespec.Diff(newForeign(), same))
	wantChanges(t, nodespec.Diff(&foreign{}, &foreign{Size: resource.MustParse("0Gi")}))

	other := newForeign()
	other.Int.SetInt64(8)
	other.Size, other.Time, other.Words.all = resource.MustParse("1.5G"), other.Time.Add(time.Millisecond), []string{"a"}
	delete(other.ByID, 10)
	wantChanges(t, nodespec.Diff(newForeign(), other),
		"Int: 7 -> 8 (in-place)",
		`Size: "1536Mi" -> "1500M" (in-place)`,
		`Time: "2027-01-01T12:00:00Z" -> "2027-01-01T12:00:00.001Z" (in-place)`,
		`Words: "a b" -> "a" (in-place)`,
		`ByID: {"10":{},"2":{"min":1}} -> {"2":{"min":1}} (in-place)`)
}

func TestWhatJSONCannotHold(t *testing.T) {
	type node struct {
		Name  string
		Peers []*node
		Free  map[string]any
		Done  chan int
		Hook  func()
	}
	graph := func(name string) *node { // in which each node points to all
		nodes := make([]*node, 30)
		for i := range nodes {
			free := map[string]any{}
			free["self"], free["list"] = free, []any{free}
			nodes[i] = &node{Name: name, Peers: nodes, Free: free}
		}
		return nodes[0]
	}
	a, b := graph("a"), graph("b")
	a.Done, b.Hook = make(chan int), func() {}
	merged, _, err := nodespec.Resolve(nodespec.Layer[node]{Set: a, Locked: []string{"Free"}}, nodespec.Layer[node]{Set: b})
	if err != nil || merged.Name != "b" || merged.Done != a.Done || merged.Hook == nil || merged.Peers[0] != nil || merged.Peers[1].Name != "b" {
		t.Errorf("got %+v, %v", merged, err)
	}
	if a.Peers[0] != a || a.Free["self"] == nil {
		t.Error("the base lost its cycles")
	}
	wantChanges(t, nodespec.Diff(b, b))
	if changes := nodespec.Diff(a, nodespec.Merge(a, b)); len(changes) == 0 || changes[0].Path != "Name" {
		t.Errorf("got %v", changes)
	}
}

func TestMergeCopiesFreeFormValues(t *testing.T) {
	type free struct {
		Settings map[string]any
		Blob     []byte
	}
	base := &free{Settings: map[string]any{"a": map[string]any{"b": []any{1}}}, Blob: []byte("x")}
	merged := nodespec.Merge(base, &free{Settings: map[string]any{"c": 2}})
	merged.Settings["a"].(map[string]any)["b"].([]any)[0], merged.Blob[0] = 9, 'y'
	if got := compact(t, base); got != `{"Settings":{"a":{"b":[1]}},"Blob":"eA=="}` || merged.Settings["c"] != 2 {
		t.Errorf("the base is now %s, and the result %v", got, merged)
	}
}

func TestAStructOfYours(t *testing.T) {
	type yours struct {
		ByName   map[string]bounds `json:"byName"`
		ByNumber map[int]string    `json:"byNumber"`
		Address  netip.Addr        `json:"address"`
		Impact   *nodespec.Impact  `json:"impact"`
	}
	base := laws.Parse[yours](t, "{byName: {a: {min: 1}}, byNumber: {1: a}, address: 127.0.0.1}")
	override := laws.Parse[yours](t, "{byName: {a: {max: 2}}, byNumber: {2: b}, address: '::1', impact: none}")
	merged, origins, err := nodespec.Resolve(nodespec.Layer[yours]{Name: "base", Set: base}, nodespec.Layer[yours]{Name: "override", Set: override})
	const want = `{"byName":{"a":{"min":1,"max":2}},"byNumber":{"1":"a","2":"b"},"address":"::1","impact":"none"}`
	if got := compact(t, merged); err != nil || got != want || origins.Of("byName[a].min") != "base" {
		t.Errorf("got %s, %v, %v", got, origins, err)
	}
	if clear(merged.ByNumber); len(base.ByNumber) != 1 || base.ByName["a"].Max != nil {
		t.Errorf("the base is now %+v", base)
	}
}
