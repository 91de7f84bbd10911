package palette_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/resttest"
	"github.com/nodespec/nodespec/palette"
)

const (
	samples      = "../examples/nodespec/samples/palette/"
	cloudSamples = "../examples/nodespec/samples/palette-clouds/"
)

func workers(t testing.TB) *palette.OpenStackMachinePool {
	return laws.Read[palette.OpenStackMachinePool](t, samples+"workers.yaml")
}

func controlPlane(t testing.TB) *palette.OpenStackMachinePool {
	return laws.Read[palette.OpenStackMachinePool](t, samples+"control-plane.json")
}

// cloud is the pools of one cloud, with their type hidden. An edit is YAML that is laid over its first sample.
type cloud interface {
	holdToLaws(t *testing.T)
	holdBodyToLaws(t *testing.T)
	findings(t *testing.T, edit string) string
	update(t *testing.T, before, after string) string
	loosenings(t *testing.T, bound, edit string) string
	body(t testing.TB, edit string) (body, warnings string)
	read(body string) (pool any, warnings []nodespec.Warning, err error)
	fuzz(t *testing.T, data []byte)
	empty() any
}

var (
	anyName  = laws.Exception{Law: laws.RecreateIsRefused, Path: "name", IfLeftOut: true, Why: "the schema lets a name be left out; it may then be any, so Diff takes the worst"}
	diskOS   = laws.Exception{Law: laws.ChangeShows, Path: "osDisk.osType", Why: "it is the pool's by default"}
	hostSize = laws.Exception{Law: laws.ChangeShows, Path: "size", Why: "it is the number of hosts by default"}
)

var clouds = map[string]cloud{
	"openstack":   &pools[palette.OpenStackMachinePool, *palette.OpenStackMachinePool]{files: []string{samples + "workers.yaml", samples + "control-plane.json"}},
	"aws":         cloudOf[palette.AWSMachinePool]("aws"),
	"eks":         cloudOf[palette.EKSMachinePool]("eks"),
	"azure":       cloudOf[palette.AzureMachinePool]("azure", diskOS),
	"aks":         cloudOf[palette.AKSMachinePool]("aks", diskOS),
	"gcp":         cloudOf[palette.GCPMachinePool]("gcp"),
	"gke":         cloudOf[palette.GKEMachinePool]("gke"),
	"vsphere":     cloudOf[palette.VSphereMachinePool]("vsphere"),
	"maas":        cloudOf[palette.MAASMachinePool]("maas"),
	"edge-native": cloudOf[palette.EdgeNativeMachinePool]("edge-native", hostSize),
	"cloudstack":  cloudOf[palette.CloudStackMachinePool]("cloudstack"),
}

type pool[T any] interface {
	nodespec.Model[T]
	resttest.Model[T]
	ValidateWithin(bound *T) field.ErrorList
}

type pools[T any, P pool[T]] struct {
	files      []string
	exceptions []laws.Exception
}

func cloudOf[T any, P pool[T]](name string, exceptions ...laws.Exception) cloud {
	return &pools[T, P]{[]string{cloudSamples + "palette-" + name + "-pool.yaml"}, exceptions}
}

func (c *pools[T, P]) samples(t testing.TB) (all []*T) {
	for _, file := range c.files {
		all = append(all, laws.Read[T](t, file))
	}
	return all
}

func (c *pools[T, P]) edited(t testing.TB, edits ...string) P {
	pool := c.samples(t)[0]
	for _, edit := range edits {
		pool = laws.Edit(t, pool, edit)
	}
	return pool
}

func (c *pools[T, P]) empty() any { return new(T) }

func (c *pools[T, P]) findings(t *testing.T, edit string) string {
	pool := c.edited(t, edit)
	return laws.Summary(pool.Validate(), pool.Lint(), nil)
}

func (c *pools[T, P]) update(t *testing.T, before, after string) string {
	old, pool := c.edited(t, before), c.edited(t, before, after)
	return laws.Summary(pool.ValidateUpdate(old), nil, pool.Diff(old))
}

func (c *pools[T, P]) loosenings(t *testing.T, bound, edit string) string {
	return laws.Summary(c.edited(t, bound, edit).ValidateWithin(c.edited(t, bound)), nil, nil)
}

func (c *pools[T, P]) body(t testing.TB, edit string) (string, string) {
	body, warnings, err := c.edited(t, edit).MarshalREST()
	if err != nil {
		t.Fatal(err)
	}
	return string(body), laws.Summary(nil, warnings, nil)
}

func (c *pools[T, P]) read(body string) (any, []nodespec.Warning, error) {
	pool := P(new(T))
	warnings, err := pool.UnmarshalREST([]byte(body))
	return pool, warnings, err
}

func (c *pools[T, P]) holdToLaws(t *testing.T) {
	laws.ModelExcept[T, P](t, append(c.exceptions, anyName), c.samples(t)...)
}

// holdBodyToLaws: a body keeps all of a pool's meaning that no warning names.
func (c *pools[T, P]) holdBodyToLaws(t *testing.T) {
	values := laws.Values(c.samples(t)...)
	named := laws.Parse[T](t, "name: a")
	laws.Check(t, func(t *rapid.T) {
		pool := P(nodespec.Merge(values.Draw(t, "pool"), named))
		resttest.RoundTrip(t, pool)
		body, lost, _ := pool.MarshalREST()
		read := P(new(T))
		if _, err := read.UnmarshalREST(body); err != nil || len(read.Diff(pool)) != len(lost) {
			t.Fatalf("%s: %v; the changes are %v, and the warnings %v", body, err, read.Diff(pool), lost)
		}
	})
}

// fuzz reads data as a document and as a body, and tries all verbs on what it gets.
func (c *pools[T, P]) fuzz(t *testing.T, data []byte) {
	pool := P(new(T))
	resttest.FuzzLayer[T, P](t, []byte(`{"poolConfig": {"name": "a", "size": 1}}`), data)
	if _, err := pool.UnmarshalREST(data); err != nil {
		if pool, err = nodespec.Decode[T](data); err != nil {
			return
		}
	}
	filled := P(pool.DeepCopy())
	filled.Default()
	if len(pool.Validate()) != len(filled.Validate()) || filled.Diff(pool) != nil || filled.ValidateUpdate(pool) != nil || filled.ValidateWithin(pool) != nil {
		t.Fatalf("the defaults change the meaning of %q", data)
	}
	pool.Lint()
	pool.Diff(nil)
	if _, _, err := pool.MarshalREST(); err == nil {
		resttest.RoundTrip(t, pool)
	}
}

func TestLaws(t *testing.T) {
	for name, c := range clouds {
		t.Run(name, c.holdToLaws)
	}
}

func TestBodyKeepsThePoolsMeaning(t *testing.T) {
	for name, c := range clouds {
		t.Run(name, c.holdBodyToLaws)
	}
}

func TestMachinePoolLaws(t *testing.T) { laws.Part(t, &workers(t).MachinePool) }

func FuzzPools(f *testing.F) {
	names := slices.Sorted(maps.Keys(clouds))
	for i, name := range names {
		body, _ := clouds[name].body(f, "{}")
		flat, _, _ := clouds[name].read(body)
		f.Add(uint8(i), []byte(body))
		f.Add(uint8(i), []byte(asJSON(f, flat)))
	}
	f.Add(uint8(slices.Index(names, "openstack")), returnedPool(f))
	f.Fuzz(func(t *testing.T, i uint8, data []byte) { clouds[names[int(i)%len(names)]].fuzz(t, data) })
}

// A method that is promoted from an embedded struct panics on nil, so each one is tried.
func TestNilPoolAnswersAsAnEmptyOne(t *testing.T) {
	empties := []any{new(palette.MachinePool)}
	for _, c := range clouds {
		empties = append(empties, c.empty())
	}
	for _, empty := range empties {
		pool := reflect.TypeOf(empty)
		for method := range pool.Methods() {
			if method.Name == "DeepCopy" || method.Name == "DeepCopyInto" {
				continue // the copy of nil is nil
			}
			want := callWithZeros(method, reflect.New(pool.Elem()))
			if got := callWithZeros(method, reflect.Zero(pool)); !reflect.DeepEqual(want, got) {
				t.Errorf("%s.%s: %s", pool, method.Name, cmp.Diff(want, got))
			}
		}
	}
}

// callWithZeros returns a method's results, with an error as whether there was one.
func callWithZeros(method reflect.Method, receiver reflect.Value) (results []any) {
	args := []reflect.Value{receiver}
	for i := 1; i < method.Type.NumIn(); i++ {
		args = append(args, reflect.Zero(method.Type.In(i)))
	}
	for _, result := range method.Func.Call(args) {
		if result.Type() == reflect.TypeFor[error]() {
			result = reflect.ValueOf(!result.IsNil())
		}
		results = append(results, result.Interface())
	}
	return results
}
