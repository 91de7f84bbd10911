package input

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
	"github.com/nodespec/nodespec/stateful"
)

// Systems gathers the library's kinds and rules.
func (l *Loader) Systems() []nodespec.System {
	return []nodespec.System{
		l.Karpenter.System(), ocean.System(), stateful.System(), palette.System(),
		scheduling.System(), v1beta1.System(), v1alpha2.System(), fit.System(l.Catalog), forecast.System(l.Catalog),
	}
}

// Kinds returns the kinds of all systems.
func (l *Loader) Kinds() []nodespec.Kind {
	var kinds []nodespec.Kind
	for _, system := range l.Systems() {
		kinds = append(kinds, system.Kinds...)
	}
	return kinds
}

// Named returns the versions of the kind with this name.
func (l *Loader) Named(name string) []nodespec.Kind {
	return slices.DeleteFunc(l.Kinds(), func(k nodespec.Kind) bool { return k.Name != name })
}

// KindNames returns what --kind takes, sorted.
func (l *Loader) KindNames() []string {
	var names []string
	for _, k := range l.Kinds() {
		names = append(names, k.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ReadCatalog reads the file of --catalog, if one was given.
func (l *Loader) ReadCatalog() error {
	if l.CatalogFile == "" {
		return nil
	}
	data, err := l.Read(l.CatalogFile)
	if err != nil {
		return err
	}
	if l.catalog, err = fit.ReadCatalog(data); err != nil {
		return output.Blame(l.CatalogFile, output.Usage(err))
	}
	l.catalog = l.catalog.WithPrices(ec2.Prices())
	return nil
}

// PricedCatalog returns [Loader.Catalog] with the prices of a file, or for "" with the built-in ones.
func (l *Loader) PricedCatalog(file string) (*fit.Catalog, error) {
	if file == "" {
		return l.Catalog(), nil
	}
	data, err := l.Read(file)
	if err != nil {
		return nil, err
	}
	prices, err := fit.ReadPrices(data)
	if err != nil {
		return nil, output.Blame(file, output.Usage(err))
	}
	return l.Catalog().WithPrices(prices), nil
}

// Catalog returns the instance types of --catalog, or else the built-in ones.
func (l *Loader) Catalog() *fit.Catalog {
	if l.catalog != nil {
		return l.catalog
	}
	return ec2.Catalog()
}
