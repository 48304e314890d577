package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// BenchmarkSolveFiles times the whole process on one core: start, reading, solving and output.
func BenchmarkSolveFiles(b *testing.B) {
	const files = 1500
	rng, folder, args := rand.New(rand.NewPCG(3, 0)), b.TempDir(), []string{"solve", "--json"}
	for i := range files {
		setup := solvertest.Counted(solvertest.Setup(clue.Editions()[0].Deck, 3+i%4, clue.FirstAnswers))
		setup.Edition = "classic"
		viewer := []clue.Holder{0, clue.Nobody}[rng.IntN(2)]
		data, err := solvertest.Play(rng, setup, rng.IntN(31)).View(viewer).File()
		if err != nil {
			b.Fatal(err)
		}
		args = append(args, writeFile(b, folder, fmt.Sprint(i, ".json"), data))
	}
	for b.Loop() {
		if o := runIn(b, folder, "", []string{"GOMAXPROCS=1"}, args...); o.status != 0 {
			b.Fatal(o.err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N)/files, "ms/file")
}

// BenchmarkTurnBesideASimulation records turns at one table while another runs the largest simulation.
func BenchmarkTurnBesideASimulation(b *testing.B) {
	s := patientService(b)
	busy, quiet, ann := s.discord.Channel(), s.discord.Channel(), s.discord.User("Ann")
	ann.Run(busy, "clue new", chat.Options{"players": "me, a, b, c, d, e, f, g, h, i", "edition": "master-detective"})
	ann.Run(quiet, "clue new", chat.Options{"players": "me, Bo, Cy, Di"})
	done := make(chan error)
	go func() {
		reply, err := ann.TryRun(b.Context(), busy, "clue simulate", chat.Options{"deals": "20000000"})
		if err == nil && !reply.Has("Your simulation") {
			err = fmt.Errorf("the simulation did not run:\n%s", reply.Message)
		}
		done <- err
	}()
	var answers []time.Duration
	for running := true; running; {
		select {
		case err := <-done:
			running = false
			if err != nil {
				b.Fatal(err)
			}
		case <-time.After(100 * time.Millisecond):
			room := []string{"hall", "study", "lounge", "kitchen", "library"}[len(answers)%5]
			answers = append(answers, ann.Run(quiet, "clue suggest",
				chat.Options{"cards": "plum rope " + room, "shown_by": "Bo"}).FirstAnswer)
		}
	}
	b.ReportMetric(float64(len(answers)), "turns")
	b.ReportMetric(percentile(answers, 0.5), "median-ms")
	b.ReportMetric(percentile(answers, 1), "worst-ms")
}

func percentile(times []time.Duration, share float64) (ms float64) {
	slices.Sort(times)
	return times[int(share*float64(len(times)-1))].Seconds() * 1000
}
