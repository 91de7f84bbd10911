package schedule_test

import (
	"testing"
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
)

func TestFiringsMeet(t *testing.T) {
	const never = -1
	for _, c := range []struct {
		a, b string
		want time.Duration
	}{
		{"0 7 * * 1-5", "0 7 * * 5", 7 * time.Hour},
		{"0 7 * * 1-5", "0 7 * * 6,7", never},
		{"0 7 * * *", "1 7 * * *", never},
		{"*/20 9-17 * * *", "40 12,3 * * *", 12*time.Hour + 40*time.Minute},
		{"0 0 29 2 *", "0 0 * * 1", 0},
		{"0 0 30 2 *", "* * * * *", never},
		{"0 0 31 * *", "0 0 * 4 *", never},
		{"0 0 31 * *", "0 0 * 12 *", 0},
		{"0 0 1 * 1", "0 0 2 * *", 0}, // either kind of day matches
		{"0 0 1 * *", "0 0 2 * *", never},
	} {
		a, errA := schedule.ParseCron(c.a, schedule.UnixCron)
		b, errB := schedule.ParseCron(c.b, schedule.UnixCron)
		if errA != nil || errB != nil {
			t.Fatal(errA, errB)
		}
		var firings schedule.Firings
		firings.Add(a)
		if got, ok := firings.Meets(b); ok != (c.want != never) || ok && got != c.want {
			t.Errorf("%q meets %q at %v, %t; want %v", c.a, c.b, got, ok, c.want)
		}
	}
}
