// Package panics turns a recovered panic into an error that is safe to log.
package panics

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
)

// Error describes what recover returned, with the stack. It quotes only the
// runtime's own messages, since another value may name a card.
func Error(cause any) error {
	if err, ok := cause.(error); ok {
		if fault, ok := errors.AsType[runtime.Error](err); ok {
			return fmt.Errorf("panic: %w\n%s", fault, debug.Stack())
		}
	}
	return fmt.Errorf("panic with a %T\n%s", cause, debug.Stack())
}
