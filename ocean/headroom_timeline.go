package ocean

import (
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// HeadroomAt returns a copy of the manual headroom in force at t.
//
// Spot's docs are silent here, so we assume this: the enabled task that fired
// last, however long ago, has replaced the whole of autoscaleHeadrooms. Of
// tasks that fire in the same minute, the later in the list wins.
// autoscaleHeadrooms holds only if no enabled task ever fires.
//
// It fails if an enabled task's cron expression does not parse.
func (s *AWSLaunchSpec) HeadroomAt(t time.Time) ([]nodespec.Headroom, error) {
	return s.headrooms().at(t)
}

// HeadroomTimeline returns what HeadroomAt gives at every moment from from to
// to. Spans of equal headroom share one copy of it.
func (s *AWSLaunchSpec) HeadroomTimeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error) {
	return s.headrooms().timeline(from, to)
}

// ReservedAt returns the total of the headroom in force at t.
func (s *AWSLaunchSpec) ReservedAt(t time.Time) (nodespec.Resources, error) {
	return s.headrooms().reservedAt(t)
}

func (s *AWSLaunchSpec) headrooms() headrooms {
	s = rules.OrEmpty(s)
	return headrooms{s.AutoscaleHeadrooms, s.SchedulingTasks}
}

// HeadroomAt is as [AWSLaunchSpec.HeadroomAt]. The numbers are as written, so
// cpuPerUnit is in CPU units if they are those of autoscaleHeadrooms.
func (s *ECSLaunchSpec) HeadroomAt(t time.Time) ([]nodespec.Headroom, error) {
	return s.headrooms().at(t)
}

// HeadroomTimeline is as [AWSLaunchSpec.HeadroomTimeline].
func (s *ECSLaunchSpec) HeadroomTimeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error) {
	return s.headrooms().timeline(from, to)
}

// ReservedAt returns the total of the headroom in force at t. It converts the
// CPU units of autoscaleHeadrooms, and rounds each unit up to whole millicores.
func (s *ECSLaunchSpec) ReservedAt(t time.Time) (nodespec.Resources, error) {
	h := s.headrooms()
	h.configured = copyHeadrooms(h.configured)
	for _, headroom := range h.configured {
		if cpu := headroom.CPUPerUnit; cpu != nil {
			*cpu -= *cpu/128*3 + *cpu%128*3/128 // times 1000/1024, without overflow
		}
	}
	return h.reservedAt(t)
}

func (s *ECSLaunchSpec) headrooms() headrooms {
	s = rules.OrEmpty(s)
	return headrooms{s.AutoscaleHeadrooms, s.SchedulingTasks}
}

// HeadroomAt is as [AWSLaunchSpec.HeadroomAt].
func (s *GKELaunchSpec) HeadroomAt(t time.Time) ([]nodespec.Headroom, error) {
	return s.headrooms().at(t)
}

// HeadroomTimeline is as [AWSLaunchSpec.HeadroomTimeline].
func (s *GKELaunchSpec) HeadroomTimeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error) {
	return s.headrooms().timeline(from, to)
}

// ReservedAt returns the total of the headroom in force at t.
func (s *GKELaunchSpec) ReservedAt(t time.Time) (nodespec.Resources, error) {
	return s.headrooms().reservedAt(t)
}

func (s *GKELaunchSpec) headrooms() headrooms {
	s = rules.OrEmpty(s)
	return headrooms{s.AutoscaleHeadrooms, s.SchedulingTasks}
}

// headrooms is all that a launch spec says about manual headroom.
type headrooms struct {
	configured []nodespec.Headroom
	tasks      []HeadroomTask
}

// liveTask is an enabled task that fires.
type liveTask struct {
	cron      schedule.Cron
	index     int
	group     int                 // equal for equal headrooms, and counted up from 0
	headrooms []nodespec.Headroom // one copy for the group
}

func liveTasks(tasks []HeadroomTask) ([]liveTask, error) {
	var live []liveTask
	list := plan.For[HeadroomTask]().Field("taskHeadrooms")
	groups := map[string]liveTask{}
	for i, task := range tasks {
		if !isTrue(task.IsEnabled) {
			continue
		}
		cron, err := schedule.ParseCron(string(task.CronExpression), schedule.UnixCron)
		if err != nil {
			return nil, field.Invalid(field.NewPath("schedulingTasks").Index(i).Child("cronExpression"), string(task.CronExpression), err.Error()).WithOrigin("cron")
		}
		if !cron.Fires() {
			continue
		}
		meaning := diff.Meaning(list.Type, list, reflect.ValueOf(task.TaskHeadrooms))
		t, known := groups[meaning]
		if !known {
			t = liveTask{group: len(groups), headrooms: copyHeadrooms(task.TaskHeadrooms)}
			groups[meaning] = t
		}
		t.cron, t.index = cron, i
		live = append(live, t)
	}
	return live, nil
}

func copyHeadrooms(list []nodespec.Headroom) []nodespec.Headroom {
	copied := make([]nodespec.Headroom, len(list))
	for i := range list {
		list[i].DeepCopyInto(&copied[i])
	}
	return copied
}

// winner returns the task that fired last at or before t.
func (h headrooms) winner(live []liveTask, t time.Time) liveTask {
	winner := liveTask{group: -1, headrooms: copyHeadrooms(h.configured)}
	var latest time.Time
	for i, task := range live {
		if fired, _ := task.cron.Last(t); i == 0 || !fired.Before(latest) {
			winner, latest = task, fired
		}
	}
	return winner
}

func (h headrooms) at(t time.Time) ([]nodespec.Headroom, error) {
	live, err := liveTasks(h.tasks)
	if err != nil {
		return nil, err
	}
	return h.winner(live, t).headrooms, nil
}

func (h headrooms) reservedAt(t time.Time) (nodespec.Resources, error) {
	inForce, err := h.at(t)
	return nodespec.TotalHeadroom(inForce...), err
}

func (h headrooms) timeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error) {
	live, err := liveTasks(h.tasks)
	if err != nil {
		return nil, err
	}
	current := h.winner(live, from)
	days := newTaskDays(live)
	return schedule.Timeline(from, to, func(t, horizon time.Time) ([]nodespec.Headroom, time.Time) {
		inForce := current.headrooms
		until := schedule.FirstMinute(t, horizon, days.period, func(day time.Time, hour int) uint64 {
			return days.takeovers(day, hour, current.group)
		})
		if until.Before(horizon) {
			current = *days.winners[until.Hour()][until.Minute()]
		}
		return inForce, until
	})
}

// taskDays tells which task wins each minute of a day. It works a day at a
// time, so firings that change nothing cost next to nothing.
type taskDays struct {
	tasks   []liveTask
	period  int        // in days
	day     int64      // in Unix time
	fired   [24]uint64 // the minutes in which some task fires
	winners [24][60]*liveTask
}

func newTaskDays(live []liveTask) *taskDays {
	days := &taskDays{tasks: live, day: -1} // no day starts then
	for _, task := range live {
		days.period = max(days.period, task.cron.Period())
	}
	return days
}

// takeovers returns the minutes of an hour that a task outside the group wins.
func (d *taskDays) takeovers(day time.Time, hour, group int) (minutes uint64) {
	if d.day != day.Unix() {
		d.moveTo(day)
	}
	for minute := range schedule.Members(d.fired[hour]) {
		if d.winners[hour][minute].group != group {
			minutes |= 1 << minute
		}
	}
	return minutes
}

func (d *taskDays) moveTo(day time.Time) {
	d.day, d.fired = day.Unix(), [24]uint64{}
	for i := len(d.tasks) - 1; i >= 0; i-- { // a later task wins
		hours, minutes := d.tasks[i].cron.On(day)
		for hour := range schedule.Members(hours) {
			for minute := range schedule.Members(minutes &^ d.fired[hour]) {
				d.winners[hour][minute] = &d.tasks[i]
			}
			d.fired[hour] |= minutes
		}
	}
}
