// Package montecarlo estimates the odds of a view by drawing weighted deals.
// It stores no counts, so it works on games too large to count.
//
// # Weights
//
// Shuffling and discarding what does not fit is fair, but after a few turns
// almost nothing fits. Dealing each card to a holder who can still take it
// wastes little, but favours some deals. The cure is importance sampling: a
// deal that had chance q of being drawn counts with weight 1/q, and every deal
// that fits then has the same expected weight. A draw that reaches a dead end
// weighs nothing. The odds of a cell are its share of the total weight.
//
// That holds for any way of dealing that can reach every fitting deal. The way
// decides only how even the weights are, and so how many draws are needed: N
// draws are worth (Σw)²/Σw² effective ones. The rest of the package exists to
// bring that number close to N.
//
// # Dealing well
//
// Every constraint concerns one holder: so many cards, and at least one from
// each of some sets. The envelope is no exception, since it needs a card of each
// category, and a card outside each wrong accusation. Hands of unknown size are
// padded with blank cards, at most one each, so that all sizes are fixed.
//
//  1. Cards that deduction places are set aside, and the others put in order.
//  2. Each holder gets a diagram of its legal hands. A node stands for the room
//     left and the clauses not yet met, and has one edge for taking the next
//     card and one for letting it pass. Clauses that would make the diagram too
//     large are left out, and checked on the finished deal.
//  3. The holders compete for cards, which belief propagation accounts for: each
//     weighs its hands by how little the others want those cards, a few times
//     over. A node's bid is then the weight of the hands that take its card over
//     the weight of those that do not, kept within bounds so that no choice is
//     starved.
//  4. A few pilot rounds move the bids towards the choices that turned out
//     heavy, and towards those that were hardly tried. Their draws are
//     discarded, so the tuning adds no bias.
//
// A draw walks all the diagrams together, and gives each card to a holder with
// a chance in proportion to the bids.
//
// # Margins and certainty
//
// A cell's margin is the 95% half-width from the variance of its weighted
// share, widened by a term that grows as the effective draws dwindle. When a
// few draws carry all the weight, or none fits, it reaches 1. Odds of exactly 0
// and 1 come from [solver.Deduce] and never from the sample.
//
// # Reproducibility
//
// Draws are cut into fixed chunks, each with its own random stream. A round of
// chunks runs in parallel and is summed in order, so a seed gives the same bits
// on any number of cores, in memory that does not grow with the draws.
package montecarlo
