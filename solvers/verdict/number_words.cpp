#include "solvers/verdict/number_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include "problems/system/system.hpp"

namespace emden {
namespace {

// "a", "a and b", "a, b and c"
std::string names_in_words(std::span<const std::string> names) {
  if (names.size() < 2) return names.empty() ? "the solution" : names[0];
  return fmt::format("{} and {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

Words too_few_in_words(const Finding& finding, const System& system, const std::string& place) {
  const std::string count = finding.modes == 0 ? "there is no eigenvalue"
                            : finding.modes == 1
                                ? "there is only 1 eigenvalue"
                                : fmt::format("there are only {} eigenvalues", finding.modes);
  const std::string advice =
      finding.modes == 0 ? "" : fmt::format("Ask for {} with --modes.", finding.modes);
  if (place.empty()) return {count, advice};
  return {fmt::format("{} below the continuous spectrum, which begins near {} = {:.4g}, unless a "
                      "mode reaches past {}",
                      count, system.unknowns.back(), finding.next_eigenvalue.real(), place),
          advice};
}

}  // namespace

Words words_on_numbers(const Finding& finding, const System& system) {
  const std::string names = names_in_words(finding.names);
  const std::string place = std::isnan(finding.where)
                                ? ""
                                : fmt::format("{} = {:.4g}", system.axis().variable, finding.where);
  const std::string& constant = system.unknowns.back();
  switch (finding.status) {
    case Status::met_only_at_cut:
      return {
          fmt::format(
              "no solution was found that tends to {}: with the domain cut at {} or before, that "
              "is met only at the cut itself, wherever it lies",
              system.conditions[finding.condition].text, place),
          "There may be none for these parameters. If you expect one, give a 'guess' with its "
          "shape."};
    case Status::no_limit:
      return {
          finding.names.empty()
              ? fmt::format("no solution was found once the domain was cut further out than {}",
                            place)
              : fmt::format(
                    "{} has no limit that emden could find: it still changes when the domain is "
                    "cut as far out as {}",
                    names, place),
          "It may oscillate, diverge, or settle too slowly. Subtract its far field by hand, or "
          "give a "
          "finite domain."};
    case Status::undetermined:
      return {fmt::format("the conditions do not fix {}: they are met for other values of it too",
                          names),
              "Move it to 'parameters', and leave out a condition at infinity that holds anyway."};
    case Status::never_met:
      return {fmt::format("{} is not met anywhere up to {}",
                          system.conditions[finding.condition].text, place),
              fmt::format("Check the parameters. If it is met much further out, start {} there.",
                          constant)};
    case Status::undefined_output:
      return {fmt::format("the output {} has no finite, real value", names),
              "Check it for a division by 0, the root of a negative number, or a point outside the "
              "domain."};
    case Status::no_lowest_eigenvalue:
      return {"there is no lowest eigenvalue: they fall without bound",
              fmt::format("If the highest are wanted, write -{0} for {0}.", constant)};
    case Status::complex_eigenvalues:
      return {
          fmt::format(
              "eigenvalues {} and {}, by their real parts, are complex: about {:.3g} +- {:.3g}i",
              finding.modes + 1, finding.modes + 2, finding.next_eigenvalue.real(),
              finding.next_eigenvalue.imag()),
          finding.modes > 0
              ? fmt::format("emden gives only real ones. Ask for {} with --modes.", finding.modes)
              : "emden gives only real ones."};
    case Status::fewer_eigenvalues:
      return too_few_in_words(finding, system, place);
    case Status::unidentifiable:
      return {
          finding.names.size() == 1
              ? fmt::format("the data do not fix {}: near the best fit, it has no effect on them",
                            names)
              : fmt::format("the data cannot tell {} apart: near the best fit, a change in one is "
                            "made up for "
                            "by the other{}",
                            names, finding.names.size() > 2 ? "s" : ""),
          "Move one to 'parameters', fit their combination in their place, or measure another "
          "unknown."};
    case Status::turns_back:
      return {fmt::format("the branch does not get there: it turns back at a fold, at {} = {:.7g}",
                          names, finding.parameter),
              "'emden follow' goes round it."};
    case Status::branch_lost:
      return {fmt::format("the branch could not be followed past {} = {:.7g}", names,
                          finding.parameter),
              "It may end there, or meet another. End the interval before that."};
    default:
      return {
          "no least sum of squares was found: the constants may run off to 0 or infinity, or to "
          "where there is no solution",
          "Give first values that are closer to the data, or fix a constant."};
  }
}

std::string notes_on_fit(const Finding& finding) {
  std::string notes;
  if (finding.fit.correlation != 0)
    notes += fmt::format(
        "; the data hardly tell {} apart, and their estimates have a correlation of {:.4f}",
        names_in_words(finding.names), finding.fit.correlation);
  if (finding.fit.has_twin) notes += "; other values of the constants fit the data just as well";
  if (finding.fit.was_cut_short)
    notes += "; the work allowed ran out while other starts were tried for a better fit";
  return notes;
}

}  // namespace emden
