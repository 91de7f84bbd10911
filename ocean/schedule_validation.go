package ocean

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/schedule"
)

func (s *ClusterSchedule) check(path *field.Path) (errs field.ErrorList) {
	if s.ShutdownHours == nil {
		return nil
	}
	windows := s.ShutdownHours.TimeWindows
	for i, other := range overlaps(windows) {
		if other != "" {
			errs = append(errs, field.Invalid(path.Child("shutdownHours", "timeWindows").Index(i), string(windows[i]),
				fmt.Sprintf("overlaps %s; a cluster's shutdown windows must not overlap, so join them", other)).WithOrigin("overlap"))
		}
	}
	return errs
}

// overlaps returns, for each window that starts inside another, that other one.
func overlaps(windows []nodespec.Window) []nodespec.Window {
	type stretch struct {
		start, end time.Duration
		index      int
	}
	var stretches []stretch
	for i, w := range windows {
		if start, length, err := w.Parse(); err == nil && length > 0 {
			// Last week's run may reach into this one.
			stretches = append(stretches, stretch{start, start + length, i},
				stretch{start - schedule.Week, start + length - schedule.Week, i})
		}
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	others := make([]nodespec.Window, len(windows))
	var furthest stretch
	for _, s := range stretches {
		if s.start >= 0 && s.start < furthest.end {
			others[s.index] = windows[furthest.index]
		}
		if s.end > furthest.end {
			furthest = s
		}
	}
	return others
}

func (t *ClusterTask) check(path *field.Path) field.ErrorList {
	if t.CronExpression == "" && t.TaskType == TaskTypeClusterRoll {
		return field.ErrorList{field.Required(path.Child("cronExpression"), "five fields in UTC, as in 0 1 * * 0").WithOrigin("task-cron")}
	}
	return nil
}

// checkOnlyRolls is for the clouds that cannot update an image by a task.
func checkOnlyRolls(schedules []ClusterSchedule, path *field.Path) (errs field.ErrorList) {
	for i, s := range schedules {
		for j, task := range s.Tasks {
			if task.TaskType == TaskTypeAMIAutoUpdate {
				at := path.Child("scheduledTasks").Index(i).Child("tasks").Index(j).Child("taskType")
				errs = append(errs, field.NotSupported(at, string(task.TaskType), []TaskType{TaskTypeClusterRoll}).WithOrigin("task-type"))
			}
		}
	}
	return errs
}

func (u *AMIAutoUpdate) check(path *field.Path) field.ErrorList {
	if !isTrue(u.Patch) && !isTrue(u.MinorVersion) {
		return field.ErrorList{field.Required(path.Child("patch"), "say which images to take: set patch, minorVersion or both to true").WithOrigin("image-choice")}
	}
	return nil
}

func (h *ShutdownHours) check(path *field.Path) field.ErrorList {
	// The tag reports a list that is missing.
	return needsWindow(isTrue(h.IsEnabled) && h.TimeWindows != nil, len(h.TimeWindows), path.Child("timeWindows"), "isEnabled is true")
}

func (w *OptimizationWindows) check(path *field.Path) field.ErrorList {
	return needsWindow(isTrue(w.IsEnabled), len(w.Windows), path.Child("windows"), "isEnabled is true")
}

func (o *OptimizeImages) check(path *field.Path) field.ErrorList {
	return needsWindow(o.PerformAt == PerformAtTimeWindow, len(o.TimeWindows), path.Child("timeWindows"), "performAt is timeWindow")
}

func needsWindow(needed bool, windows int, path *field.Path, when string) field.ErrorList {
	if needed && windows == 0 {
		return field.ErrorList{field.Required(path, "at least one window is needed when "+when).WithOrigin("needs-window")}
	}
	return nil
}
