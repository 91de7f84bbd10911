package fit_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

func TestReadPrices(t *testing.T) {
	hourly := map[string]float64{"m5.large": 0.096}
	for text, want := range map[string]fit.Prices{
		`{"m5.large": "0.0960000000"}`:                                      {Hourly: hourly},
		`{"m5.large": 0.096}`:                                               {Hourly: hourly},
		"\ufeffm5.large: 0.096\r\nc5.large:\r\n":                            {Hourly: hourly},
		"region: eu-west-1\ndate: 2026-03-01\nprices: {m5.large: 9.6e-2}\n": {Region: "eu-west-1", Date: "2026-03-01", Hourly: hourly},
	} {
		got, err := fit.ReadPrices([]byte(text))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v %s", text, err, diff)
		}
	}
	for text, want := range map[string]string{
		"":                            "there is no price",
		"prices: {}":                  "there is no price",
		"prices:\n  m5.large: -1":     "line 2: prices.m5.large: -1: must be from 0 to 1e12",
		"m5.large: 2e12":              "must be from 0 to 1e12",
		"m5.large: .nan":              "out of range",
		"m5.large: 'NaN'":             "must be a number",
		"m5.large: $0.1":              `"$0.1": must be a number`,
		"m5.large: 1\nm5.large: 2":    "duplicate key",
		"regoin: x\nprices: {a.b: 1}": `did you mean "region"?`,
		"m5.large,0.096":              "must be an object",
		`{"m5.large": 0.0`:            "ends too early",
	} {
		if _, err := fit.ReadPrices([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestATypeWithoutAPriceIsNeverTheCheapest(t *testing.T) {
	hourly := map[string]float64{"m5.large": 2, "c5.large": 0, "r5.large": 1, "t3.large": 2, "none.such": 0.5}
	catalog := ec2.Catalog().WithPrices(fit.Prices{Hourly: hourly})
	clear(hourly)
	names := []string{"a1.large", "c5.large", "m5.large", "r5.large", "t3.large"}
	if diff := cmp.Diff([]string{"r5.large", "m5.large", "t3.large", "a1.large"}, catalog.Cheapest(names, 4)); diff != "" {
		t.Error(diff)
	}
	if own, builtIn := catalog.Prices().Hourly["m5.large"], ec2.Catalog().Prices().Hourly["m5.large"]; own != 2 || builtIn != 0.096 {
		t.Errorf("m5.large costs %v, and %v in the built-in catalogue", own, builtIn)
	}
}

func FuzzReadPrices(f *testing.F) {
	f.Add([]byte(`{"region": "eu-west-1", "prices": {"m5.large": 0.096}}`))
	f.Add([]byte("m5.large: 1\n0x10: 2\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		prices, err := fit.ReadPrices(data)
		if err != nil {
			return
		}
		for name, price := range prices.Hourly {
			if price < 0 || price > 1e12 {
				t.Fatalf("%s costs %v", name, price)
			}
		}
		written, _ := json.Marshal(prices)
		if again, err := fit.ReadPrices(written); err != nil || len(again.Hourly) != len(prices.Hourly) {
			t.Fatalf("%s reads as %v, %v", written, again, err)
		}
	})
}
