package storage

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// oldFile holds one game, whose state is "old", in the current format.
func oldFile(t *testing.T) (path string) {
	s := newStore(t)
	update(t, s, func(tx *Tx) error {
		return tx.Put(&Game{Kind: "clue", Channel: "table", Stage: Live, State: []byte("old")})
	})
	return closed(t, s)
}

func with(steps ...migration) history { return slices.Concat(migrations(), steps) }

// appending rewrites the game, so that its state tells which steps have run.
func appending(text string) migration {
	return func(b *bolt.Tx) error {
		return (&Tx{bolt: b}).run(func(tx *Tx) error {
			g, err := tx.Game(1)
			if err != nil {
				return err
			}
			g.State = append(g.State, text...)
			return tx.Put(&g)
		})
	}
}

func wantState(t *testing.T, path string, formats history, want string) {
	t.Helper()
	s, err := openStore(path, formats)
	wantErr(t, err, nil)
	defer s.Close()
	view(t, s, func(tx *Tx) {
		if g, err := tx.Current("table", "clue"); err != nil || string(g.State) != want {
			t.Errorf("the state is %q (%v), want %q", g.State, err, want)
		}
	})
}

func TestEachMigrationRunsOnceInOrder(t *testing.T) {
	path, steps := oldFile(t), []migration{appending(" a"), appending(" b"), appending(" c")}
	wantState(t, path, with(steps[:1]...), "old a")
	wantState(t, path, with(steps...), "old a b c")
	wantState(t, path, with(steps...), "old a b c")
	_, err := openStore(path, with(steps[:2]...))
	wantErr(t, err, ErrNewerFormat)
}

func TestANewFileNeedsNoMigration(t *testing.T) {
	path, formats := t.TempDir()+"/new.db", with(func(*bolt.Tx) error { return errors.New("it ran") })
	for range 2 {
		s, err := openStore(path, formats)
		wantErr(t, err, nil)
		wantErr(t, s.Close(), nil)
	}
}

func TestAMigrationAddsABucket(t *testing.T) {
	path := oldFile(t)
	db, err := bolt.Open(path, 0o600, nil)
	wantErr(t, err, nil)
	wantErr(t, db.Update(func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte(decksBucket)) }), nil)
	wantErr(t, db.Close(), nil)

	_, err = openStore(path, with(appending(" without the bucket")))
	wantErr(t, err, ErrDamaged)
	wantState(t, path, with(func(tx *bolt.Tx) error {
		_, err := tx.CreateBucket([]byte(decksBucket))
		return err
	}), "old")
}

func TestAFailedMigrationChangesNoByte(t *testing.T) {
	errStep := errors.New("the step failed")
	for want, step := range map[error]migration{
		errStep:    func(*bolt.Tx) error { return errStep },
		ErrDamaged: func(*bolt.Tx) error { panic("a bad page") },
	} {
		path := oldFile(t)
		before, err := os.ReadFile(path)
		wantErr(t, err, nil)
		_, err = openStore(path, with(appending(" a"), step))
		wantErr(t, err, want)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%v: the file was changed", want)
		}
		wantState(t, path, migrations(), "old")
	}
}

func TestAMigrationStartsAgainAfterACrash(t *testing.T) {
	const variable, crashed = "CLUEBOT_TEST_MIGRATE", 7
	if path := os.Getenv(variable); path != "" {
		_, err := openStore(path, with(appending(" a"), func(*bolt.Tx) error { os.Exit(crashed); return nil }))
		t.Fatalf("no crash: %v", err)
	}
	path := oldFile(t)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+path)
	if out, err := child.CombinedOutput(); child.ProcessState.ExitCode() != crashed {
		t.Fatalf("%v: %s", err, out)
	}
	wantState(t, path, with(appending(" a"), appending(" b")), "old a b")
}
