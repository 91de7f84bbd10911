package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	awsapis "github.com/aws/karpenter-provider-aws/pkg/apis"
	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/karpenter/pkg/apis"
)

// cluster is a real API server and etcd on loopback, with our webhook behind it.
type cluster struct {
	client.Client
	kubeconfig string
	config     *rest.Config
	manager    ctrl.Manager
}

func TestInARealCluster(t *testing.T) {
	c := start(t)
	t.Run("NodePool", c.testNodePool)
	t.Run("EC2NodeClass", c.testNodeClass)
	t.Run("Fleet", c.testFleet)
	t.Run("storage", c.testStorage)
	t.Run("a second reconcile writes nothing", c.testSecondReconcile)
	t.Run("another manager's field survives", c.testOtherManagers)
	t.Run("a field that we do not model survives", c.testUnknownFields)
	t.Run("a loosening override is refused", c.testLoosening)
	t.Run("a roll waits for its annotation", c.testRoll)
	t.Run("the manager runs the reconciler", c.testManager)
}

func start(t *testing.T) cluster {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		const advice = "no API server: export KUBEBUILDER_ASSETS=$(./install-servers)"
		if os.Getenv("CI") != "" {
			t.Fatal(advice)
		}
		t.Skip(advice)
	}
	ctrl.SetLogger(logr.Discard())
	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		CRDs:                     append(slices.Clone(apis.CRDs), awsapis.CRDs[slices.IndexFunc(awsapis.CRDs, isOfAWS)]),
		CRDDirectoryPaths:        []string{"config/crd", "internal/everything"},
		ErrorIfCRDPathMissing:    true,
		ControlPlaneStartTimeout: 2 * time.Minute,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: time.Minute},
		WebhookInstallOptions:    envtest.WebhookInstallOptions{Paths: []string{"config/webhook"}, LocalServingHost: "127.0.0.1", MaxTime: time.Minute},
	}
	config, err := env.Start()
	t.Cleanup(func() { must(t, env.Stop()) })
	must(t, err)

	serving := env.WebhookInstallOptions
	manager, err := newManager(config, webhook.Options{Host: serving.LocalServingHost, Port: serving.LocalServingPort, CertDir: serving.LocalServingCertDir})
	must(t, err)
	stopped := make(chan error)
	go func() { stopped <- manager.Start(t.Context()) }()
	t.Cleanup(func() { must(t, <-stopped) })

	c := cluster{config: config, manager: manager, kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	c.Client, err = client.New(config, client.Options{Scheme: manager.GetScheme()})
	must(t, err)
	must(t, os.WriteFile(c.kubeconfig, env.KubeConfig, 0o600))

	// The server learns of a webhook a moment after it is registered.
	must(t, wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		pool := webPool(t)
		pool.Spec.Disruption.Budgets[1].Schedule = "0 0 * * 7"
		err := c.Create(ctx, pool, client.DryRunAll)
		return err != nil && strings.Contains(err.Error(), "with no 7"), nil
	}))
	return c
}

func isOfAWS(crd *apiextensionsv1.CustomResourceDefinition) bool {
	return crd.Spec.Group == awsapis.Group
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// apply runs kubectl apply, and returns all that it prints.
func (c cluster) apply(t *testing.T, manifest []byte) (string, bool) {
	t.Helper()
	kubectl := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"),
		"--kubeconfig", c.kubeconfig, "--cache-dir", filepath.Dir(c.kubeconfig), "apply", "-f", "-")
	kubectl.Stdin = bytes.NewReader(manifest)
	printed, err := kubectl.CombinedOutput()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return string(printed), err == nil
}
