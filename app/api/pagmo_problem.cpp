#include "app/api/pagmo_problem.hpp"

#include <optional>
#include <pagmo/problem.hpp>

namespace emden {
namespace {

struct PagmoLoss {
  // pagmo wants a default constructor, and evaluates through const objects.
  mutable std::optional<Loss> loss;

  [[nodiscard]] pagmo::vector_double fitness(const pagmo::vector_double& weights) const {
    return {loss->objective().loss(weights)};
  }
  [[nodiscard]] pagmo::vector_double gradient(const pagmo::vector_double& weights) const {
    pagmo::vector_double slopes(weights.size());
    loss->objective().gradient(weights, slopes);
    return slopes;
  }
  [[nodiscard]] std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
    const Objective& objective = loss->objective();
    return {pagmo::vector_double(objective.weight_count(), -objective.range()),
            pagmo::vector_double(objective.weight_count(), objective.range())};
  }
  [[nodiscard]] std::string get_name() const { return loss->problem().name; }
};

}  // namespace

pagmo::problem pagmo_problem(const Loss& loss) { return pagmo::problem(PagmoLoss{loss}); }

}  // namespace emden
