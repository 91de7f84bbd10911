package schedule_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
)

func TestDurationDialects(t *testing.T) {
	for _, c := range []struct {
		text    string
		length  time.Duration
		takenBy string
	}{
		{"90m", 90 * time.Minute, "hms hms-never hm single-smh single-mhd"},
		{"1h30m", 90 * time.Minute, "hms hms-never hm"},
		{"8h0m0s", 8 * time.Hour, "hms hms-never hm"},
		{"30m1h", 90 * time.Minute, "hms hms-never"},
		{"45s", 45 * time.Second, "hms hms-never single-smh"},
		{"Never", schedule.Forever, "hms-never"},
		{"2d", 48 * time.Hour, "single-mhd"},
		{"PT04H05M", 245 * time.Minute, "iso"},
		{"PT30M", 30 * time.Minute, "iso"},
		{"2562047h", 2562047 * time.Hour, "hms hms-never hm single-smh single-mhd"},
		{text: "2562048h"}, {text: "106752d"}, {text: "never"}, {text: "1.5h"}, {text: "-1m"},
		{text: "500ms"}, {text: "0"}, {text: "PT"}, {text: " 5m"}, {text: "5m\n"},
	} {
		for name, dialect := range schedule.DurationDialects {
			length, err := dialect.Parse(c.text)
			if taken := slices.Contains(strings.Fields(c.takenBy), name); taken != (err == nil) || taken && length != c.length {
				t.Errorf("%q in %s: got %v, %v", c.text, name, length, err)
			}
		}
	}
}

func TestDurationErrorsOfferASpelling(t *testing.T) {
	for _, c := range [][3]string{{"hms", "7d", "168h"}, {"single-smh", "1h30m", "90m"}, {"hm", "1.5h", "90m"}, {"iso", "4h", "PT4H00M"}} {
		if _, err := schedule.DurationDialects[c[0]].Parse(c[1]); err == nil || !strings.HasSuffix(err.Error(), "write "+c[2]) {
			t.Errorf("%q in %s: got %v", c[1], c[0], err)
		}
	}
}

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"1h30m", "Never", "7d", "PT2H45M", "9999999h"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, dialect := range schedule.DurationDialects {
			length, err := dialect.Parse(text)
			if err == nil {
				if again, err := schedule.ParseDuration(length.String()); length < 0 || err != nil || again != length {
					t.Fatalf("%q in %s is %v, which reads back as %v, %v", text, name, length, again, err)
				}
			} else if _, advice, ok := strings.Cut(err.Error(), "; write "); ok {
				meant, _ := schedule.ParseDuration(text)
				if got, err := dialect.Parse(advice); err != nil || got != meant {
					t.Fatalf("%q in %s: the advice %q is %v, %v", text, name, advice, got, err)
				}
			}
		}
	})
}
