// Package monitor serves health, Prometheus metrics and pprof. It is told of
// actions and counts, and never of users, channels or cards.
package monitor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"cluebot/bot/outbox"
	"cluebot/storage"
)

// A Monitor gathers the metrics of one process.
type Monitor struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

// Probes read the state of the bot when it is asked for.
type Probes struct {
	Connected  func() bool
	Outbox     func() outbox.Stats
	Database   func() (bytes int64, err error)
	Writable   func() error
	LastBackup func() time.Time
}

const namespace = "cluebot"

// New starts counting from zero.
func New() *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return &Monitor{
		registry: registry,
		requests: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Namespace: namespace, Name: "requests_total", Help: "Commands and presses, by action and outcome.",
		}, []string{"action", "outcome"}),
		seconds: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Namespace: namespace, Name: "request_seconds", Help: "Time to make a reply.",
			Buckets: []float64{0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10},
		}, []string{"action"}),
	}
}

// Observe counts one request.
func (m *Monitor) Observe(action, outcome string, took time.Duration) {
	m.requests.WithLabelValues(action, outcome).Inc()
	m.seconds.WithLabelValues(action).Observe(took.Seconds())
}

// Serve answers on a listener until ctx ends. Call it once.
func (m *Monitor) Serve(ctx context.Context, on net.Listener, p Probes) error {
	m.watch(p)
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", p.health)
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(on); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (p Probes) health(w http.ResponseWriter, _ *http.Request) {
	_, err := p.Database()
	unsaved := p.Writable()
	switch {
	case errors.Is(err, storage.ErrDamaged):
		http.Error(w, "the database is damaged: stop the bot and restore a backup", http.StatusServiceUnavailable)
	case errors.Is(unsaved, storage.ErrFull):
		http.Error(w, "the disk is full, so no change can be saved: free some space", http.StatusServiceUnavailable)
	case unsaved != nil:
		http.Error(w, "no change can be saved: check the disk and the log", http.StatusServiceUnavailable)
	case !p.Connected():
		http.Error(w, "the gateway is not connected", http.StatusServiceUnavailable)
	case errors.Is(err, storage.ErrUnreadable), errors.Is(err, storage.ErrRolledBack):
		http.Error(w, "the database is in use, but has flaws: "+err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		http.Error(w, "the database is not open", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

func (m *Monitor) watch(p Probes) {
	gauge := func(name, help string, read func() float64) {
		promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help}, read)
	}
	gauge("gateway_up", "1 while every shard is connected.", func() float64 {
		if p.Connected() {
			return 1
		}
		return 0
	})
	gauge("database_bytes", "The part of the database file that is in use or free for reuse.", func() float64 {
		size, _ := p.Database()
		return float64(size)
	})
	gauge("last_backup_timestamp_seconds", "When the newest backup was taken.", func() float64 {
		return float64(p.LastBackup().Unix())
	})
	gauge("outbox_waiting", "Messages waiting to be sent.", func() float64 { return float64(p.Outbox().Waiting) })
	for outcome, read := range map[string]func() float64{
		"sent":    func() float64 { return float64(p.Outbox().Done) },
		"failed":  func() float64 { return float64(p.Outbox().Failed) },
		"dropped": func() float64 { return float64(p.Outbox().Dropped) },
	} {
		promauto.With(m.registry).NewCounterFunc(prometheus.CounterOpts{
			Namespace: namespace, Name: "outbox_total", Help: "Messages that have left the queue, by outcome.",
			ConstLabels: prometheus.Labels{"outcome": outcome},
		}, read)
	}
}
