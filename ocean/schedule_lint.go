package ocean

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

func (t *ClusterTask) lint(w *warnings, path *field.Path) {
	lintCron(w, t.CronExpression, path)
	if t.CronExpression == "" && t.TaskType == TaskTypeAMIAutoUpdate {
		w.Add(path.Child("cronExpression"), code.MissingInput, "through REST the task then runs daily, but the provider requires a cron expression")
	}
}

func (o *OptimizationWindow) lint(w *warnings, path *field.Path) {
	length, err := o.Duration.Parse()
	lintCron(w, o.CronExpression, path)
	if err == nil && length == 0 {
		w.Add(path.Child("duration"), code.EmptyWindow, "a window of no length never opens")
	}
}

func (h *ShutdownHours) lint(w *warnings, path *field.Path) {
	lintWindows(w, h.TimeWindows, path)
}

func (o *OptimizeImages) lint(w *warnings, path *field.Path) {
	lintWindows(w, o.TimeWindows, path)
}

func lintWindows(w *warnings, windows []nodespec.Window, parent *field.Path) {
	for i, window := range windows {
		if w.Full() {
			return
		}
		if _, length, err := window.Parse(); err == nil && length == 0 {
			w.Add(parent.Child("timeWindows").Index(i), code.EmptyWindow, "%s ends where it starts, so it holds no time", window)
		}
	}
}

func lintCron(w *warnings, text nodespec.Cron, parent *field.Path) {
	cron, err := schedule.ParseCron(string(text), schedule.UnixCron)
	if err == nil && !cron.Fires() {
		w.Add(parent.Child("cronExpression"), code.ScheduleNeverFires, "%s names a date that does not exist", suggest.Quote(string(text)))
	}
}
