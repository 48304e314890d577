package slips

import (
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

const (
	// slipRate is the odds of a slip in one turn. It is an estimate, not fitted to games.
	slipRate = 0.015
	// The budgets, in the work of a [solver.Batch]. Past roughBudget no more entries are doubted, and past
	// fineBudget no more are taken slip by slip.
	roughBudget = 30_000_000
	fineBudget  = 1_200_000
	// mostEstimates bounds the versions that are sampled.
	mostEstimates = 4
)

// A search finds the versions of a log. It first stands one rough version, the log without the entry, in
// for all the slips in each entry. It then refines the heaviest of those into exact ones.
type search struct {
	*Weighing
	chances *odds.Service
	exact   odds.Exact
	slips   conflict.Slips
	batch   solver.Batch
}

func newSearch(w *Weighing, chances *odds.Service, exact odds.Exact) *search {
	return &search{Weighing: w, chances: chances, exact: exact, slips: conflict.SlipsIn(w.view)}
}

func (s *search) run(ctx context.Context) error {
	s.Conflicts = s.chances.Contradicts(ctx, s.view)
	omissions := everyEntry(s.view)
	if s.Conflicts {
		var err error
		omissions, err = fewestOmissions(ctx, s.chances, s.view)
		if err != nil {
			return err
		}
		s.Several = len(omissions) == 0 || len(omissions[0]) > 1
	}
	isCounted, err := s.count(omissions)
	switch {
	case err != nil:
		return err
	case !isCounted:
		return s.estimate(ctx, omissions)
	case s.Several:
		return nil
	}
	return s.refine()
}

// count makes a rough version of each omission. It reports false if too few of them can be counted.
func (s *search) count(omissions []omission) (bool, error) {
	for _, o := range omissions {
		view := o.from(s.view)
		table, err := s.tableWithin(roughBudget, view)
		if errors.Is(err, solver.ErrTooLarge) {
			s.Cut, s.isPartial = true, true
			// In a conflict, the omission that was not counted may well be the true one.
			return !s.Conflicts && len(s.versions) > 0, nil
		}
		if err != nil {
			return false, err
		}
		weight := table.Deals * s.chanceOf(o)
		for _, e := range o {
			weight *= s.slips.TrueByLuck(e)
		}
		if table.Consistent {
			s.versions = append(s.versions, version{view, table, weight, o.only()})
		} else if len(o) == 0 {
			s.Conflicts = true // The search for a deal could not tell.
		}
	}
	return len(s.versions) > 0, nil
}

func (s *search) tableWithin(budget int, v clue.View) (*solver.Table, error) {
	if s.batch.Work > budget {
		return nil, solver.ErrTooLarge
	}
	return s.exact.TableIn(&s.batch, v)
}

// chanceOf is that of some slip in each of the entries.
func (s *search) chanceOf(o omission) float64 {
	chance := 1.0
	for _, e := range o {
		sum := 0.0
		for _, c := range s.slips.Of(e) {
			sum += c.Likelihood
		}
		chance *= slipRate * sum
	}
	return chance
}

// refine replaces rough versions with one for each slip, while the budget lasts.
func (s *search) refine() error {
	slices.SortStableFunc(s.versions, heaviestFirst)
	var refined []version
	isSpent := false
	for _, rough := range s.versions {
		fine := []version{rough}
		if rough.doubted != 0 && !isSpent {
			each, err := s.eachSlip(rough.doubted)
			switch {
			case errors.Is(err, solver.ErrTooLarge):
				s.Cut, isSpent = true, true
			case err != nil:
				return err
			default:
				fine = each
			}
		}
		refined = append(refined, fine...)
	}
	if len(refined) == 0 { // Only doing without a hand helps.
		s.Several = true
		return nil
	}
	s.versions = refined
	return nil
}

func (s *search) eachSlip(id clue.EntryID) (versions []version, _ error) {
	e := s.view.Entries[slices.IndexFunc(s.view.Entries, func(e clue.Entry) bool { return e.ID == id })]
	for _, c := range s.slips.Of(e) {
		if c.Void && e.Kind == clue.Hand {
			continue // That is a slip in every card.
		}
		view := c.Apply(s.view)
		table, err := s.tableWithin(fineBudget, view)
		if err != nil {
			return nil, err
		}
		if table.Consistent {
			versions = append(versions, version{view, table, slipRate * c.Likelihood * table.Deals, id})
		}
	}
	return versions, nil
}

// estimate is for deals that cannot be counted, so that a version weighs the chance of its slips alone.
// If no version is left, the part of the log before its first conflict has to do.
func (s *search) estimate(ctx context.Context, omissions []omission) error {
	s.Cut, s.versions = true, nil
	if s.Conflicts {
		for _, o := range omissions[:min(len(omissions), mostEstimates)] {
			view := o.from(s.view)
			if table, ok := s.chances.Glance(ctx, view); ok {
				s.versions = append(s.versions, version{view, table, s.chanceOf(o), o.only()})
			}
		}
	}
	s.isPartial = len(s.versions) < max(len(omissions), 1)
	if len(s.versions) > 0 {
		return nil
	}
	view := s.view
	if s.Conflicts {
		view = view.With(view.Entries[:firstConflict(ctx, s.chances, view)])
	}
	report, err := s.chances.Odds(ctx, odds.Query{View: view})
	if err != nil {
		return err
	}
	if !report.Consistent {
		return solver.ErrContradiction
	}
	s.versions = []version{{view: view, table: report.Table, weight: 1}}
	return nil
}
