package storage

// Check reads the whole file while updates go on. It returns [ErrDamaged] if the
// file cannot be trusted, and [ErrUnreadable] if only some records are spoilt.
func (s *Store) Check() error {
	return s.View(func(tx *Tx) error {
		return guard(func() error {
			_, err := migrations().check(tx.bolt)
			return err
		})
	})
}
