package pool

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
)

// PanicError describes what recover returned, with the stack. It quotes only the
// runtime's own messages, since another value may name a card.
func PanicError(cause any) error {
	if err, ok := cause.(error); ok {
		if fault, ok := errors.AsType[runtime.Error](err); ok {
			return fmt.Errorf("panic: %w\n%s", fault, debug.Stack())
		}
	}
	return fmt.Errorf("panic with a %T\n%s", cause, debug.Stack())
}

// Recover turns a panic into the error of the function that defers it.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = PanicError(cause)
	}
}
