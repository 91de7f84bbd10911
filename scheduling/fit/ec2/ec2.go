// Package ec2 is a built-in catalogue of EC2's instance types, for package fit.
// It is a package of its own, so that only those who ask for the table link it.
//
// The table ages. For today's types in one region, give [fit.ReadCatalog] the
// output of "aws ec2 describe-instance-types".
package ec2

import (
	_ "embed"
	"sync"

	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2/internal/table"
)

//go:embed types.csv
var text string

// Catalog returns the built-in catalogue, with its [Prices]. The first call reads the table.
func Catalog() *fit.Catalog { return catalog() }

// Date returns the day on which the table was made, as in 2026-03-01.
func Date() string { return table.Heading(text, table.Date) }

// Source returns where the table's figures come from.
func Source() string { return table.Heading(text, table.Source) }

var catalog = sync.OnceValue(func() *fit.Catalog {
	types, err := table.Read(text)
	var c *fit.Catalog
	if err == nil {
		c, err = fit.NewCatalog("built in, of "+Date(), types)
	}
	if err != nil {
		panic("the built-in table of instance types is broken: " + err.Error()) // a test reads the same bytes
	}
	return c.WithPrices(Prices())
})
