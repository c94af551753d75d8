#include "solvers/branches/prediction.hpp"

#include <algorithm>

#include "solvers/collocation/refinement.hpp"
#include "solvers/numbers/gaps.hpp"

namespace emden {

Neighbour extrapolated(std::span<const CheckedSolution* const> answers,
                       std::span<const double> places, double place) {
  Neighbour neighbour{.terms = {}, .keeps_branch = true, .cuts = answers.back()->cuts};
  for (std::size_t k = answers.size(); k-- > 0;) {
    double weight = 1;
    for (std::size_t other = 0; other < places.size(); ++other)
      if (other != k) weight *= (place - places[other]) / (places[k] - places[other]);
    neighbour.terms.push_back({&answers[k]->answer, weight});
  }
  return neighbour;
}

double miss_of(const Neighbour& neighbour, const System& system, const CheckedSolution& answer) {
  const Start start = neighbour.start_on(system.axis());
  const std::vector<double> x = piece_samples(start.mesh);
  std::vector<double> predicted(x.size());
  double worst = 0;
  for (int u = 0; u < std::ssize(system.unknowns); ++u) {
    start.function(u, 0, x, predicted.data());
    const std::vector<double> found = answer.answer.evaluate(u, x);
    double gap = 0;
    double size = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      gap = std::max(gap, std::abs(found[i] - predicted[i]) - answer.errors.at(u, 0, x[i]));
      size = std::max({size, std::abs(found[i]), std::abs(predicted[i])});
    }
    if (gap > 0) worst = std::max(worst, gap / size);
  }
  return worst;
}

}  // namespace emden
