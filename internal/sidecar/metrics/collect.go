// Package metrics gives Prometheus the totals of a journal's runs, with a bounded set of labels.
package metrics

import "github.com/prometheus/client_golang/prometheus"

// Describe implements prometheus.Collector. It describes nothing, as series come with the runs.
func (l *Ledger) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector. It counts first, so a run shows as soon as it has ended.
func (l *Ledger) Collect(out chan<- prometheus.Metric) {
	_ = l.Count() // the sidecar calls Count too, and logs why it fails
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.totals

	runs := describe("runs_total", "Runs that have ended.", "command", "status")
	seconds := describe("run_duration_seconds", "How long runs took.", "command")
	for name, command := range t.Commands {
		for status, n := range command.Statuses {
			out <- counter(runs, n, name, status)
		}
		out <- command.Seconds.metric(seconds, secondsBuckets, name)
	}
	out <- prometheus.MustNewConstMetric(
		describe("runs_in_progress", "Runs that have not ended."), prometheus.GaugeValue, float64(l.running))

	findings := describe("findings_total", "Findings in the reports of runs.", "cause", "severity")
	for cause, severities := range t.Findings {
		for severity, n := range severities {
			out <- counter(findings, n, string(cause), severity)
		}
	}

	crashes := describe("provider_crashes_total", "Provider processes that crashed or were killed.", "provider")
	restarts := describe("provider_restarts_total", "Provider processes started in place of a dead one.", "provider")
	peaks := describe("provider_peak_rss_bytes", "The peak memory of a provider in each run.", "provider")
	for source, provider := range t.Providers {
		out <- counter(crashes, provider.Crashes, source)
		out <- counter(restarts, provider.Restarts, source)
		out <- provider.Peaks.metric(peaks, memoryBuckets, source)
	}

	out <- counter(describe("store_hits_total", "Packages that runs found in the store."), t.StoreHits)
	out <- counter(describe("store_misses_total", "Packages that runs had to fetch."), t.StoreMisses)
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("tfwrap_"+name, help, labels, nil)
}

func counter(desc *prometheus.Desc, n uint64, labels ...string) prometheus.Metric {
	return prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(n), labels...)
}

func (h histogram) metric(desc *prometheus.Desc, bounds []float64, label string) prometheus.Metric {
	return prometheus.MustNewConstHistogram(desc, h.Count, h.Sum, h.buckets(bounds), label)
}
