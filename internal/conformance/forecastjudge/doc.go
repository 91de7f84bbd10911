// Package forecastjudge holds package forecast to Karpenter's real code: the
// controller that marks drift, AWS's provider behind it, and the candidates,
// budgets and simulations of the disruption controller. It runs in process, on
// controller-runtime's fake client. The long run is:
//
//	go test ./forecastjudge -v -timeout 1h -clusters 10000 -rolls 500
package forecastjudge
