package monitor

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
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
			Writable:  func() error { return nil },
			Database:  func() (int64, error) { return 0, fmt.Errorf("wrapped: %w", err) },
		}.health(answer, nil)
		if answer.Code != http.StatusServiceUnavailable || !strings.Contains(answer.Body.String(), want) {
			t.Errorf("%v gives %d, %q", err, answer.Code, answer.Body)
		}
	}
}

func TestHealthFollowsTheDisk(t *testing.T) {
	for err, want := range map[error]string{
		storage.ErrFull:  "503 the disk is full",
		os.ErrPermission: "503 no change can be saved",
		nil:              "200 ok",
	} {
		answer := httptest.NewRecorder()
		Probes{
			Connected: func() bool { return true },
			Writable:  func() error { return err },
			Database:  func() (int64, error) { return 0, nil },
		}.health(answer, nil)
		if got := fmt.Sprint(answer.Code, " ", answer.Body); !strings.HasPrefix(got, want) {
			t.Errorf("%v gives %q", err, got)
		}
	}
}
