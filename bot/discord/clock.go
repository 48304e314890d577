package discord

import (
	"strconv"
	"sync"
	"time"
)

// snowflakeTime returns when an id was made, by Discord's clock.
func snowflakeTime(id string) time.Time {
	const epoch = 1420070400000
	n, _ := strconv.ParseUint(id, 10, 64)
	return time.UnixMilli(int64(n>>22) + epoch)
}

// readingLife bounds how long the two clocks can drift apart.
const readingLife = time.Minute

// A discordClock follows Discord's time, because the local date may be wrong.
// Its readings were all made before they arrived, so it runs behind, never ahead.
type discordClock struct {
	mu      sync.Mutex
	reading time.Time // by Discord's clock
	taken   time.Time // by the monotonic one
}

// saw notes that Discord's clock has reached t.
func (c *discordClock) saw(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if age := time.Since(c.taken); age > readingLife || t.After(c.reading.Add(age)) {
		c.reading, c.taken = t, time.Now()
	}
}

// since returns the time known to have passed since t: none, before any reading.
func (c *discordClock) since(t time.Time) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.taken.IsZero() {
		return 0
	}
	return max(c.reading.Add(time.Since(c.taken)).Sub(t), 0)
}
