package schedule_test

import (
	"strings"
	"testing"
	"time"

	"github.com/robfig/cron/v3"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

var cronLines = rapid.Custom(func(t *rapid.T) string {
	var fields []string
	for _, choices := range [][]string{
		{"0", "*", "*/15", "5/20", "0-10,50", "59"},
		{"*", "0", "8-17", "*/6", "23", "0,23"},
		{"*", "*", "?", "1", "31", "29", "*/2", "1-31"},
		{"*", "*", "*", "2", "jan-jun", "*/3"},
		{"*", "*", "mon-fri", "0", "sat,sun", "0-6"},
	} {
		fields = append(fields, rapid.SampledFrom(choices).Draw(t, "field"))
	}
	return strings.Join(fields, " ")
})

func mustCron(t interface{ Fatal(...any) }, text string, dialect schedule.CronDialect) schedule.Cron {
	c, err := schedule.ParseCron(text, dialect)
	if err != nil {
		t.Fatal(text, err)
	}
	return c
}

func TestSearchAgreesWithRobfig(t *testing.T) {
	laws.Check(t, func(t *rapid.T) {
		for range 20 {
			text := cronLines.Draw(t, "line")
			at, _ := laws.Stretch(t)
			ours := mustCron(t, text, schedule.StandardCron)
			theirs, err := cron.ParseStandard("TZ=UTC " + text)
			if err != nil {
				t.Fatal(err)
			}
			next, fires := ours.Next(at)
			if want := theirs.Next(at); !next.Equal(want) || fires == want.IsZero() {
				t.Fatalf("%q after %v: got %v, want %v", text, at, next, want)
			}
			last, ok := ours.Last(at)
			if ok != fires || ok && (last.After(at) || !theirs.Next(last).Equal(next) || !theirs.Next(last.Add(-time.Second)).Equal(last)) {
				t.Fatalf("%q at %v: %v is not the last firing", text, at, last)
			}
			if again, _ := mustCron(t, ours.String(), schedule.StandardCron).Next(at); !again.Equal(next) {
				t.Fatalf("%q is spelled %q, which fires at %v, not %v", text, ours, again, next)
			}
		}
	})
}

// agreeWithRobfig holds the standard dialect to the library that Karpenter reads its schedules with.
func agreeWithRobfig(t interface{ Fatalf(string, ...any) }, text string) {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "TZ=") || strings.HasPrefix(text, "@every") {
		return // Karpenter's schema refuses these
	}
	ours, err := schedule.ParseCron(text, schedule.StandardCron)
	theirs, theirErr := cron.ParseStandard("TZ=UTC " + text)
	if (err == nil) != (theirErr == nil) {
		t.Fatalf("%q: we say %v, and robfig/cron %v", text, err, theirErr)
	}
	at := time.Date(2027, 1, 1, 0, 0, 30, 0, time.UTC)
	for i := 0; err == nil && ours.Fires() && i < 10; i++ {
		next, _ := ours.Next(at)
		if want := theirs.Next(at); !next.Equal(want) {
			t.Fatalf("%q after %v: got %v, want %v", text, at, next, want)
		}
		at = next.Add(time.Duration(i*i) * 61 * time.Minute)
	}
}

func TestParserAgreesWithRobfig(t *testing.T) {
	for _, descriptor := range strings.Fields("@yearly @annually @monthly @weekly @daily @midnight @hourly @Daily @") {
		agreeWithRobfig(t, descriptor)
	}
	pieces := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("* ? , - - / / + 0 1 2 6 7 12 13 23 24 31 32 59 60 99999999999999999999 sun SAT Jan dec x")), 1, 5)
	laws.Check(t, func(t *rapid.T) {
		for range 100 {
			fields := strings.Fields(cronLines.Draw(t, "line"))
			fields[rapid.IntRange(0, 4).Draw(t, "place")] = strings.Join(pieces.Draw(t, "pieces"), "")
			agreeWithRobfig(t, strings.Join(fields, " "))
		}
	})
}

func TestRecurringIsActiveForItsLengthAfterEachFiring(t *testing.T) {
	laws.Check(t, func(t *rapid.T) {
		c := mustCron(t, cronLines.Draw(t, "line"), schedule.StandardCron)
		length := time.Minute * rapid.SampledFrom([]time.Duration{0, 1, 14, 15, 40, 60, 360, 900, 1439, 1440, 4320}).Draw(t, "minutes")
		from, to := laws.Stretch(t)
		to = schedule.Earlier(to, from.Add(schedule.Week))
		if !c.Fires() {
			return
		}
		r := schedule.NewRecurring(c, length)
		spans, err := schedule.Timeline(from, to, func(at, horizon time.Time) (bool, time.Time) {
			active := r.On(at.Truncate(schedule.Day))[at.Hour()]&(1<<at.Minute()) != 0
			return active, schedule.FirstMinute(at, horizon, c.Period(), func(day time.Time, hour int) uint64 {
				if active {
					return ^r.On(day)[hour]
				}
				return r.On(day)[hour]
			})
		})
		if err != nil {
			t.Fatal(err)
		}
		active := func(at time.Time) (bool, error) {
			next, ok := c.Next(at.Add(-length))
			return ok && !next.After(at), nil
		}
		laws.Timeline(t, from, to, spans, active)
		for _, span := range spans {
			for at := span.From; at.Before(span.To); at = at.Add(7 * time.Minute) {
				if want, _ := active(at); want != span.Value {
					t.Fatalf("at %v: got %t", at, span.Value)
				}
			}
		}
	})
}

func TestSundayIsSevenInUnixCron(t *testing.T) {
	for given, want := range map[string]string{
		"7": "0", "1-7": "0-6", "5-7": "0,5,6", "0-7": "0-6", "1-7/2": "0,1,3,5", "2-7/2": "2,4,6", "7,3": "0,3", "sat-sun": "0,6", "mon-7": "0-6",
	} {
		if got := mustCron(t, " 0 0 * * "+given+" ", schedule.UnixCron); got != mustCron(t, "0 0 * * "+want, schedule.StandardCron) {
			t.Errorf("%s is read as %s, want %s", given, got, want)
		}
	}
}

func TestCronErrorsSayWhatToWrite(t *testing.T) {
	for _, c := range []struct {
		text    string
		dialect schedule.CronDialect
		want    string
	}{
		{"0 0 * * 7", schedule.StandardCron, "write 0"},
		{"0 0 * * 1-7", schedule.StandardCron, "write 0-6 or *"},
		{"0 0 * * 6-7", schedule.StandardCron, "write 0,6"},
		{"0 0 * * fri-sun", schedule.StandardCron, "past Saturday; write fri-sat,sun"},
		{"0 22-6 * * *", schedule.StandardCron, "write 22-23,0-6"},
		{"0 24 * * *", schedule.UnixCron, `the hour "24" must be 0 to 23`},
		{"0 0 * * 8", schedule.UnixCron, "must be 0 to 7"},
		{"*/0 * * * *", schedule.UnixCron, "step of 1 or more"},
		{"0 0 7 * * *", schedule.UnixCron, "five fields"},
		{"", schedule.AnyCron, "five fields"},
		{"TZ=UTC", schedule.AnyCron, "runs in UTC"},
		{"CRON_TZ=Europe/Paris 0 9 * * *", schedule.AnyCron, "runs in UTC"},
		{"0 TZ=x * * *", schedule.AnyCron, "the hour"},
		{"@every 1h", schedule.StandardCron, "@daily"},
		{"@daily", schedule.UnixCron, "descriptors are not taken"},
	} {
		if _, err := schedule.ParseCron(c.text, c.dialect); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q in it", c.text, err, c.want)
		}
	}
}

func TestLeapDayIsFoundAcrossACentury(t *testing.T) {
	next, ok := mustCron(t, "0 0 29 2 *", schedule.UnixCron).Next(time.Date(2096, 3, 1, 0, 0, 0, 0, time.UTC))
	if !ok || next.Year() != 2104 {
		t.Errorf("got %v", next)
	}
}

func FuzzCron(f *testing.F) {
	for _, seed := range []string{"0 9 * * mon-fri", "TZ=UTC", "@daily", "0 0 31 2 *", "1-7/2 , ? * 5-7"} {
		f.Add(seed, uint8(schedule.AnyCron))
	}
	at := time.Date(2027, 1, 1, 0, 0, 30, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string, dialect uint8) {
		agreeWithRobfig(t, text)
		c, err := schedule.ParseCron(text, schedule.CronDialect(dialect))
		if err != nil {
			return
		}
		next, ok := c.Next(at)
		if last, _ := c.Last(next); ok != c.Fires() || ok && (!next.After(at) || !last.Equal(next)) {
			t.Fatalf("%q: next %v, last %v, fires %t", text, next, last, c.Fires())
		}
		if again, _ := mustCron(t, c.String(), schedule.StandardCron).Next(at); !again.Equal(next) {
			t.Fatalf("%q is spelled %q, which differs", text, c)
		}
	})
}
