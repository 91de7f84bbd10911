package stateful

import (
	"encoding/base64"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

type warnings = lint.List

// Lint returns what is accepted but surely not meant, and what Spot's reference
// rules out while Azure or the provider allows it.
func (n *AzureNode) Lint() []nodespec.Warning { return n.LintAt(nil) }

// LintAt is Lint for a node inside an object of yours. The warnings stand below path.
func (n *AzureNode) LintAt(path *field.Path) []nodespec.Warning {
	n = rules.OrEmpty(n)
	w := warnings(n.Strategy.LintAt(path.Child("strategy")))
	lintTasks(&w, n.SchedulingTasks, path.Child("schedulingTasks"))
	n.lintLaunch(&w, path)
	n.lintOS(&w, path)
	n.lintLimits(&w, path)
	n.lintObjects(&w, path)
	n.lintRequests(&w, path)
	return w
}

func lintTasks(w *warnings, tasks []SchedulingTask, path *field.Path) {
	firstAt := map[schedule.Cron]int{}
	pause, resumes := -1, false
	for i, task := range tasks {
		if isFalse(task.IsEnabled) {
			continue
		}
		if task.Type == ActionPause && pause < 0 {
			pause = i
		}
		resumes = resumes || task.Type != ActionPause && task.Type != ActionRecycle
		cron, err := schedule.ParseCron(string(task.CronExpression), schedule.UnixCron)
		switch first, taken := firstAt[cron]; {
		case err != nil:
		case !cron.Fires():
			w.Add(path.Index(i).Child("cronExpression"), code.ScheduleNeverFires, "%s names no day that exists", suggest.Quote(string(task.CronExpression)))
		case !taken:
			firstAt[cron] = i
		case tasks[first].Type != task.Type:
			w.Add(path.Index(i), code.ConflictingTasks, "%s has the same schedule as %s in task %d", suggest.Quote(string(task.Type)), suggest.Quote(string(tasks[first].Type)), first)
		}
	}
	if pause >= 0 && !resumes {
		w.Add(path.Index(pause), code.NeverResumes, "no enabled task resumes the node, so it stays paused until someone does")
	}
}

func (n *AzureNode) lintLaunch(w *warnings, path *field.Path) {
	if len(n.ImportVMs) == 0 {
		const needed = "Spot's reference asks for this to create a node, unless importVms is set"
		if n.Image == nil {
			w.Add(path.Child("image"), code.MissingInput, needed)
		}
		if n.Network == nil {
			w.Add(path.Child("network"), code.MissingInput, needed)
		}
	}
	if s := n.VMSizes; s != nil && len(s.ExcludedVMSizes) > 0 && s.SpotSizeAttributes == nil {
		w.Add(path.Child("vmSizes", "excludedVmSizes"), code.NoEffect, "this only narrows spotSizeAttributes; take the sizes out of spotSizes instead")
	}
	encoded := func(name, text string) {
		// Spot's own examples leave out the padding.
		if _, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n")); err != nil {
			w.Add(path.Child(name), code.NotBase64, "Spot takes base64 here, and the provider encodes only customData")
		}
	}
	encoded("userData", n.UserData)
	encoded("shutdownScript", n.ShutdownScript)
	seen := make(map[string]bool, len(n.Tags))
	for i, tag := range n.Tags {
		key := strings.ToLower(tag.Key)
		if key != "" && seen[key] {
			w.Add(path.Child("tags").Index(i), code.DuplicateKey, "the key %s is given twice; Azure keeps one value, and ignores the case of keys", suggest.Quote(tag.Key))
		}
		seen[key] = true
	}
}

// lintOS finds settings that belong to the other operating system.
func (n *AzureNode) lintOS(w *warnings, path *field.Path) {
	if n.OS != OSLinux && n.OS != OSWindows {
		return
	}
	windows := n.OS == OSWindows
	if !windows && n.Login.lacksCredentials() {
		w.Add(path.Child("login"), code.MissingInput, "a Linux login needs sshPublicKey or password")
	}
	if windows && n.Login != nil && n.Login.SSHPublicKey != "" {
		w.Add(path.Child("login", "sshPublicKey"), code.WrongOS, "only Linux takes an SSH key")
	}
	if n.LicenseType != "" && n.LicenseType != "None" && strings.HasPrefix(n.LicenseType, "Windows") != windows {
		w.Add(path.Child("licenseType"), code.WrongOS, "%s is not a licence for %s", suggest.Quote(n.LicenseType), n.OS)
	}
	for i, secret := range n.Secrets {
		for j, certificate := range secret.VaultCertificates {
			if (certificate.CertificateStore != "") != windows {
				w.Add(path.Child("secrets").Index(i).Child("vaultCertificates").Index(j).Child("certificateStore"),
					code.WrongOS, "Windows needs a store and Linux takes none, and os is %s", n.OS)
			}
		}
	}
}

// lintLimits finds what is outside the ranges of Spot's reference, where Azure or the provider goes further.
func (n *AzureNode) lintLimits(w *warnings, path *field.Path) {
	atMost := func(at *field.Path, value, limit int, unit string) {
		if value > limit {
			w.Add(at, code.AgainstReference, "%d %s: Spot's reference allows at most %d", value, unit, limit)
		}
	}
	diskSize := func(disk *field.Path, size *int32) {
		atMost(disk.Child("sizeGb"), int(*rules.OrEmpty(size)), 1023, "GB")
	}
	diskSize(path.Child("osDisk"), rules.OrEmpty(n.OSDisk).SizeGB)
	atMost(path.Child("dataDisks"), len(n.DataDisks), 4, "data disks")
	for i, disk := range n.DataDisks {
		diskSize(path.Child("dataDisks").Index(i), disk.SizeGB)
	}
	for i, disk := range n.AttachDataDisks {
		diskSize(path.Child("attachDataDisks").Index(i), disk.SizeGB)
	}
	atMost(path.Child("tags"), len(n.Tags), 44, "tags")
	for i, d := range n.Deletes {
		delay := func(name string, hours *int32) {
			atMost(path.Child("deletes").Index(i).Child(name), int(*rules.OrEmpty(hours)), 371, "hours")
		}
		delay("diskTtlInHours", d.DiskTTLInHours)
		delay("snapshotTtlInHours", d.SnapshotTTLInHours)
		delay("networkTtlInHours", d.NetworkTTLInHours)
		delay("publicIpTtlInHours", d.PublicIPTTLInHours)
	}
	if seconds := *rules.OrEmpty(rules.OrEmpty(n.Health).UnhealthyDuration); 0 < seconds && seconds < 120 {
		w.Add(path.Child("health", "unhealthyDuration"), code.AgainstReference, "%d seconds: Spot's reference asks for at least 120", seconds)
	}
}

func (n *AzureNode) lintObjects(w *warnings, path *field.Path) {
	image := rules.OrEmpty(n.Image)
	lintOneItem(w, image.MarketplaceImages, path.Child("image", "marketplaceImages"))
	lintOneItem(w, image.CustomImages, path.Child("image", "customImages"))
	lintOneItem(w, image.Galleries, path.Child("image", "galleries"))
	lintOneItem(w, n.BootDiagnostics, path.Child("bootDiagnostics"))
	for i, secret := range n.Secrets {
		lintOneItem(w, secret.SourceVaults, path.Child("secrets").Index(i).Child("sourceVaults"))
	}
	for i, card := range rules.OrEmpty(n.Network).NetworkInterfaces {
		lintOneItem(w, card.NetworkSecurityGroups, path.Child("network", "networkInterfaces").Index(i).Child("networkSecurityGroups"))
	}
	lintOneItem(w, n.ImportVMs, path.Child("importVms"))
	lintOneItem(w, n.UpdateStates, path.Child("updateStates"))
	lintOneItem(w, n.AttachDataDisks, path.Child("attachDataDisks"))
	lintOneItem(w, n.DetachDataDisks, path.Child("detachDataDisks"))
	lintOneItem(w, n.Deletes, path.Child("deletes"))
}

// lintOneItem is for a list that stands for one object.
func lintOneItem[T any](w *warnings, list []T, path *field.Path) {
	if len(list) > 1 {
		w.Add(path.Index(1), code.ExtraItem, "the provider reads only one of these %d items", len(list))
	}
}

// lintRequests finds the inputs that are requests and not settings.
func (n *AzureNode) lintRequests(w *warnings, path *field.Path) {
	repeats := func(name string, items int) {
		if items > 0 {
			w.Add(path.Child(name), code.RepeatsOnUpdate, "the provider does this again after every update; take it out once it is done")
		}
	}
	repeats("updateStates", len(n.UpdateStates))
	repeats("attachDataDisks", len(n.AttachDataDisks))
	repeats("detachDataDisks", len(n.DetachDataDisks))
}
