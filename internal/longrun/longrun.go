// Package longrun sizes random tests: small by default, and large where CLUEBOT_LONG_TESTS is set, as it is in CI.
package longrun

import "os"

// On reports whether the long runs are wanted.
func On() bool { return os.Getenv("CLUEBOT_LONG_TESTS") != "" }

// Count picks how many cases a test tries.
func Count(usual, long int) int {
	if On() {
		return long
	}
	return usual
}
