// Package solver says where the cards can be, and how likely each place is,
// given what one viewer knows. Every deal that fits the view weighs the same.
//
// # One kind of rule
//
// A view comes down to three things for each holder: the cards it may have, how
// many it has, and clauses of the form "at least one of these". The envelope is
// no exception. Each category is a clause, and since the envelope has room for
// no more cards than categories, it gets exactly one of each. A wrong accusation
// is the clause "at least one card that was not named". Simple inferences then
// settle many cards, and the clauses that are met or implied are dropped.
//
// # Counting
//
// [Solve] deals the open cards one at a time, in an order that keeps few clauses
// half dealt. Each holder becomes a small automaton that either takes or skips
// each card, and accepts just the hands that obey its own rules. The automaton
// is minimal: it has no dead ends, and two beginnings of a hand share a node
// whenever the same endings complete them.
//
// A state of the deal is one node for each holder, packed into a word. Dealing
// a card lets one holder take it while the others skip it. The states and these
// moves form a lattice with one layer for each card, and its paths from top to
// bottom are the fitting deals. A forward pass counts the paths into each state
// and a backward pass the paths out of it. The product of the two across a move
// is the number of deals that make that move, which gives every cell. Counts are
// sums and products of whole numbers, so rounding never makes or hides a zero: a
// cell is possible exactly when a path runs through it.
//
// [Draw] walks the lattice at random, in proportion to the paths ahead.
// [Solutions] repeats the forward pass for each beginning of an envelope, and
// abandons those that are already less likely than the ones it has. Of cards
// that no rule tells apart, it counts just one.
//
// The lattice has a budget, counted in steps so that it is the same on every
// machine. Past it, a view with at most 21 open cards is counted hand by hand
// over the sets of cards still to deal. That can take many seconds, but the work
// has a bound that no clause can raise, so the classic deck is always exact.
// Larger views get [ErrTooLarge].
//
// # Searching
//
// [Witness] looks for a single deal, at any size. It matches cards to holders by
// augmenting paths, which respects every hand size and ignores the clauses. If
// the matching breaks a clause, it tries giving the holder one of those cards,
// then denying it, with the simple inferences after each step. [Deduce] asks for
// a witness of each cell that no earlier witness has shown to be possible.
package solver
