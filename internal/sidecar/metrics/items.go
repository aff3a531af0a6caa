package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// OpenItems is a collector that counts, at each scrape, the items that it returns.
type OpenItems func() ([]report.OpenItem, error)

// Describe implements prometheus.Collector.
func (o OpenItems) Describe(out chan<- *prometheus.Desc) { out <- o.desc() }

func (OpenItems) desc() *prometheus.Desc {
	return describe("open_items", "What applies have left unfinished, and nobody has closed.", "kind")
}

// Collect implements prometheus.Collector. Items that cannot be listed are not given as none.
func (o OpenItems) Collect(out chan<- prometheus.Metric) {
	items, err := o()
	if err != nil {
		out <- prometheus.NewInvalidMetric(o.desc(), err)
		return
	}
	counts := map[report.OpenKind]float64{}
	for _, kind := range report.OpenKinds() {
		counts[kind] = 0
	}
	for _, item := range items {
		counts[oneOf(item.Kind, report.OpenKinds(), other)]++
	}
	for kind, n := range counts {
		out <- prometheus.MustNewConstMetric(o.desc(), prometheus.GaugeValue, n, string(kind))
	}
}
