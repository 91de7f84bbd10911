package ocean

import (
	"container/heap"
	"reflect"
	"slices"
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
	next      time.Time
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
	queue := newTaskQueue(live, from)
	return schedule.Timeline[nodespec.Span[[]nodespec.Headroom]](from, to, func(_, horizon time.Time) ([]nodespec.Headroom, time.Time) {
		inForce, until := current.headrooms, horizon
		if winner, ok := queue.advance(current.group); ok {
			current, until = winner, schedule.Earlier(winner.next, horizon)
		}
		return inForce, until
	}, func(a, b []nodespec.Headroom) bool { // a group has one copy
		return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	})
}

// taskQueue is a heap of tasks by their next firing, and then by their place in the list.
type taskQueue []*liveTask

func newTaskQueue(live []liveTask, after time.Time) *taskQueue {
	var queue taskQueue
	seen := make(map[schedule.Cron]bool, len(live))
	for _, task := range slices.Backward(live) {
		if !seen[task.cron] { // a later task with the same schedule always wins
			seen[task.cron] = true
			task.next, _ = task.cron.Next(after)
			queue = append(queue, &task)
		}
	}
	heap.Init(&queue)
	return &queue
}

// advance goes to the next minute in which a task of another group fires, and
// returns that minute's winner. The group's own firings on the way change
// nothing, so each of its tasks skips them in one step.
func (q *taskQueue) advance(group int) (winner liveTask, ok bool) {
	var idle []*liveTask
	for q.Len() > 0 && (*q)[0].group == group {
		idle = append(idle, heap.Pop(q).(*liveTask))
	}
	if q.Len() == 0 {
		return winner, false
	}
	minute := (*q)[0].next
	for _, task := range idle {
		task.next, _ = task.cron.Next(minute.Add(-time.Minute))
		heap.Push(q, task)
	}
	for task := (*q)[0]; task.next.Equal(minute); task = (*q)[0] {
		winner = *task
		if task.next, _ = task.cron.Next(minute); !task.next.After(minute) {
			return winner, false // the end of what a time can hold
		}
		heap.Fix(q, 0)
	}
	return winner, winner.next.Equal(minute)
}

func (q *taskQueue) Len() int      { return len(*q) }
func (q *taskQueue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *taskQueue) Push(task any) { *q = append(*q, task.(*liveTask)) }

func (q *taskQueue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.next.Before(b.next) || a.next.Equal(b.next) && a.index < b.index
}

func (q *taskQueue) Pop() any {
	last := (*q)[q.Len()-1]
	*q = (*q)[:q.Len()-1]
	return last
}
