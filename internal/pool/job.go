package pool

import (
	"context"
	"sync/atomic"
	"time"
)

// A job is the tasks of one context.
type job struct {
	pool   *Pool
	tenant string
	spent  atomic.Int64 // a time.Duration
	large  atomic.Bool
}

type jobKey struct{}

// Context begins a job, whose tasks run in this pool on the tenant's account.
func (p *Pool) Context(ctx context.Context, tenant string) context.Context {
	return context.WithValue(ctx, jobKey{}, &job{pool: p, tenant: tenant})
}

func jobOf(ctx context.Context) *job {
	if j, ok := ctx.Value(jobKey{}).(*job); ok {
		return j
	}
	return &job{pool: New(0)}
}

// Spent is how long a job's tasks have held slots. Waiting is no part of it.
func Spent(ctx context.Context) time.Duration { return time.Duration(jobOf(ctx).spent.Load()) }

// ExpectHeavy keeps a job out of the light classes, which many such jobs
// that began together would crowd until each had shown its weight.
func ExpectHeavy(ctx context.Context) { jobOf(ctx).large.Store(true) }

// A class orders jobs, lightest first.
type class int

const (
	light class = iota
	middling
	heavy
	heaviest
	classes
)

// The time after which a job leaves the light class, and joins the heaviest.
const (
	lightTime    = 25 * time.Millisecond
	heaviestTime = 250 * time.Millisecond
)

func (j *job) class() class {
	switch spent := time.Duration(j.spent.Load()); {
	case spent >= heaviestTime:
		return heaviest
	case j.large.Load():
		return heavy
	case spent >= lightTime:
		return middling
	}
	return light
}

// A size is whether a job was expected to be heavy. Each has berths of its own.
type size int

const (
	small size = iota
	large
	sizes
)

func (j *job) size() size {
	if j.large.Load() {
		return large
	}
	return small
}
