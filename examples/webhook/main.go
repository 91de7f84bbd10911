// Command webhook is admission for Karpenter's NodePool and EC2NodeClass, and for
// a Fleet, a CRD of its own that holds layers of nodespec types. It also
// reconciles each Fleet into a NodePool and an EC2NodeClass.
package main

import (
	"errors"
	"flag"
	"log"

	"k8s.io/apimachinery/pkg/runtime"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/nodespec/nodespec/examples/webhook/fleet"
	"github.com/nodespec/nodespec/karpenter"
)

// +kubebuilder:webhook:name=default.nodepools.nodespec.example.com,path=/mutate-karpenter-sh-v1-nodepool,mutating=true,groups=karpenter.sh,versions=v1,resources=nodepools,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.nodepools.nodespec.example.com,path=/validate-karpenter-sh-v1-nodepool,mutating=false,groups=karpenter.sh,versions=v1,resources=nodepools,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=default.ec2nodeclasses.nodespec.example.com,path=/mutate-karpenter-k8s-aws-v1-ec2nodeclass,mutating=true,groups=karpenter.k8s.aws,versions=v1,resources=ec2nodeclasses,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.ec2nodeclasses.nodespec.example.com,path=/validate-karpenter-k8s-aws-v1-ec2nodeclass,mutating=false,groups=karpenter.k8s.aws,versions=v1,resources=ec2nodeclasses,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=default.fleets.nodespec.example.com,path=/mutate-nodespec-example-com-v1-fleet,mutating=true,groups=nodespec.example.com,versions=v1,resources=fleets,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=validate.fleets.nodespec.example.com,path=/validate-nodespec-example-com-v1-fleet,mutating=false,groups=nodespec.example.com,versions=v1,resources=fleets,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

func main() {
	var options webhook.Options
	flag.StringVar(&options.Host, "host", "", "the address to listen on; by default all")
	flag.IntVar(&options.Port, "port", webhook.DefaultPort, "the port to listen on")
	flag.StringVar(&options.CertDir, "cert-dir", "", "the folder with tls.crt and tls.key")
	flag.Parse()
	ctrl.SetLogger(zap.New())

	manager, err := newManager(ctrl.GetConfigOrDie(), options)
	if err == nil {
		err = addReconciler(manager)
	}
	if err == nil {
		err = manager.Start(ctrl.SetupSignalHandler())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func newManager(config *rest.Config, options webhook.Options) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientscheme.AddToScheme(scheme), karpenter.AddToScheme(scheme), fleet.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	manager, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:        scheme,
		WebhookServer: webhook.NewServer(options),
		Metrics:       metrics.Options{BindAddress: "0"},
	})
	if err != nil {
		return nil, err
	}
	return manager, errors.Join(
		addGuard[karpenter.NodePool](manager, "/mutate-karpenter-sh-v1-nodepool"),
		addGuard[karpenter.EC2NodeClass](manager, "/mutate-karpenter-k8s-aws-v1-ec2nodeclass"),
		addGuard[fleet.Fleet](manager, "/mutate-nodespec-example-com-v1-fleet"),
	)
}
