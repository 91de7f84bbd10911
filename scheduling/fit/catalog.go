package fit

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// Catalog is a list of instance types. It never changes, and any number of
// goroutines may use it. [ReadCatalog] makes one from EC2's own answer, and
// package ec2, below this one, has one built in. A nil Catalog has no types.
type Catalog struct {
	types   []InstanceType // by name
	names   []string
	origin  string
	columns sync.Map // of *column by *trait
}

// NewCatalog makes a catalogue of copies of the types. The origin says where and
// when they were listed, as in "eu-west-1 on 2026-03-01"; a message about a
// missing type quotes it, and it may be "". A type may be listed again with
// the same figures. The error is a [nodespec.Findings].
func NewCatalog(origin string, types []InstanceType) (*Catalog, error) {
	list := field.NewPath("InstanceTypes")
	if len(types) == 0 {
		return nil, nodespec.NewFindings(field.ErrorList{field.Required(list, `save what "aws ec2 describe-instance-types" prints`).WithOrigin("required")})
	}
	c := &Catalog{origin: origin, types: make([]InstanceType, 0, len(types))}
	var errs field.ErrorList
	seen := make(map[string]*InstanceType, len(types))
	for i := 0; i < len(types) && len(errs) < mostCatalogFaults; i++ {
		t := &types[i]
		errs = append(errs, t.validate(list.Index(i))...)
		if first, ok := seen[t.Name]; !ok {
			seen[t.Name], c.types = t, append(c.types, t.clone())
		} else if !reflect.DeepEqual(first, t) {
			errs = append(errs, field.Invalid(list.Index(i).Child("InstanceType"), t.Name, "is listed twice, with different figures").WithOrigin("unique"))
		}
	}
	if errs != nil {
		return nil, nodespec.NewFindings(errs)
	}
	slices.SortFunc(c.types, func(a, b InstanceType) int { return strings.Compare(a.Name, b.Name) })
	for i := range c.types {
		c.names = append(c.names, c.types[i].Name)
	}
	return c, nil
}

// mostCatalogFaults keeps a fault that every type has from filling the screen.
const mostCatalogFaults = 10

// Len returns the number of types.
func (c *Catalog) Len() int { return len(rules.OrEmpty(c).types) }

// All gives a copy of each type, in the order of their names.
func (c *Catalog) All() iter.Seq[InstanceType] {
	return func(yield func(InstanceType) bool) {
		for i := range c.Len() {
			if !yield(c.types[i].clone()) {
				return
			}
		}
	}
}

// Lookup returns a copy of the type with the name, and whether there is one.
func (c *Catalog) Lookup(name string) (InstanceType, bool) {
	if i, ok := rules.OrEmpty(c).find(name); ok {
		return c.types[i].clone(), true
	}
	return InstanceType{}, false
}

func (c *Catalog) find(name string) (int, bool) { return slices.BinarySearch(c.names, name) }

// mayBeOld is the clause that ends a message about a type that the catalogue lacks.
func (c *Catalog) mayBeOld() string {
	if c.origin == "" {
		return "the table of instance types may be old"
	}
	return "the table of instance types (" + c.origin + ") may be old"
}
