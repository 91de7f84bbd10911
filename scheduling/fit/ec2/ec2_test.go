package ec2

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2/internal/table"
)

func TestTheTableIsAsItsGeneratorWritesIt(t *testing.T) {
	if _, err := time.Parse(time.DateOnly, Date()); err != nil || Source() == "" {
		t.Errorf("date %q, source %q", Date(), Source())
	}
	var written strings.Builder
	if err := table.Write(&written, Catalog(), Date(), Source()); err != nil || written.String() != strings.ReplaceAll(text, "\r\n", "\n") {
		t.Errorf("the table differs: %v", err)
	}
}

func TestTheTableHasEveryField(t *testing.T) {
	header := strings.Split(text, "\n")[3]
	if columns, fields := strings.Count(header, ",")+1, reflect.TypeFor[fit.InstanceType]().NumField(); columns != fields {
		t.Errorf("%d columns for %d fields", columns, fields)
	}
	got, _ := Catalog().Lookup("g5.xlarge")
	want := []fit.Device{{Kind: fit.DeviceGPU, Manufacturer: "NVIDIA", Name: "A10G", Count: 1, MemoryMiB: 22888}}
	if diff := cmp.Diff(want, got.Devices); diff != "" || got.VCPUs != 4 || !got.LocalNVMe || !slices.Equal(got.NetworkCards, []int64{4}) {
		t.Errorf("%+v\n%s", got, diff)
	}
}

func TestThePricesSayWhereAndWhenTheyHold(t *testing.T) {
	prices := Prices()
	if _, err := time.Parse(time.DateOnly, prices.Date); err != nil || prices.Source == "" || prices.Region != "us-east-1" || prices.Hourly["m5.large"] != 0.096 {
		t.Errorf("date %q, source %q, region %q, m5.large at %v", prices.Date, prices.Source, prices.Region, prices.Hourly["m5.large"])
	}
}
