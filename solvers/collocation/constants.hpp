#pragma once

// The classical solver's constants. Those of the first two groups bear on the estimate. The others
// only decide how soon an answer comes, since the error equation judges whatever they lead to.
namespace emden::tuning {

// What counts as small.

/// A part that is this share of another is neglected beside it.
inline constexpr double negligible = 1e-3;
/// Two points are one if they are within this share of a piece's width, or of the domain.
inline constexpr double same_place = 1e-9;
/// What rounding leaves in an unknown that is 0, as a share of those that it is tied to.
inline constexpr double noise = 1e-11;
/// A solution that stays below this is 0.
inline constexpr double zero = 1e-100;
/// A relative error that leaves no digit to build on.
inline constexpr double rough = 1e-2;

// The estimate.

/// A piece's error over the sum of the Chebyshev coefficients that it lacks: Lebesgue's constant.
inline constexpr double interpolation_factor = 4;
/// The check's own error over its last coefficients. This allows for the slow decay of x^0.1.
inline constexpr double tail_factor = 30;
/// The same for what it passes on to other pieces, in a march and on a whole mesh.
inline constexpr double marched_tail_factor = 2;
inline constexpr double spread_tail_factor = 8;
/// Rounding in a residual, over its first-order bound.
inline constexpr double rounding_factor = 4;
/// What is given random signs is made this much larger, since its sum may be small by chance.
inline constexpr double scatter_factor = 8;
/// A march is confirmed by a finer one, if an error has grown to this share of the goal.
inline constexpr double sure_share = 0.01;
/// Between the check's nodes, an error of the answer's degree may be this much larger.
inline constexpr double sampling_margin = 1.45;
/// The check follows a mode exp(r x) on a piece of up to this many times 1/|r|. A piece is aimed at
/// that, and refused from `phase_slack` times it.
inline constexpr double resolved_phase = 12;
inline constexpr double phase_slack = 1.5;
/// A mode exp(-r x) has died away after this many times 1/r.
inline constexpr double layer_phase = 36;
/// A mode that changes by less than exp of this over the domain can resonate.
inline constexpr double resonant_growth = 20;
/// Above this condition number, the most sensitive mode is resolved: the problem may be singular.
inline constexpr double suspect_conditioning = 1e3;
/// The error equation of a step is iterated until it is this accurate. On a later march errors are
/// known to grow, and a small mode of them may take over.
inline constexpr double error_accuracy = 0.03;
inline constexpr double later_error_accuracy = 1e-5;
inline constexpr int error_iterations = 12;
/// A residual marks a pole if it grows nearly as fast as 1/distance, by this share, between points
/// whose distances have this ratio.
inline constexpr double pole_growth = 0.8;
inline constexpr double pole_ratio = 1e4;

/// A solution that blows up keeps some digits until this share of its way is left.
inline constexpr double blow_up_reach = 1e-4;

// The rule.

/// Eight nodes fill a vector. Sixteen cost three times as much, and pay below this tolerance.
inline constexpr int low_nodes = 8;
inline constexpr int high_nodes = 16;
inline constexpr double high_nodes_below = 1e-9;

// The norm.

/// A piece may have this share of the goal. The rest is for errors that add up.
inline constexpr double local_share = 0.3;
/// No piece is asked for less: rounding in the error equation is of this size.
inline constexpr double finest = 2e-14;
/// On a first march, a level that has decayed is held to this share of its largest size.
inline constexpr double first_floor = 1e-2;
/// The same on a whole mesh, for a number that reads such a level.
inline constexpr double number_floor = 1e-6;
/// On a first march, an unknown that is still 0 is held to this share of the largest one. It is so
/// while it grows by `soaring` times on a piece.
inline constexpr double borrowed_floor = 1e-6;
inline constexpr double soaring = 3;
/// A solve that misses its goal is repeated, at most so often. Its tolerance falls by what was
/// missing and this factor more, but by no more than `max_tightening`.
inline constexpr int max_repeats = 4;
inline constexpr double tightening = 0.04;
inline constexpr double max_tightening = 1e-4;

// Newton's method.

/// It stops at this share of a piece's tolerance, since its error is passed on in full.
inline constexpr double newton_share = 1e-2;

struct Patience {
  int jacobians;
  int iterations;
  double min_damping;
  /// While each step is this much shorter than the last, the old Jacobian is kept.
  double contraction;
  double share = newton_share;
  double max_contraction = 1;  ///< Of a step that is taken.
  bool keeps_sides = false;    ///< A step may not take a guard through 0.
};
/// A step of a march that converges slowly is better shortened.
inline constexpr Patience brisk{2, 14, 1, 0.5};
/// For a step with no prediction to start from, or one that shortening has not helped.
inline constexpr Patience persistent{12, 60, 1e-3, 0.1};
/// Beside a cusp, a root magnifies what Newton's method leaves.
inline constexpr Patience exacting{12, 60, 1e-3, 0.1, 1e-8};
/// On a whole mesh: from afar, from a neighbouring solution, and from one that hugs a pole.
inline constexpr Patience patient{40, 150, 1e-4, 0.05};
inline constexpr Patience impatient{8, 14, 1, 0.05};
inline constexpr Patience cautious{20, 60, 1e-2, 0.05};

/// From a guess that should lead to the nearest solution and no other: Kantorovich's condition is
/// that steps contract by 1/4.
inline constexpr Patience straight{8, 14, 1, 0.05, newton_share, 0.25};

/// A step's exact Jacobian costs the cube of unknowns times nodes. It is cheap up to the first
/// number of unknowns, and out of the question above the second.
inline constexpr int few_unknowns = 4;
inline constexpr int many_unknowns = 100;
/// After so many failures in one place, the next dearer means is tried.
inline constexpr int stubborn = 5;

// Steps and meshes.

/// The error that a new width aims at, as a share of what is allowed.
inline constexpr double aim = 0.25;
/// The most that a width changes by at once; after a refusal, it grows by less.
inline constexpr double max_change = 10;
inline constexpr double wary_growth = 1.5;
/// A refused piece shrinks to this share at most, or to the second if it could not be solved.
inline constexpr double least_shrinking = 0.8;
inline constexpr double failed_shrinking = 0.35;
/// The trend of the error's constant is followed within these factors.
inline constexpr double min_trend = 0.5;
inline constexpr double max_trend = 3;
/// Towards a singular point, each piece is this many times narrower than the last, and one round
/// adds at most so many.
inline constexpr double grading = 4;
inline constexpr int max_grades = 8;
/// The lowest order of convergence that is believed there.
inline constexpr double min_order = 0.1;
/// A piece is split into at most so many.
inline constexpr int max_parts = 6;
/// A piece with this many times its tolerance stands out: its neighbours' errors may be its doing.
inline constexpr double outstanding = 30;
/// A mesh is worth checking once no piece seems further than this from its tolerance.
inline constexpr double ready = 4;
/// A step that is aimed at a switch goes this share further, so that it holds the switch. One that
/// lies within `landing` of the piece's end is reached by cutting the piece.
inline constexpr double overshoot = 1e-5;
inline constexpr double landing = 100 * overshoot;
/// A break is moved onto its switch, to first order, from up to this share of a piece away.
inline constexpr double saltation_reach = 1e-2;
/// Pieces of up to this many times the narrowest possible are at the limit of precision.
inline constexpr double cramped = 4;
/// Progress has ended after `max_crawls` pieces of less than `crawling` times the narrowest.
inline constexpr double crawling = 1e3;
inline constexpr int max_crawls = 200;
/// A solution has met a pole when it is this many times the narrowest piece from it, or at 0 this
/// share of the domain.
inline constexpr double pole_reach = 1e6;
inline constexpr double pole_reach_at_zero = 1e-30;
/// Limits on tries, above anything that has been seen to succeed.
inline constexpr int max_landings = 20;
inline constexpr int max_meshes = 300;
inline constexpr int max_switch_moves = 40;

// The search between nodes.

/// The check's nodes show what is no steeper than `max_steepness` on a cell of 2^-3 of a piece.
inline constexpr int cell_halvings = 3;
/// A piece's polynomials ignore what is hidden, so they are not trusted to place finer cuts at
/// once.
inline constexpr int max_cut_depth = 10;

// Eigenvalues are dear. They may take an eighth of the work, but are found at least this often over
// the domain, if `mode_work` pays for that.

inline constexpr double mode_share = 1.0 / 8;
inline constexpr double mode_checks = 16;
inline constexpr double mode_work = 3e5;

// The search for solutions.

/// The tolerance on the way to a solution.
inline constexpr double coarse = 1e-3;
/// Solutions are the same if they differ by less.
inline constexpr double distinct = 1e-2;
/// The work that looking for a second solution may always take, and its share of the first's.
inline constexpr double search_work = 2e5;
inline constexpr double search_share = 0.25;
/// The shares of all work that go to a likely start, and to each of the others.
inline constexpr double likely_share = 1.0 / 2;
inline constexpr double unlikely_share = 1.0 / 16;
inline constexpr int max_solutions = 20;
/// Deflation takes so many steps, each of at most so many times the iterate's size.
inline constexpr int deflation_steps = 12;
inline constexpr double deflation_stride = 2;
/// Continuation's first, longest, short and shortest step, as factors of the viscosity. A step that
/// took no more than `easy_iterations` is lengthened.
inline constexpr double first_viscosity_step = 4;
inline constexpr double max_viscosity_step = 30;
inline constexpr double short_viscosity_step = 1.5;
inline constexpr double min_viscosity_step = 1.02;
inline constexpr int easy_iterations = 4;
inline constexpr double max_viscosity = 1e30;

}  // namespace emden::tuning
