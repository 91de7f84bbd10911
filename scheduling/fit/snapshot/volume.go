package snapshot

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

func (b *Builder) addVolumeClaim(o *corev1.PersistentVolumeClaim) {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: namesOf(o)}
	if earlier := b.volumeClaims[types.NamespacedName{Namespace: claim.Namespace, Name: o.Name}]; earlier != nil && earlier.Spec.VolumeName != "" && o.Spec.VolumeName == "" {
		return
	}
	claim.Spec.VolumeName, claim.Spec.StorageClassName, claim.Status.Phase = o.Spec.VolumeName, o.Spec.StorageClassName, o.Status.Phase
	if class, given := o.Annotations[corev1.BetaStorageClassAnnotation]; given {
		claim.Spec.StorageClassName = &class
	}
	b.volumeClaims.put(claim.Namespace, o.Name, claim.DeepCopy())
}

func slimVolume(o *corev1.PersistentVolume) *corev1.PersistentVolume {
	slim := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: o.Name}}
	slim.Spec.NodeAffinity = o.Spec.NodeAffinity.DeepCopy()
	if o.Spec.Local != nil || o.Spec.HostPath != nil {
		slim.Spec.Local = new(corev1.LocalVolumeSource)
	}
	return slim
}

func slimStorageClass(o *storagev1.StorageClass) *storagev1.StorageClass {
	const defaultKey = "storageclass.kubernetes.io/is-default-class"
	slim := &storagev1.StorageClass{AllowedTopologies: o.AllowedTopologies, VolumeBindingMode: o.VolumeBindingMode}
	slim.Name, slim.CreationTimestamp = o.Name, o.CreationTimestamp
	if o.Annotations[defaultKey] == "true" {
		slim.Annotations = map[string]string{defaultKey: "true"}
	}
	return slim.DeepCopy()
}
