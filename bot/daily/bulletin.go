package daily

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/outbox"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// resultsListed keeps a large server's post to one screen.
const resultsListed = 10

// Publish is part of [engine.Publisher].
func (k *Kind) Publish(w engine.Wire) {
	err := k.store.View(func(tx *storage.Tx) error {
		for _, guild := range tx.Subscribers() {
			if b := tx.Bulletin(guild); isDue(tx, guild, b, DateOf(b.Today(w.Now()))) && w.Serves(b.Channel) {
				k.queue(w, guild, b.Channel)
			}
		}
		return nil
	})
	if err != nil {
		w.Log.Error("could not list the daily posts", "error", err)
	}
}

func isDue(tx *storage.Tx, guild ident.Guild, b storage.Bulletin, today Date) bool {
	return b.Channel != "" && b.Posted.Before(today.Start()) && tx.Departure(guild).IsZero()
}

// isOverdue leaves the queue time to get through midnight's posts.
func isOverdue(b storage.Bulletin, now time.Time) bool {
	const patience = 30 * time.Minute
	return b.Channel != "" && b.Posted.Before(b.Today(now.Add(-patience)))
}

// queue is safe to repeat, since a lane runs one job at a time and each looks again.
func (k *Kind) queue(w engine.Wire, guild ident.Guild, channel ident.Channel) {
	w.Outbox.Add(outbox.Job{Lane: string(channel), Key: "daily", Run: func(ctx context.Context) error {
		return k.post(ctx, w, guild, channel)
	}})
}

func (k *Kind) post(ctx context.Context, w engine.Wire, guild ident.Guild, channel ident.Channel) error {
	var today Date
	var b storage.Bulletin
	var due bool
	var results []storage.Result
	var streak int
	err := k.store.View(func(tx *storage.Tx) error {
		b = tx.Bulletin(guild)
		today = DateOf(b.Today(w.Now()))
		due = b.Channel == channel && isDue(tx, guild, b, today)
		results, streak = tx.ResultsIn(guild, Contest.Key(false),
			roundOn(today-1)), tx.DaysWon(guild, Contest.Key(false), roundOn(today))
		return nil
	})
	if err != nil || !due {
		return err
	}
	s := ui.NewScreen(w.PrinterOf(i18n.LanguageOf(b.Locale)), ui.Head{})
	m, err := bulletin(ctx, s, k.caseOn(s.Printer, today), results, streak)
	if err != nil {
		return err
	}
	m.Once = fmt.Sprint("daily ", int(today))
	_, err = w.Sender.Post(ctx, channel, m)
	gone := errors.Is(err, chat.ErrChannelGone)
	if err != nil && !gone {
		return fmt.Errorf("the daily post to channel %s: %w", channel, err)
	}
	return k.store.Update(func(tx *storage.Tx) error {
		b := tx.Bulletin(guild)
		if b.Channel != channel || !tx.Departure(guild).IsZero() {
			return nil // it was moved meanwhile, or may be there again when the bot is
		}
		b.Posted = today.Start()
		if gone {
			b = storage.Bulletin{Zone: b.Zone}
		}
		return tx.SetBulletin(guild, b)
	})
}

// bulletin tells how people did, and never what they answered.
func bulletin(ctx context.Context, s ui.Screen, c Case, results []storage.Result, streak int) (chat.Message, error) {
	solved := slices.DeleteFunc(slices.Clone(results), func(r storage.Result) bool { return !r.Won })
	slices.SortStableFunc(solved, func(a, b storage.Result) int { return b.Points() - a.Points() })
	yesterday := ui.Section{Heading: s.Say("Yesterday")}
	if len(results) > 0 {
		yesterday.Lines = []string{s.Say("{solved} of {played} solved it.", len(solved), len(results))}
	}
	for _, r := range solved[:min(len(solved), resultsListed)] {
		yesterday.Lines = append(
			yesterday.Lines,
			"✅ "+s.Say("{label}: {value}", chat.Escape(r.Name), effort(s.Printer, r)),
		)
	}
	doc := s.Doc(s.Say("Today's case is here. What is in the envelope?"), yesterday).As(ui.Notebook, "")
	if streak > 0 {
		doc.Add(s.Line("🔥 Group streak: {n} {n|day|days}", streak))
	}
	err := addSheet(ctx, s, doc, c, nil)
	return s.Reply(doc, ui.Rows(todayButton(s))...).Messages[0], err
}
