package ocean

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/schedule"
)

func reserves(h *nodespec.Headroom) bool {
	return h != nil && valueOr(h.NumOfUnits, 0) > 0 && max(valueOr(h.CPUPerUnit, 0), valueOr(h.MemoryPerUnit, 0), valueOr(h.GPUPerUnit, 0)) > 0
}

func anyReserves(headrooms []nodespec.Headroom) bool {
	return slices.ContainsFunc(headrooms, func(h nodespec.Headroom) bool { return reserves(&h) })
}

func lintIgnored(w *warnings, ignored bool, path *field.Path) {
	if ignored {
		w.Add(path, code.HeadroomIgnored, "the cluster's automatic headroom replaces this one; set autoscaler.enableAutomaticAndManualHeadroom to keep both")
	}
}

func (t *HeadroomTask) lint(w *warnings, path *field.Path) {
	lintCron(w, t.CronExpression, path)
	if len(t.TaskHeadrooms) == 0 {
		w.Add(path.Child("taskHeadrooms"), code.EmptyHeadroom, "the task sets no headroom; to take the headroom away, give one with numOfUnits 0")
	}
}

// lintTasks finds the tasks that do not work together.
func lintTasks(w *warnings, tasks []HeadroomTask, parent *field.Path) {
	if len(tasks) == 0 || w.Full() {
		return
	}
	path := parent.Child("schedulingTasks")
	live, err := liveTasks(tasks)
	if err != nil {
		return // what is left would mislead
	}
	var groups [][]liveTask
	for _, task := range live {
		if task.group == len(groups) {
			groups = append(groups, nil)
		}
		groups[task.group] = append(groups[task.group], task)
	}
	if len(groups) == 1 {
		w.Add(path.Index(live[0].index), code.LoneTask,
			"once this has fired, the headroom stays at %s: no enabled task sets another, and autoscaleHeadrooms does not return; add a task that sets it back",
			nodespec.TotalHeadroom(tasks[live[0].index].TaskHeadrooms...))
		return
	}
	var others schedule.Firings
	for _, group := range groups {
		for _, task := range group {
			if w.Full() {
				return
			}
			if clock, ok := others.Meets(task.cron); ok {
				w.Add(path.Index(task.index).Child("cronExpression"), code.ConflictingTasks,
					"can fire at %s UTC together with a task that sets another headroom, and Spot does not say which wins", time.Time{}.Add(clock).Format("15:04"))
			}
		}
		for _, task := range group {
			others.Add(task.cron)
		}
	}
}
