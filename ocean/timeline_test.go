package ocean_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/ocean"
)

var newYear = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC) // a Friday

func headroomTask(cron string, units int64) ocean.HeadroomTask {
	return ocean.HeadroomTask{
		IsEnabled: new(true), TaskType: ocean.TaskTypeManualHeadroomUpdate, CronExpression: nodespec.Cron(cron),
		TaskHeadrooms: []nodespec.Headroom{{NumOfUnits: &units, CPUPerUnit: new(int64(1000))}},
	}
}

func TestHeadroomTimelineAgreesWithAt(t *testing.T) {
	cron := rapid.Custom(func(t *rapid.T) string {
		var fields []string
		for _, choices := range [][]string{{"0", "30", "0,59"}, {"0", "7", "7,19", "*/6"}, {"*", "*", "1", "31"}, {"*", "*", "2", "11"}, {"*", "1-5", "7"}} {
			fields = append(fields, rapid.SampledFrom(choices).Draw(t, "field"))
		}
		return strings.Join(fields, " ")
	})
	tasks := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) ocean.HeadroomTask {
		task := headroomTask(cron.Draw(t, "cron"), rapid.Int64Range(0, 2).Draw(t, "units"))
		task.IsEnabled = new(rapid.IntRange(0, 4).Draw(t, "enabled") < 4)
		task.TaskHeadrooms = task.TaskHeadrooms[:min(1, rapid.IntRange(0, 5).Draw(t, "headrooms"))]
		return task
	}), 0, 6)
	configured := awsSpec.with(t, "").AutoscaleHeadrooms
	laws.Check(t, func(t *rapid.T) {
		tasks := tasks.Draw(t, "tasks")
		spec := rapid.SampledFrom([]interface {
			HeadroomAt(time.Time) ([]nodespec.Headroom, error)
			HeadroomTimeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error)
		}{
			&ocean.AWSLaunchSpec{AutoscaleHeadrooms: configured, SchedulingTasks: tasks},
			&ocean.ECSLaunchSpec{AutoscaleHeadrooms: configured, SchedulingTasks: tasks},
			&ocean.GKELaunchSpec{AutoscaleHeadrooms: configured, SchedulingTasks: tasks},
		}).Draw(t, "model")
		from, to := laws.Stretch(t)
		spans, err := spec.HeadroomTimeline(from, to)
		if err != nil {
			t.Fatal(err)
		}
		laws.Timeline(t, from, to, spans, spec.HeadroomAt)
	})
}

func TestShutdownTimelineAgreesWithItsWindows(t *testing.T) {
	windows := rapid.SliceOfN(rapid.StringMatching(`(Sun|Mon|Fri|Sat):(00|06|23):(00|59)-(Sun|Mon|Fri|Sat):(00|06|23):(00|59)`), 0, 4)
	laws.Check(t, func(t *rapid.T) {
		hours := &ocean.ShutdownHours{IsEnabled: new(true)}
		for _, text := range windows.Draw(t, "windows") {
			hours.TimeWindows = append(hours.TimeWindows, nodespec.Window(text))
		}
		schedule := []ocean.ClusterSchedule{{ShutdownHours: hours}}
		subject := rapid.SampledFrom([]interface {
			ShutdownAt(time.Time) (bool, error)
			ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error)
		}{
			&ocean.AWSCluster{ScheduledTasks: schedule}, &ocean.ECSCluster{ScheduledTasks: schedule}, &ocean.GKECluster{ScheduledTasks: schedule},
			&ocean.AWSLaunchSpec{SchedulingShutdownHours: hours}, &ocean.GKELaunchSpec{SchedulingShutdownHours: hours},
		}).Draw(t, "model")
		from, to := laws.Stretch(t)
		spans, err := subject.ShutdownTimeline(from, to)
		if err != nil {
			t.Fatal(err)
		}
		laws.Timeline(t, from, to, spans, subject.ShutdownAt)
		laws.Timeline(t, from, to, spans, func(at time.Time) (bool, error) {
			for _, window := range hours.TimeWindows {
				if inside, err := window.Contains(at); inside || err != nil {
					return inside, err
				}
			}
			return false, nil
		})
	})
}

func TestReservedAt(t *testing.T) {
	table := rows{
		tasks("0 0 20 11 *", "5", "0 0 10 1 *", "2"): "cpu=5 memory=0 gpu=0",
		tasks("0 0 1 1 *", "2", "59 23 * * *", "5"):  "cpu=2 memory=0 gpu=0",
		tasks("0 0 * * *", "5", "0 0 * * 5", "2"):    "cpu=2 memory=0 gpu=0",
		tasks("0 0 29 2 *", "5"):                     "cpu=5 memory=0 gpu=0",
		tasks("#0 0 * * *", "5", "0 0 31 2 *", "5") + `, autoscaleHeadrooms: [{numOfUnits: 3, memoryPerUnit: 1024}]`: "cpu=0 memory=3Gi gpu=0",
		tasks("#daily", "5") + `, autoscaleHeadrooms: null`:                                                          "cpu=0 memory=0 gpu=0",
		tasks("daily", "5"): "schedulingTasks[0].cronExpression",
	}
	awsSpec.expect(t, table, func(s *ocean.AWSLaunchSpec) string { return answer(s.ReservedAt(newYear)) })
	gkeSpec.expect(t, table, func(s *ocean.GKELaunchSpec) string { return answer(s.ReservedAt(newYear)) })
	table[``] = "cpu=2 memory=4Gi gpu=0" // twice 1024 CPU units
	table[`autoscaleHeadrooms: [{numOfUnits: 1, cpuPerUnit: 100}]`] = "cpu=98m memory=0 gpu=0"
	ecsSpec.expect(t, table, func(s *ocean.ECSLaunchSpec) string { return answer(s.ReservedAt(newYear)) })
}

func TestShutdownAt(t *testing.T) {
	awsCluster.expect(t, rows{
		shutdown(`"Fri:00:00-Fri:00:01"`): "true",
		shutdown(`"Thu:00:00-Fri:00:00"`): "false",
		shutdown(`"Friday"`):              "scheduledTasks[0].shutdownHours.timeWindows[0]",
		`scheduledTasks: null`:            "false",
		`scheduledTasks: [{shutdownHours: {isEnabled: null, timeWindows: ["Thu:00:00-Sat:00:00"]}}]`: "false",
	}, func(c *ocean.AWSCluster) string { return answer(c.ShutdownAt(newYear)) })
}

// answer gives the value, or the path of the error.
func answer[V any](value V, err error) string {
	if fault, ok := errors.AsType[*field.Error](err); ok {
		return fault.Field
	}
	return fmt.Sprint(value)
}

func TestHeadroomTimelineCostsChangesNotMinutes(t *testing.T) {
	laws.Large(t)
	spec := &ocean.GKELaunchSpec{SchedulingTasks: []ocean.HeadroomTask{headroomTask("* * * * *", 1), headroomTask("0 12 1 1 *", 2)}}
	// Minute by minute, a century would pass the limit.
	if spans, err := spec.HeadroomTimeline(newYear, newYear.AddDate(100, 0, 0)); err != nil || len(spans) != 201 {
		t.Errorf("%d spans, %v; want 201", len(spans), err)
	}
	spec.SchedulingTasks[1].CronExpression = "*/2 * * * *"
	if _, err := spec.HeadroomTimeline(newYear, newYear.AddDate(2, 0, 0)); err == nil || !strings.Contains(err.Error(), "million spans") {
		t.Errorf("over a million spans: %v", err)
	}
}

func TestATaskThatNeverWinsGivesOneSpan(t *testing.T) {
	spec := ocean.AWSLaunchSpec{SchedulingTasks: []ocean.HeadroomTask{headroomTask("*/2 * * * *", 1), headroomTask("* * * * *", 2)}}
	spans, err := spec.HeadroomTimeline(newYear, newYear.AddDate(1000, 0, 0))
	if err != nil || len(spans) != 1 || *spans[0].Value[0].NumOfUnits != 2 {
		t.Errorf("got %d spans, %v", len(spans), err)
	}
}
