package fit

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/rules"
)

// Prices are what instance types cost on demand. Package ec2 has a list built in.
type Prices struct {
	// Source says where the figures come from. It may be "".
	Source string `json:"source,omitempty"`
	// Date is the day on which they were taken, as in 2026-03-01. It may be "".
	Date string `json:"date,omitempty"`
	// Region is where they hold, such as us-east-1. It may be "".
	Region string `json:"region,omitempty"`
	// Unit is such as "US dollars an hour". It may be "".
	Unit string `json:"unit,omitempty"`
	// Hourly is the price of an hour, by the type's name. 0 stands for no price, as in EC2's own lists.
	Hourly map[string]float64 `json:"prices"`
}

// mostHourly is beyond any machine in any currency, and keeps sums finite.
const mostHourly = 1e12

// ReadPrices reads JSON or YAML: the fields of [Prices], or only a map such as
// {"m5.large": 0.096}. The error is a [nodespec.Findings].
func ReadPrices(data []byte) (Prices, error) {
	doc, fault := dialect.Only(data)
	if fault != nil {
		return Prices{}, nodespec.Findings{*fault}
	}
	var prices Prices
	var faults []document.Fault
	table, prefix := doc.Root.Member("prices"), "prices."
	unquote(cmp.Or(table, doc.Root))
	if table != nil {
		faults = decode.Into(&prices, doc, decode.Options{}).Faults
	} else if doc.Root != nil {
		table, prefix, faults = doc.Root, "", decode.Into(&prices.Hourly, doc, decode.Options{}).Faults
	}
	for _, row := range table.Members() {
		if price := prices.Hourly[row.SpelledKey()]; price < 0 || price > mostHourly {
			faults = append(faults, document.Fault{Path: prefix + row.Key, Line: row.Line, Message: row.Text + ": must be from 0 to 1e12"})
		}
	}
	if faults == nil && len(prices.Hourly) == 0 {
		faults = append(faults, document.Fault{Line: max(doc.Line, 1), Message: `there is no price; give that of an hour for each type, as in {"prices": {"m5.large": 0.096}}`})
	}
	if faults != nil {
		return Prices{}, nodespec.Findings(slices.Clip(faults[:min(len(faults), 10)]))
	}
	return prices, nil
}

// unquote takes a number in quotes as that number, since AWS's own price lists write them so.
func unquote(table *document.Node) {
	rows := table.Members()
	for i := range rows {
		if _, err := strconv.ParseFloat(rows[i].Text, 64); err == nil && rows[i].Is(document.String) && json.Valid([]byte(rows[i].Text)) {
			rows[i].Class = document.Number
		}
	}
}

// WithPrices returns a catalogue of the same types that has a copy of these prices. Answers then name
// the cheapest type of a node. A type without a price is never that, and a price without a type has no effect.
func (c *Catalog) WithPrices(prices Prices) *Catalog {
	prices.Hourly = maps.Clone(prices.Hourly)
	return &Catalog{index: *c.indexed().Priced(prices.Hourly), prices: prices}
}

// Prices returns a copy of the catalogue's prices. By default it has none.
func (c *Catalog) Prices() Prices {
	prices := rules.OrEmpty(c).prices
	prices.Hourly = maps.Clone(prices.Hourly)
	return prices
}

// Cheapest returns at most so many of some types' names, the cheapest first.
// Those without a price come last. Equals keep their order.
func (c *Catalog) Cheapest(names []string, most int) []string {
	var cheapest []string
	var prices []float64
	for _, name := range names {
		price := rules.OrEmpty(c).prices.Hourly[name]
		if !(price > 0) {
			price = math.Inf(1)
		}
		if at := sort.Search(len(prices), func(i int) bool { return prices[i] > price }); at < most {
			cheapest, prices = slices.Insert(cheapest, at, name), slices.Insert(prices, at, price)
			cheapest, prices = cheapest[:min(len(cheapest), most)], prices[:min(len(prices), most)]
		}
	}
	return cheapest
}
