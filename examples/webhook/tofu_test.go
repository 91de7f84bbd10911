package main

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var record = flag.String("record", "", "write OpenTofu's plans into this `folder`")

// tofu runs OpenTofu in a copy of testdata/tofu. It reaches nothing but the test's API server.
type tofu struct {
	program, folder string
	environment     []string
}

func newTofu(t *testing.T) *tofu {
	assets := os.Getenv("TOFU_ASSETS")
	if assets == "" {
		const advice = "no OpenTofu: export TOFU_ASSETS=$(./install-tofu)"
		if os.Getenv("CI") != "" {
			t.Fatal(advice)
		}
		t.Skip(advice)
	}
	providers, err := filepath.Glob(filepath.Join(assets, "plugins", "*", "*", "*", "*", "*")) // host, namespace, name, version and platform
	if err != nil || len(providers) != 2 {
		t.Fatalf("%s has the providers %v (%v)", assets, providers, err)
	}
	home := t.TempDir()
	tf := &tofu{
		program: filepath.Join(assets, "bin", "tofu"), folder: filepath.Join(home, "work"),
		// Nothing is inherited, so that no other cluster and no credentials are found.
		environment: []string{"HOME=" + home, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color"},
	}
	plugins := filepath.Join(home, "plugins")
	for _, provider := range providers {
		parts := strings.Split(provider, string(filepath.Separator))
		link := filepath.Join(plugins, "example.test", "local", filepath.Join(parts[len(parts)-3:]...))
		must(t, os.MkdirAll(filepath.Dir(link), 0o700))
		must(t, os.Symlink(provider, link))
	}
	must(t, os.CopyFS(tf.folder, os.DirFS("testdata/tofu")))
	tf.must(t, "init", "-plugin-dir="+plugins)
	return tf
}

func (tf *tofu) use(kubeconfig string) {
	tf.environment = append(tf.environment, "KUBE_CONFIG_PATH="+kubeconfig, "KUBE_LOAD_CONFIG_FILE=true")
}

func (tf *tofu) run(t *testing.T, args ...string) (stdout []byte, stderr string, err error) {
	var errors bytes.Buffer
	command := exec.CommandContext(t.Context(), tf.program, args...)
	command.Dir, command.Env, command.Stderr = tf.folder, tf.environment, &errors
	stdout, err = command.Output()
	return stdout, errors.String(), err
}

func (tf *tofu) must(t *testing.T, args ...string) []byte {
	t.Helper()
	stdout, stderr, err := tf.run(t, args...)
	if err != nil {
		t.Fatalf("tofu %v: %v\n%s%s", args, err, stdout, stderr)
	}
	return stdout
}

// plan saves a plan as tfplan, and returns its JSON.
func (tf *tofu) plan(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	tf.must(t, append([]string{"plan", "-out=tfplan"}, args...)...)
	data := tf.must(t, "show", "-json", "tfplan")
	if *record != "" {
		must(t, os.WriteFile(filepath.Join(*record, name+".json"), data, 0o600))
	}
	return data
}
