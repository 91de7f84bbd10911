// Package index holds a catalogue of instance types so that a requirement on a label costs a few word operations.
package index

import (
	"cmp"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Catalog is a list of instance types. It never changes, and any number of goroutines may use it.
type Catalog struct {
	Types []instance.Type // by name
	Names []string
	// Hourly has the price of each type, or 0. It is nil if there are no prices.
	Hourly []float64

	origin  string
	byPrice []int     // the cheapest first, and then those with no price, the smallest first
	columns *sync.Map // of *Column by *Trait
}

// mostFaults keeps a fault that every type has from filling the screen.
const mostFaults = 10

// New makes a catalogue of copies of the types. Messages quote the origin, which may be "".
func New(origin string, types []instance.Type) (*Catalog, field.ErrorList) {
	list := field.NewPath("InstanceTypes")
	if len(types) == 0 {
		return nil, field.ErrorList{field.Required(list, `save what "aws ec2 describe-instance-types" prints`).WithOrigin("required")}
	}
	c := &Catalog{origin: origin, Types: make([]instance.Type, 0, len(types)), columns: new(sync.Map)}
	var errs field.ErrorList
	seen := make(map[string]*instance.Type, len(types))
	for i := 0; i < len(types) && len(errs) < mostFaults; i++ {
		t := &types[i]
		errs = append(errs, validate(t, list.Index(i))...)
		if first, ok := seen[t.Name]; !ok {
			seen[t.Name], c.Types = t, append(c.Types, Clone(t))
		} else if !reflect.DeepEqual(first, t) {
			errs = append(errs, field.Invalid(list.Index(i).Child("InstanceType"), t.Name, "is listed twice, with different figures").WithOrigin("unique"))
		}
	}
	if errs != nil {
		return nil, errs
	}
	slices.SortFunc(c.Types, func(a, b instance.Type) int { return strings.Compare(a.Name, b.Name) })
	for i := range c.Types {
		c.Names = append(c.Names, c.Types[i].Name)
	}
	c.sortByPrice()
	return c, nil
}

// Unknown stands for the machines of a cloud that has no catalogue, as one type.
func Unknown() *Catalog {
	return &Catalog{Types: make([]instance.Type, 1), Names: []string{"whatever it is"}, byPrice: []int{0}, columns: new(sync.Map)}
}

// Priced returns the catalogue with other prices, by the types' names. One that is not above 0 is none.
func (c *Catalog) Priced(hourly map[string]float64) *Catalog {
	priced := *c
	priced.Hourly = make([]float64, len(c.Types))
	for i, name := range c.Names {
		if price := hourly[name]; price > 0 {
			priced.Hourly[i] = price
		}
	}
	priced.sortByPrice()
	return &priced
}

// Cheapest returns the type with the least price, and among equals the first by name.
// If none has a price, it returns the smallest and false. The set is not empty.
func (c *Catalog) Cheapest(types Set) (cheapest int, priced bool) {
	cheapest = c.byPrice[slices.IndexFunc(c.byPrice, types.Has)]
	return cheapest, c.Hourly != nil && c.Hourly[cheapest] > 0
}

func (c *Catalog) sortByPrice() {
	price := func(i int) float64 {
		if c.Hourly == nil || c.Hourly[i] == 0 {
			return math.Inf(1)
		}
		return c.Hourly[i]
	}
	c.byPrice = make([]int, len(c.Types))
	for i := range c.byPrice {
		c.byPrice[i] = i
	}
	slices.SortFunc(c.byPrice, func(i, j int) int {
		if a, b := &c.Types[i], &c.Types[j]; math.IsInf(min(price(i), price(j)), 1) {
			return cmp.Or(cmp.Compare(a.VCPUs, b.VCPUs), cmp.Compare(a.MemoryMiB, b.MemoryMiB), i-j)
		}
		return cmp.Or(cmp.Compare(price(i), price(j)), i-j)
	})
}

// Find returns the place of a type, and whether there is one of that name.
func (c *Catalog) Find(name string) (int, bool) { return slices.BinarySearch(c.Names, name) }

// None returns an empty set.
func (c *Catalog) None() Set { return make(Set, (len(c.Types)+63)/64) }

// Where returns the types that pass a test.
func (c *Catalog) Where(passes func(*instance.Type) bool) Set {
	s := c.None()
	for i := range c.Types {
		if passes(&c.Types[i]) {
			s.add(i)
		}
	}
	return s
}

// NamesOf returns the names of the types, sorted.
func (c *Catalog) NamesOf(types Set) []string {
	names := make([]string, 0, types.Len())
	for w, word := range types {
		for word != 0 { // a run of neighbours at a time, such as a family
			first := bits.TrailingZeros64(word)
			end := first + bits.TrailingZeros64(^(word >> first))
			names, word = append(names, c.Names[w*64+first:w*64+end]...), word>>end<<end
		}
	}
	return names
}

// MayBeOld is the clause that ends a message about a type that the catalogue lacks.
func (c *Catalog) MayBeOld() string {
	if c.origin == "" {
		return "the table of instance types may be old"
	}
	return "the table of instance types (" + c.origin + ") may be old"
}

// AdviceOn ends a message about a value that no type has.
func (c *Catalog) AdviceOn(value string, col *Column) string {
	if meant := suggest.DidYouMean(value, col.Values); meant != "" && !isNumber(value) {
		return meant + " If not, " + c.MayBeOld()
	}
	if len(col.Values) <= 4 {
		return "; there is only " + words.SomeOf(slices.DeleteFunc(slices.Clone(col.Values), func(v string) bool { return v == "" }))
	}
	return "; " + c.MayBeOld()
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
