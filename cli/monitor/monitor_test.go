package monitor

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"cluebot/storage"
)

func TestHealthTellsOfDamage(t *testing.T) {
	for err, want := range map[error]string{
		storage.ErrDamaged:    "restore a backup",
		storage.ErrUnreadable: "in use, but has flaws",
		storage.ErrRolledBack: "may be lost",
	} {
		answer := httptest.NewRecorder()
		Probes{
			Connected: func() bool { return true },
			Database:  func() (int64, error) { return 0, fmt.Errorf("wrapped: %w", err) },
		}.health(answer, nil)
		if answer.Code != http.StatusServiceUnavailable || !strings.Contains(answer.Body.String(), want) {
			t.Errorf("%v gives %d, %q", err, answer.Code, answer.Body)
		}
	}
}
