#include "solvers/verdict/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include <algorithm>
#include "core/text.hpp"
#include "problems/system/evolution_system.hpp"
#include "solvers/verdict/number_words.hpp"

namespace emden {
namespace {

std::string settling_in_words(const std::vector<Interval>& settling, const Axis& time) {
  const Interval first = settling[0];
  std::string text =
      first.low == time.left
          ? fmt::format(
                "the initial data are rough or disagree with the conditions, so that holds "
                "from {} = {:.4g} on",
                time.variable, first.high)
          : fmt::format(
                "the data jump at {0} = {1:.7g}, so that does not hold between there and "
                "{0} = {2:.7g}",
                time.variable, first.low, first.high);
  if (settling.size() == 1) return text;
  const double longest =
      std::ranges::max_element(settling.begin() + 1, settling.end(), {}, &Interval::width)->width();
  return text + fmt::format(", {} for up to {:.4g} after {}",
                            first.low == time.left ? "but not" : "nor", longest,
                            counted(settling.size() - 1, "later jump"));
}

// As "x = 0.5", "t = 2" or "x = 0.5, t = 2". Empty if it has none.
std::string place_in_words(const Finding& finding, const System& system) {
  std::vector<std::string> parts;
  // A march in x and t locates its end less sharply.
  const int digits = system.evolves() ? 5 : 7;
  for (const auto& [axis, value] :
       {std::pair{&system.axis(), finding.where}, std::pair{&system.time(), finding.when}})
    if (!std::isnan(value))
      parts.push_back(fmt::format("{} = {:.{}g}", axis->variable,
                                  std::abs(value) < 1e-12 * axis->length() ? 0 : value, digits));
  return fmt::to_string(fmt::join(parts, ", "));
}

bool has_moving_switch(const System& system) {
  const Graph& graph = system.graph;
  for (const auto* relations : {&system.equations, &system.conditions})
    for (const Relation& relation : *relations)
      for (const NodeId id : relation.value_steps)
        if (system.evolves() && is_switch(graph[id].op) && graph[id].op != Op::interval &&
            (graph.has_state(id) ||
             (graph.holds_variable(id, 0) && graph.holds_variable(id, time_level))))
          return true;
  return false;
}

Words misplacement_in_words(const Finding& finding, const System& system,
                            const std::string& place) {
  const Axis& axis = system.axis();
  const auto [left, right] = finding.needed_at_ends;
  const std::string needs =
      fmt::format("from about {0} on, the equations need {1} at {2} = {3:g} and {4} at {2} = {5:g}",
                  place, counted(left, "condition"), axis.variable, axis.left, right, axis.right);
  if (left + right > edge_conditions_needed(system) && system.unknowns.size() > 1)
    return {needs +
                ", which is more than their order: the flow turns inside the domain, and emden "
                "does not solve that",
            "Solve each side of the turning point by itself, or add a little diffusion."};
  return {"an end lacks a condition: " + needs,
          "Give a condition where the flow enters, and for diffusion one at each end."};
}

std::string estimate_in_words(const Finding& finding, const System& system) {
  std::string text =
      fmt::format("the estimated error, {:.1e}, is {} the tolerance, {:g}", finding.estimated_error,
                  finding.status == Status::solved ? "within" : "above", finding.tolerance);
  if (system.structure.advanced)
    text +=
        "; the equation has an advanced argument and so has many rough solutions, and this aims at "
        "the one analytic solution";
  std::vector<std::string> zeros;
  double bound = 0;
  for (const auto& [unknown, reach] : finding.vanishing) {
    if (zeros.size() < 3) zeros.push_back(system.unknowns[unknown]);
    bound = std::max(bound, reach);
  }
  if (!zeros.empty())
    text += fmt::format("; {}{} cannot be told from 0 within rounding, which leaves {:.0e}",
                        fmt::join(zeros, ", "),
                        finding.vanishing.size() > zeros.size() ? " and others" : "", bound);
  if (!finding.settling.empty()) text += "; " + settling_in_words(finding.settling, system.time());
  if (finding.status == Status::solved) text += notes_on_fit(finding);
  if (finding.other_solutions > 0)
    text += fmt::format("; the problem has at least {} solutions", finding.other_solutions + 1);
  return text;
}

Words inaccuracy_in_words(const Finding& finding, const System& system, const std::string& place) {
  const std::string estimate =
      std::isfinite(finding.estimated_error) ? estimate_in_words(finding, system) + ": " : "";
  const std::string near = place.empty() ? "" : " near " + place;
  switch (finding.limit) {
    case Limit::precision:
      return {estimate + "that is the limit of double precision", "Loosen the tolerance."};
    case Limit::cancellation:
      return {estimate + "terms of the equation cancel" + near +
                  ", and rounding leaves too few of their digits",
              "Rewrite the difference of nearly equal terms, for example by its series."};
    case Limit::singularity:
      return {estimate + "the solution is singular" + near +
                  ", and double precision cannot come closer",
              "Loosen the tolerance, or shift the variable so that this point is 0."};
    case Limit::near_pole:
      return {estimate + "the solution comes so close to a singular point of its equation" + near +
                  " that it may end there, or turn onto another branch",
              "End the domain before that point, or start from it."};
    case Limit::rough_data:
      return {estimate + "the data or their derivatives jump" + near +
                  ", and the equation carries that along",
              "Loosen the tolerance, smooth the data, or add a small diffusion term."};
    case Limit::rough_start:
      return {estimate + "the data or a coefficient are too singular" + near,
              "Start a little later, or change the variable of time, as to sqrt(t)."};
    case Limit::grazing:
      return {estimate + "the solution grazes a switch" + near + ", and may or may not cross it",
              "Loosen the tolerance, or move the threshold."};
    case Limit::amplification:
      return {
          estimate + "the equation amplifies rounding errors" +
              (place.empty() ? "" : ", which pass the tolerance" + near),
          "It is chaotic or ill-conditioned, or a deviation sinks below rounding and grows back. "
          "Shorten the domain, loosen the tolerance, or make that deviation the unknown."};
    case Limit::number:
      return {fmt::format("{}{} could not be found more accurately, for its size", estimate,
                          finding.names.at(0)),
              "It may be a small difference of large terms, or be barely fixed by the problem. "
              "Loosen the tolerance."};
    case Limit::unknown:
      break;
  }
  return {estimate_in_words(finding, system), "Loosen the tolerance, or shorten the domain."};
}

Words words_for(const Finding& finding, const System& system) {
  const Axis& axis = system.axis();
  const double x = finding.where;
  const std::string place = place_in_words(finding, system);
  const std::size_t needed = conditions_needed(system);
  constexpr const char* fit_better = "Use plain 'auto', or more neurons, or loosen the tolerance.";

  switch (finding.status) {
    case Status::solved:
      return {estimate_in_words(finding, system),
              finding.other_solutions > 0 ? "List them with --solutions, or give a 'guess'." : ""};
    case Status::inaccurate:
      return inaccuracy_in_words(finding, system, place);
    case Status::poor_fit:
      return {estimate_in_words(finding, system), fit_better};
    case Status::false_branch:
      return {estimate_in_words(finding, system) +
                  "; whatever its loss, the answer is on a false branch, trivial or unconverged",
              fit_better};
    case Status::ill_posed:
      return {fmt::format("the problem is ill-posed forwards in time: near {}, ripples grow faster "
                          "the finer they are, as when diffusion runs backwards",
                          place),
              "Check the signs of the highest derivatives. An equation such as Laplace's needs "
              "conditions all round, and is no evolution equation."};
    case Status::misplaced_conditions:
      return misplacement_in_words(finding, system, place);
    case Status::shock:
      return {fmt::format("a shock forms near {}, and the equation has no viscosity to give it a "
                          "width",
                          place),
              "End the time before that, or add a small diffusion term."};
    case Status::rough_data:
      return {
          fmt::format("the data jump, have a kink or disagree with a condition near {}, and the "
                      "equation carries that along, where diffusion would smooth it",
                      place),
          "Smooth the data, make them agree in the corner, or add a small diffusion term. For "
          "a kink, a looser tolerance may do."};
    case Status::too_few_conditions:
      if (system.evolves())
        return {fmt::format("too few conditions: {}, which leaves a family of solutions",
                            missing_conditions(system).value_or("the fluxes need more")),
                fmt::format("Add what is missing. At a singular end, state regularity too, as in "
                            "{}_{}({}, {}) = 0.",
                            system.unknowns[0], axis.variable, axis.left, system.time().variable)};
      return {
          fmt::format("too few conditions: the equations need {} and have {}, which leaves a "
                      "family of solutions",
                      needed, system.conditions.size()),
          fmt::format("Add {} more. At a singular point, state regularity too, as in {}'({}) = 0.",
                      needed - system.conditions.size(), system.unknowns[0], axis.left)};
    case Status::contradictory_conditions:
      return {
          fmt::format("too many conditions: {}{} contradicts the others",
                      system.evolves() ? "" : fmt::format("the equations need {}, and ", needed),
                      system.conditions[finding.condition].text),
          "Remove or correct a condition."};
    case Status::singular_system:
      return {
          "the equations and conditions do not fix one solution: they contradict each other, leave "
          "a family, or are too ill-conditioned",
          "Check that each condition says something new, and that no parameter sits at an "
          "eigenvalue."};
    case Status::family:
      return {
          "the conditions do not fix one solution: there is a family of solutions, or none, as at "
          "an eigenvalue, or they are too ill-conditioned to tell",
          "Change a condition, or a parameter or the domain. For modes, name the 'eigenvalue'."};
    case Status::branches_off:
      return {fmt::format("the solution is not unique: the equation is singular near {}, where a "
                          "family of solutions branches off",
                          place),
              system.evolves()
                  ? "Give the unknown's value there, in place of its slope."
                  : "Move a condition to another point, or keep that point out of the domain."};
    case Status::trivial:
      return {
          "the iteration ended on the trivial solution 0, and a nonlinear problem may have others",
          "Give a 'guess' with the shape and size of the solution that you want."};
    case Status::high_index:
      return {
          "the system has an index above 1: an equation holds none of the highest derivatives, so "
          "it would have to be differentiated, and no solution was found",
          "Differentiate the constraint until it holds one, or choose coordinates in which it "
          "always holds."};
    case Status::undefined_jump:
      return {fmt::format("the equations do not say what happens at {}: an impulse there "
                          "multiplies something that jumps, or stands where nothing can balance it",
                          place),
              "Add a delta as a source, with a factor that is continuous. Put whatever jumps "
              "inside one differentiated bracket."};
    case Status::history_jumps:
      return {fmt::format("the history or one of its derivatives jumps at {}, where the equation "
                          "reads a higher derivative, which has no value there",
                          place),
              "Smooth the history, or make that derivative an unknown with a history of its own."};
    case Status::delta_at_condition:
      return {fmt::format("a delta lies at the domain's end, {}, where it is unclear whether the "
                          "conditions hold before or after it",
                          place),
              "Put its effect into the condition, or move the end a little."};
    case Status::pole:
      return {fmt::format("the solution reaches a pole of its equation near {}, and cannot pass it",
                          place),
              "End the domain before that point, or check the conditions."};
    case Status::sticks:
      return {fmt::format("the solution sticks to a switch from {} on: either side drives it back "
                          "to the other, as dry friction does",
                          place),
              "End the domain before that point, or smooth the switch, as with tanh(v/0.001) for "
              "sign(v)."};
    case Status::outside_table:
      return {fmt::format("from about {} on, a table is read outside its data", place),
              "Add rows to it. emden does not guess what lies outside the data."};
    case Status::too_narrow:
      return {fmt::format("the equation has a pulse or a layer near {} that is narrower than the "
                          "spacing of numbers there",
                          place),
              "Write it with step or delta."};
    case Status::overflow:
      return {fmt::format("a term of the equation overflows or underflows near {}", place),
              "Rewrite it, as 1/(1 + exp(-x)) for exp(x)/(1 + exp(x)), or exp(a + b) for "
              "exp(a)*exp(b)."};
    case Status::blow_up:
      return {fmt::format("the solution blows up near {}", place),
              "End the domain before that point."};
    case Status::singular_at_condition:
      return {fmt::format("no solution was found that meets the conditions at {}: the equation is "
                          "singular or has no value there",
                          place),
              "Check that the conditions do not contradict the equation. A term such as y'/x needs "
              "y'(0) = 0."};
    case Status::cannot_continue:
      if (system.evolves())
        return {fmt::format("the solution cannot be continued past {}: it turns singular, as at a "
                            "front where diffusion vanishes, or the equation has no real value",
                            place),
                "Keep each diffusion coefficient above 0, and state regularity at a singular end. "
                "Or end the time before that."};
      return {fmt::format("the solution cannot be continued past {}: it turns singular, or the "
                          "equation has no real value",
                          place),
              "End the domain before that point. If the equation has several branches, give a "
              "'guess'."};
    case Status::negative_radicand:
      return {
          fmt::format("the equation takes a fractional power of a negative number from about {} on",
                      system.evolves() ? place : fmt::format("{:.3g}", x)),
          "End the domain before that point, or write abs(y)^p or sign(y)*abs(y)^p if that is "
          "meant."};
    case Status::argument_outside_domain:
      return {fmt::format("a state-dependent argument reaches {}, outside the domain", place),
              x < axis.left ? "Give a 'history'." : "Widen the domain."};
    case Status::extrapolated:
      return {
          "emden cannot vouch for this answer: the equation reads the network's own values outside "
          "the domain, where nothing defines the solution",
          "Such an equation has many solutions, and the network's form picks one. Compare it with "
          "an 'exact' solution, or give a 'history'."};
    case Status::not_converged:
      return {
          "no solution was found: the iteration did not converge from any start, and there may be "
          "none",
          "Give a 'guess' near the solution that you expect, or check the parameters."};
    case Status::no_analytic_solution:
      return {
          "the equation has an advanced argument, so only an analytic solution would be unique, "
          "and none was found",
          "Shorten the domain, or give a 'guess'."};
    case Status::out_of_evaluations:
      return {"the budget of evaluations ran out", "Raise the budget."};
    case Status::out_of_work:
      return {"the solution could not be resolved within the limits on work and memory" +
                  (place.empty() ? "" : ": it got as far as " + place),
              "Raise the limits with --effort 10. If it gets no further, the solution may be "
              "singular, or vary too fast: shorten the domain, or loosen the tolerance."};
    case Status::met_only_at_cut:
    case Status::no_limit:
    case Status::undetermined:
    case Status::never_met:
    case Status::undefined_output:
    case Status::no_lowest_eigenvalue:
    case Status::complex_eigenvalues:
    case Status::fewer_eigenvalues:
    case Status::unidentifiable:
    case Status::turns_back:
    case Status::branch_lost:
    case Status::no_best_fit:
      return words_on_numbers(finding, system);
    case Status::solver_failed:
      break;
  }
  return {"the solver failed: " + finding.failure, "Use another solver, or another seed."};
}

}  // namespace

std::string_view to_string(Status status) {
  constexpr std::array names{"solved",
                             "inaccurate",
                             "poor-fit",
                             "false-branch",
                             "too-few-conditions",
                             "contradictory-conditions",
                             "singular-system",
                             "family",
                             "branches-off",
                             "trivial",
                             "high-index",
                             "undefined-jump",
                             "history-jumps",
                             "delta-at-condition",
                             "ill-posed",
                             "misplaced-conditions",
                             "blow-up",
                             "singular-at-condition",
                             "cannot-continue",
                             "pole",
                             "sticks",
                             "shock",
                             "rough-data",
                             "outside-table",
                             "negative-radicand",
                             "argument-outside-domain",
                             "extrapolated",
                             "met-only-at-cut",
                             "no-limit",
                             "undetermined",
                             "never-met",
                             "undefined-output",
                             "no-lowest-eigenvalue",
                             "complex-eigenvalues",
                             "fewer-eigenvalues",
                             "unidentifiable",
                             "turns-back",
                             "branch-lost",
                             "no-best-fit",
                             "too-narrow",
                             "overflow",
                             "not-converged",
                             "no-analytic-solution",
                             "out-of-evaluations",
                             "out-of-work",
                             "solver-failed"};
  static_assert(names.size() == static_cast<std::size_t>(Status::solver_failed) + 1);
  return names.at(static_cast<std::size_t>(status));
}

Verdict put_in_words(const Finding& finding, const System& system) {
  Words words = words_for(finding, system);
  if ((finding.status == Status::cannot_continue || finding.status == Status::out_of_work ||
       finding.status == Status::inaccurate) &&
      has_moving_switch(system))
    words = {
        "the solution could not be resolved" +
            (std::isnan(finding.when) ? "" : " past " + place_in_words(finding, system)) +
            ": a term switches by the solution, or along a curve in x and t, and emden follows "
            "that only if the term is continuous",
        "Smooth the switch, as with tanh(u/0.01) for sign(u)."};
  return {finding, finding.status == Status::solved, std::move(words.reason),
          std::move(words.advice)};
}

}  // namespace emden
