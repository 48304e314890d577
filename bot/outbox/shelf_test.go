package outbox

import (
	"errors"
	"slices"
	"testing"
	"time"

	"cluebot/bot/chat"
)

func TestAForbiddenJobComesBackEverLater(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "board", "k", slices.Repeat([]error{chat.ErrForbidden}, 8)...)
		r.add("a", "", "post", chat.ErrForbidden)
		r.add("a", "notebook", "broken", errors.New("a bug"))
		r.want("k@0 post@1 broken@2", Stats{Failed: 3})
		time.Sleep(24 * time.Hour)
		r.want("k@0 post@1 broken@2 k@61 k@182 k@423 k@904 k@1865 k@3786 k@7387 k@10988", Stats{Done: 1, Failed: 10})
	})
}

func TestAKeyedJobOutlastsALongOutage(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "board", "k", slices.Repeat([]error{chat.ErrUnavailable}, keyedRetries+2)...)
		time.Sleep(24 * time.Hour)
		r.want("k@0 k@2 k@5 k@10 k@19 k@36 k@69 k@130 k@191 k@252 k@313 k@374 k@495", Stats{Done: 1, Failed: 2})
	})
}

func TestADroppedKeyedJobComesBack(t *testing.T) {
	withRig(t, Options{Workers: 1, Capacity: 1}, func(r *rig) {
		r.add("a", "", "running")
		r.add("a", "", "waiting")
		r.add("b", "board", "shelved")
		r.add("c", "board", "shelf full")
		time.Sleep(time.Hour)
		r.want("running@0 waiting@1 shelved@60", Stats{Done: 3, Dropped: 2})
	})
}

func TestANewerJobOrCloseClearsTheShelf(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "board", "old", chat.ErrForbidden)
		time.Sleep(10 * time.Second)
		r.add("a", "board", "new")
		time.Sleep(90 * time.Second)
		r.add("a", "board", "last", chat.ErrForbidden)
		if err := r.Close(r.t.Context()); err != nil {
			r.t.Error(err)
		}
		time.Sleep(time.Hour)
		r.want("old@0 new@10 last@100", Stats{Done: 1, Failed: 2})
	})
}
